// Package ledger keeps the durable record that lets one approval cause at most
// one execution, across processes and crashes.
package ledger

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
)

// ErrClosed is the answer of a ledger that has been closed.
var ErrClosed = errors.New("the ledger is closed")

// Driver is a kind of database. Drivers are packages of their own, so that a
// server links only those that it uses.
type Driver struct {
	// Open connects to the database at a folder or URL. The ledger keeps one connection for writing.
	Open func(location string) (*sql.DB, error)
	// Begin starts a transaction that is the only writer until it ends.
	Begin string
	// Clock selects the Unix time in microseconds, so that replicas agree on it.
	// It is empty if all who share the database share a machine.
	Clock string
	// Bytes is the column type for binary data.
	Bytes string
	// Writable selects, without a lock, whether writes are allowed. It may be empty.
	Writable string
	// Prepare is set if the ledger should keep statements prepared, since the driver does not see to that.
	Prepare bool
	// Guard starts to watch the files of an open database. It is nil if there are none.
	Guard func(context.Context, *sql.DB) (Guard, error)
}

// Guard notices that a database's files were removed or replaced. An open file
// goes on taking writes then, which no other process would ever see.
type Guard interface {
	// Check runs before every read, and before and after every commit.
	Check() error
	Close() error
}

// Ledger is a database that is opened on first use. It is safe for concurrent use.
type Ledger struct {
	// Keeping must be set before the first use.
	Keeping Keeping

	driver   Driver
	location string
	// owner names this process in the attempts that it starts.
	owner string

	// opening guards closed. It is a channel, so that a caller can stop waiting for it.
	opening chan struct{}
	closed  bool
	db      atomic.Pointer[database]
	secrets sync.Map
}

// New returns a ledger without opening it.
func New(driver Driver, location string) *Ledger {
	return &Ledger{driver: driver, location: location, owner: rand.Text(), opening: make(chan struct{}, 1)}
}

func (l *Ledger) open(ctx context.Context) (*database, error) {
	if db := l.db.Load(); db != nil {
		return db, nil
	}
	select {
	case l.opening <- struct{}{}:
		defer func() { <-l.opening }()
	case <-ctx.Done():
		return nil, fmt.Errorf("opening the ledger: %w", ctx.Err())
	}
	if l.closed {
		return nil, ErrClosed
	}
	if db := l.db.Load(); db != nil {
		return db, nil
	}
	db, err := connect(ctx, l.driver, l.location, l.Keeping)
	if err != nil {
		return nil, fmt.Errorf("opening the ledger: %w", err)
	}
	l.db.Store(db)
	return db, nil
}

// Close lets the commit under way finish, and closes the database if it was opened.
func (l *Ledger) Close() error {
	l.opening <- struct{}{}
	defer func() { <-l.opening }()
	l.closed = true
	if db := l.db.Swap(nil); db != nil {
		return db.close()
	}
	return nil
}

// Secret returns 32 random bytes that every process sharing the ledger knows by this name.
func (l *Ledger) Secret(ctx context.Context, name string) ([]byte, error) {
	if known, ok := l.secrets.Load(name); ok {
		return known.([]byte), nil
	}
	var secret []byte
	err := l.write(ctx, func(t *transaction) (err error) {
		secret, err = t.secret(name)
		return err
	})
	if err != nil {
		return nil, err
	}
	l.secrets.Store(name, secret)
	return secret, nil
}

// secret makes the secret if there is none.
func (t *transaction) secret(name string) ([]byte, error) {
	secret := make([]byte, 32)
	_, _ = rand.Read(secret) // never fails
	if _, err := t.exec(`INSERT INTO mcp_secrets VALUES ($1, $2) ON CONFLICT DO NOTHING`, name, secret); err != nil {
		return nil, err
	}
	return t.storedSecret(name)
}

func (t *transaction) storedSecret(name string) (secret []byte, err error) {
	err = t.row(`SELECT secret FROM mcp_secrets WHERE name = $1`, []any{name}, &secret)
	return secret, err
}
