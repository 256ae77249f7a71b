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
// Every other write waits for it, so it must be quick and must not call the
// ledger. If it returns an error, its own changes are undone.
func (l *Ledger) Update(ctx context.Context, work func(Records) error) error {
	return l.write(ctx, func(t *transaction) error { return work(Records{t}) })
}

// Get returns a record's content, or nil if there is none or it has expired.
func (r Records) Get(kind, id string) (content []byte, err error) {
	err = r.t.row(`SELECT content FROM mcp_records WHERE kind = $1 AND id = $2 AND expires > $3`, []any{kind, []byte(id), r.t.now}, &content)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return content, err
}

// Put stores a record until it expires.
func (r Records) Put(kind, id string, content []byte, expires time.Time) error {
	// The time left means the same on the database's clock, whatever this machine's says.
	_, err := r.t.exec(`INSERT INTO mcp_records VALUES ($1, $2, $3, $4)
		ON CONFLICT (kind, id) DO UPDATE SET content = excluded.content, expires = excluded.expires`,
		kind, []byte(id), content, r.t.now+time.Until(expires).Microseconds())
	return err
}

// Delete removes a record, if there is one.
func (r Records) Delete(kind, id string) error {
	_, err := r.t.exec(`DELETE FROM mcp_records WHERE kind = $1 AND id = $2`, kind, []byte(id))
	return err
}

// Count counts the records of a kind that have not expired.
func (r Records) Count(kind string) (count int, err error) {
	err = r.t.row(`SELECT COUNT(*) FROM mcp_records WHERE kind = $1 AND expires > $2`, []any{kind, r.t.now}, &count)
	return count, err
}

// Each visits the records of a kind that have not expired.
func (r Records) Each(kind string, visit func(id string, content []byte)) error {
	return r.t.rows(`SELECT id, content FROM mcp_records WHERE kind = $1 AND expires > $2`, []any{kind, r.t.now}, func(rows *sql.Rows) error {
		var id, content []byte
		err := rows.Scan(&id, &content)
		if err == nil {
			visit(string(id), content)
		}
		return err
	})
}
