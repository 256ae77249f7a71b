package ledger

import (
	"context"
	"database/sql"
	"errors"
	"sync"
	"time"
)

// writeTimeout bounds one transaction, with its wait for other processes.
const writeTimeout = 15 * time.Second

// database is a connection pool that prepares each statement once.
type database struct {
	*sql.DB
	lock       string
	statements sync.Map
}

func (db *database) statement(ctx context.Context, query string) (*sql.Stmt, error) {
	if known, ok := db.statements.Load(query); ok {
		return known.(*sql.Stmt), nil
	}
	stmt, err := db.PrepareContext(ctx, query)
	if err == nil {
		db.statements.Store(query, stmt)
	}
	return stmt, err
}

func (db *database) transact(ctx context.Context, work func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if db.lock != "" {
		if _, err := tx.ExecContext(ctx, db.lock); err != nil {
			return err
		}
	}
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// transaction runs statements inside a write, or by themselves if tx is nil.
type transaction struct {
	ctx context.Context
	db  *database
	tx  *sql.Tx
}

func (t *transaction) statement(query string) (*sql.Stmt, error) {
	stmt, err := t.db.statement(t.ctx, query)
	if err != nil || t.tx == nil {
		return stmt, err
	}
	return t.tx.StmtContext(t.ctx, stmt), nil
}

func (t *transaction) exec(query string, args ...any) error {
	stmt, err := t.statement(query)
	if err == nil {
		_, err = stmt.ExecContext(t.ctx, args...)
	}
	return err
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

func (l *Ledger) reader(ctx context.Context) (*transaction, error) {
	db, err := l.open(ctx)
	return &transaction{ctx: ctx, db: db}, err
}

// queue gathers the writes that arrive during a commit into the next one, so
// that they share its trip to the disk.
type queue struct {
	mu       sync.Mutex
	waiting  []job
	draining bool
	swept    time.Time
}

type job struct {
	work func(*transaction) error
	done chan error
}

// write runs work in a transaction and returns once that is on disk. It does
// not give up early, since the caller has to know whether it took effect.
func (l *Ledger) write(ctx context.Context, work func(*transaction) error) error {
	db, err := l.open(ctx)
	if err != nil {
		return err
	}
	q, done := &l.writes, make(chan error, 1)
	q.mu.Lock()
	q.waiting = append(q.waiting, job{work, done})
	if !q.draining {
		q.draining = true
		go q.drain(db)
	}
	q.mu.Unlock()
	return <-done
}

func (q *queue) drain(db *database) {
	for {
		q.mu.Lock()
		jobs := q.waiting
		q.waiting, q.draining = nil, len(jobs) > 0
		q.mu.Unlock()
		if len(jobs) == 0 {
			return
		}
		err := q.commit(db, jobs)
		for _, j := range jobs {
			j.done <- err
		}
	}
}

func (q *queue) commit(db *database, jobs []job) error {
	ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
	defer cancel()
	return db.transact(ctx, func(tx *sql.Tx) error {
		t := &transaction{ctx, db, tx}
		for _, j := range jobs {
			if err := j.work(t); err != nil {
				return err
			}
		}
		if time.Since(q.swept) < sweepEvery {
			return nil
		}
		q.swept = time.Now()
		return t.sweep()
	})
}
