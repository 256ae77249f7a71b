package ledger

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"runtime"
	"sync/atomic"
	"time"
)

const (
	// writeTimeout bounds one transaction, with its wait for other processes.
	writeTimeout = 15 * time.Second
	// migrationTimeout bounds the one that brings old tables up to date.
	migrationTimeout = 10 * time.Minute
	// maxBatch bounds how long one process keeps the others waiting.
	maxBatch = 60
)

// writer gathers the writes that arrive during a commit into the next one, so
// that they share its trip to the disk.
type writer struct {
	jobs          chan *job
	stop, stopped chan struct{}
	// failure is why the last probe failed, until a commit succeeds.
	failure atomic.Pointer[error]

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
		var probeDue <-chan time.Time
		for {
			var err error
			select {
			case first := <-w.jobs:
				err = db.serve(w.gather(first))
			case <-probeDue:
				err, probeDue = db.probe(), nil
			case <-w.stop:
				w.disconnect()
				return
			}
			if err == nil {
				w.failure.Store(nil)
			} else if probeDue == nil {
				probeDue = time.After(probeAfter)
			}
		}
	}()
}

func (db *database) stopWriter() {
	close(db.writer.stop)
	<-db.writer.stopped
}

func (w *writer) gather(first *job) []*job {
	runtime.Gosched() // on a busy server, this lets more writes arrive; on an idle one, it returns at once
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

// serve commits the jobs, and returns an error if any of them failed.
func (db *database) serve(jobs []*job) error {
	batch := jobs
	if time.Since(db.writer.swept) >= sweepEvery {
		batch = append([]*job{{work: db.writer.sweep}, {work: db.writer.tendRecord}}, jobs...)
	}
	err := db.commit(context.Background(), writeTimeout, batch)
	first := err
	for _, j := range jobs {
		first = cmp.Or(first, j.err)
		j.done <- err
	}
	return first
}

func (db *database) commit(ctx context.Context, within time.Duration, jobs []*job) (err error) {
	ctx, cancel := context.WithTimeout(ctx, within)
	defer cancel()
	defer func() {
		if err != nil {
			db.writer.disconnect()
		}
	}()
	if err := db.guard.Check(); err != nil {
		return err
	}
	t, err := db.begin(ctx)
	if err != nil {
		return err
	}
	if len(jobs) == 1 {
		err = jobs[0].run(t)
	} else {
		err = t.runApart(jobs)
	}
	if err != nil {
		return err
	}
	if err := t.seal(); err != nil {
		return err
	}
	if _, err := t.ExecContext(t.ctx, `COMMIT`); err != nil {
		return err
	}
	// The commit counts only if it went to files that are still the ledger.
	return db.guard.Check()
}

func (db *database) begin(ctx context.Context) (_ *transaction, err error) {
	w := &db.writer
	kept := w.conn != nil
	if !kept {
		if w.conn, err = db.pool.Conn(ctx); err != nil {
			return nil, err
		}
		w.session = &session{connection: w.conn, prepare: db.driver.Prepare}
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
		head := t.head
		j.err = j.run(t)
		if j.err != nil {
			t.head = head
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
	w.session.close()
	_ = w.conn.Raw(func(any) error { return driver.ErrBadConn }) // keeps it out of the pool
	w.conn, w.session = nil, nil
}
