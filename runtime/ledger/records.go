package ledger

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// Records are small values that expire, such as OAuth grants. Each has a kind and an id.
type Records struct{ t *transaction }

// View returns the records for reading.
func (l *Ledger) View(ctx context.Context) (Records, error) {
	t, err := l.reader(ctx)
	return Records{t}, err
}

// Update runs work atomically and durably, with no other writer in any process.
// Work shares its transaction with others, so it must be quick, and return no
// error but the database's: any error undoes them all.
func (l *Ledger) Update(ctx context.Context, work func(Records) error) error {
	return l.write(ctx, func(t *transaction) error { return work(Records{t}) })
}

// Get returns a record's content, or nil if there is none or it has expired.
func (r Records) Get(kind, id string) (content []byte, err error) {
	err = r.t.row(`SELECT content FROM records WHERE kind = $1 AND id = $2 AND expires > $3`, []any{kind, id, now()}, &content)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return content, err
}

// Put stores a record until it expires.
func (r Records) Put(kind, id string, content []byte, expires time.Time) error {
	return r.t.exec(`INSERT INTO records VALUES ($1, $2, $3, $4)
		ON CONFLICT (kind, id) DO UPDATE SET content = excluded.content, expires = excluded.expires`, kind, id, content, expires.UnixMicro())
}

// Delete removes a record, if there is one.
func (r Records) Delete(kind, id string) error {
	return r.t.exec(`DELETE FROM records WHERE kind = $1 AND id = $2`, kind, id)
}

// Count counts the records of a kind that have not expired.
func (r Records) Count(kind string) (count int, err error) {
	err = r.t.row(`SELECT COUNT(*) FROM records WHERE kind = $1 AND expires > $2`, []any{kind, now()}, &count)
	return count, err
}
