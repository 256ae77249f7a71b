package ledger

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"time"
)

const (
	// writeTimeout bounds one transaction, with its wait for other processes.
	writeTimeout = 15 * time.Second
	// maxBatch bounds how long one process keeps the others waiting.
	maxBatch = 60
)

// writer gathers the writes that arrive during a commit into the next one, so
// that they share its trip to the disk.
type writer struct {
	jobs          chan *job
	stop, stopped chan struct{}

	// The rest belongs to the writer's goroutine.
	conn    *sql.Conn
	session *session
	swept   time.Time
}

type job struct {
	work func(*transaction) error
	// err is the work's own error. The commit's comes through done.
	err  error
	done chan error
}

// write runs work once, atomically, and returns when that is on disk. It does not
// give up early. After an error that is not work's own, it may still have taken effect.
func (l *Ledger) write(ctx context.Context, work func(*transaction) error) error {
	db, err := l.open(ctx)
	if err != nil {
		return err
	}
	j := &job{work: work, done: make(chan error, 1)}
	select {
	case db.writer.jobs <- j:
		err := <-j.done
		return cmp.Or(j.err, err)
	case <-db.writer.stop:
		return ErrClosed
	}
}

func (db *database) startWriter() {
	w := &db.writer
	w.jobs, w.stop, w.stopped = make(chan *job), make(chan struct{}), make(chan struct{})
	go func() {
		defer close(w.stopped)
		for {
			select {
			case first := <-w.jobs:
				db.serve(w.gather(first))
			case <-w.stop:
				w.disconnect()
				return
			}
		}
	}()
}

func (db *database) stopWriter() {
	close(db.writer.stop)
	<-db.writer.stopped
}

func (w *writer) gather(first *job) []*job {
	jobs := []*job{first}
	for len(jobs) < maxBatch {
		select {
		case j := <-w.jobs:
			jobs = append(jobs, j)
		default:
			return jobs
		}
	}
	return jobs
}

func (db *database) serve(jobs []*job) {
	batch := jobs
	if time.Since(db.writer.swept) >= sweepEvery {
		batch = append([]*job{{work: db.writer.sweep}}, jobs...)
	}
	err := db.commit(context.Background(), batch)
	for _, j := range jobs {
		j.done <- err
	}
}

func (db *database) commit(ctx context.Context, jobs []*job) (err error) {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	defer func() {
		if err != nil {
			db.writer.disconnect()
		}
	}()
	t, err := db.begin(ctx)
	if err != nil {
		return err
	}
	if len(jobs) == 1 {
		err = jobs[0].run(t)
	} else {
		err = t.runApart(jobs)
	}
	if err == nil {
		_, err = t.ExecContext(t.ctx, `COMMIT`)
	}
	return err
}

func (db *database) begin(ctx context.Context) (_ *transaction, err error) {
	w := &db.writer
	kept := w.conn != nil
	if !kept {
		if w.conn, err = db.pool.Conn(ctx); err != nil {
			return nil, err
		}
		w.session = &session{connection: w.conn}
	}
	if _, err = w.conn.ExecContext(ctx, db.driver.Begin); err == nil {
		return db.on(ctx, w.session)
	}
	if !kept {
		return nil, err
	}
	// The database may have restarted since the connection was last used.
	w.disconnect()
	return db.begin(ctx)
}

// runApart undoes a job that fails, and no other.
func (t *transaction) runApart(jobs []*job) error {
	for _, j := range jobs {
		if _, err := t.exec(`SAVEPOINT job`); err != nil {
			return err
		}
		if j.err = j.run(t); j.err != nil {
			if _, err := t.ExecContext(t.ctx, `ROLLBACK TO job`); err != nil {
				return err
			}
		}
		if _, err := t.exec(`RELEASE job`); err != nil {
			return err
		}
	}
	return nil
}

func (j *job) run(t *transaction) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a write to the ledger: %v", cause)
		}
	}()
	return j.work(t)
}

// disconnect closes the connection, which undoes its transaction if it has one.
func (w *writer) disconnect() {
	if w.conn == nil {
		return
	}
	for _, stmt := range w.session.statements.Range {
		_ = stmt.(*sql.Stmt).Close()
	}
	_ = w.conn.Raw(func(any) error { return driver.ErrBadConn }) // keeps it out of the pool
	w.conn, w.session = nil, nil
}
