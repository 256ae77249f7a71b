package ledger

import (
	"context"
	"database/sql"
	"errors"
	"sync"
	"time"
)

// database is an open ledger: a pool for reading, and one writer.
type database struct {
	driver Driver
	pool   *sql.DB
	reads  session
	writer writer
}

func connect(ctx context.Context, driver Driver, location string) (*database, error) {
	pool, err := driver.Open(location)
	if err != nil {
		return nil, err
	}
	db := &database{driver: driver, pool: pool, reads: session{connection: pool}}
	migration := &job{work: func(t *transaction) error { return t.migrate(driver.Bytes) }}
	if err := db.commit(ctx, []*job{migration}); err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	db.startWriter()
	return db, nil
}

func (db *database) close() error {
	db.stopWriter()
	return db.pool.Close()
}

// connection is a *sql.DB or a *sql.Conn.
type connection interface {
	PrepareContext(ctx context.Context, query string) (*sql.Stmt, error)
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
}

// session prepares each statement once.
type session struct {
	connection
	statements sync.Map
}

// transaction runs statements: together if it is the writer's, else each by itself.
type transaction struct {
	*session
	ctx context.Context
	// now is the database's time when it began.
	now int64
}

func (db *database) on(ctx context.Context, s *session) (*transaction, error) {
	t := &transaction{session: s, ctx: ctx}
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
	return db.on(ctx, &db.reads)
}

func (t *transaction) ago(d time.Duration) int64 { return t.now - d.Microseconds() }

func (t *transaction) statement(query string) (*sql.Stmt, error) {
	if known, ok := t.statements.Load(query); ok {
		return known.(*sql.Stmt), nil
	}
	stmt, err := t.PrepareContext(t.ctx, query)
	if err != nil {
		return nil, err
	}
	if known, raced := t.statements.LoadOrStore(query, stmt); raced {
		return known.(*sql.Stmt), stmt.Close()
	}
	return stmt, nil
}

func (t *transaction) exec(query string, args ...any) (changed int64, err error) {
	stmt, err := t.statement(query)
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
	stmt, err := t.statement(query)
	if err != nil {
		return err
	}
	return stmt.QueryRowContext(t.ctx, args...).Scan(into...)
}

func (t *transaction) rows(query string, args []any, each func(*sql.Rows) error) error {
	stmt, err := t.statement(query)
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
