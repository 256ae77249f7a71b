package ledger

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

// database is an open ledger: a pool for reading, and one writer.
type database struct {
	driver Driver
	pool   *sql.DB
	guard  Guard
	reads  session
	writer writer
	signer signer
}

func connect(ctx context.Context, driver Driver, location string, keeping Keeping) (*database, error) {
	pool, err := driver.Open(location)
	if err != nil {
		return nil, err
	}
	db := &database{driver: driver, pool: pool, guard: unguarded{}, reads: session{connection: pool, prepare: driver.Prepare}}
	db.signer.Keeping = keeping
	err = db.upgrade(ctx)
	if err == nil && driver.Guard != nil {
		db.guard, err = driver.Guard(ctx, pool)
	}
	if err != nil {
		db.writer.disconnect()
		return nil, errors.Join(err, pool.Close())
	}
	db.startWriter()
	return db, nil
}

// upgrade takes the writers' lock only if the tables are missing or old.
func (db *database) upgrade(ctx context.Context) error {
	reading, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	t, err := db.read(reading)
	if err != nil {
		return err
	}
	version, missing := t.version()
	if missing == nil && version >= len(migrations) {
		return checkVersion(version)
	}
	within := writeTimeout
	if missing == nil { // a large ledger may take longer than any caller waits, and would then never open
		ctx, within = context.WithoutCancel(ctx), migrationTimeout
	}
	return db.commit(ctx, within, []*job{{work: func(t *transaction) error { return t.migrate(db.driver.Bytes) }}})
}

func (db *database) close() error {
	db.stopWriter()
	return errors.Join(db.guard.Close(), db.pool.Close())
}

type unguarded struct{}

func (unguarded) Check() error { return nil }
func (unguarded) Close() error { return nil }

// transaction runs statements: together if it is the writer's, else each by itself.
type transaction struct {
	*session
	ctx context.Context
	// now is the database's time when it began.
	now int64

	signer *signer
	// head is where the record ends, once this transaction has added to it. It is signed just before the commit.
	head *record.Checkpoint
}

func (db *database) on(ctx context.Context, s *session) (*transaction, error) {
	t := &transaction{session: s, ctx: ctx, signer: &db.signer}
	if db.driver.Clock != "" {
		return t, t.row(db.driver.Clock, nil, &t.now)
	}
	// Nothing here waits on a network, and a context that can end costs goroutines for each statement.
	t.ctx, t.now = context.WithoutCancel(ctx), time.Now().UnixMicro()
	return t, nil
}

func (l *Ledger) reader(ctx context.Context) (*transaction, error) {
	db, err := l.open(ctx)
	if err != nil {
		return nil, err
	}
	return db.read(ctx)
}

func (db *database) read(ctx context.Context) (*transaction, error) {
	if err := db.guard.Check(); err != nil {
		return nil, err
	}
	return db.on(ctx, &db.reads)
}

func (t *transaction) ago(d time.Duration) int64 { return t.now - d.Microseconds() }

func (t *transaction) exec(query string, args ...any) (changed int64, err error) {
	stmt, err := t.statement(t.ctx, query)
	if err != nil {
		return 0, err
	}
	result, err := stmt.ExecContext(t.ctx, args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

func (t *transaction) row(query string, args []any, into ...any) error {
	stmt, err := t.statement(t.ctx, query)
	if err != nil {
		return err
	}
	return stmt.QueryRowContext(t.ctx, args...).Scan(into...)
}

func (t *transaction) rows(query string, args []any, each func(*sql.Rows) error) error {
	stmt, err := t.statement(t.ctx, query)
	if err != nil {
		return err
	}
	rows, err := stmt.QueryContext(t.ctx, args...)
	if err != nil {
		return err
	}
	for err == nil && rows.Next() {
		err = each(rows)
	}
	return errors.Join(err, rows.Err(), rows.Close())
}
