// Package ledger keeps the durable record that lets one approval cause at most
// one execution, across processes and crashes.
package ledger

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
)

// Driver is a kind of database. Drivers are packages of their own, so that a
// server links only those that it uses.
type Driver struct {
	// Open connects to the database at a folder or URL.
	Open func(location string) (*sql.DB, error)
	// Lock is a statement that makes a transaction the only writer until it
	// ends. It is empty if beginning a transaction does that.
	Lock string
	// Bytes is the column type for binary data.
	Bytes string
}

// migrations brings a database from version i to i+1. Released entries never change.
var migrations = []string{`
	CREATE TABLE secrets (name TEXT PRIMARY KEY, secret BYTES NOT NULL);
	CREATE TABLE tokens (id TEXT PRIMARY KEY, key_hash TEXT NOT NULL, expires BIGINT NOT NULL);
	CREATE TABLE attempts (
		id TEXT PRIMARY KEY, key_hash TEXT NOT NULL, call_hash TEXT NOT NULL, tool TEXT NOT NULL,
		owner TEXT NOT NULL, state TEXT NOT NULL, started BIGINT NOT NULL, updated BIGINT NOT NULL, result BYTES,
		budget TEXT, currency TEXT, amount TEXT);
	CREATE TABLE records (kind TEXT NOT NULL, id TEXT NOT NULL, content BYTES NOT NULL, expires BIGINT NOT NULL, PRIMARY KEY (kind, id));
	CREATE INDEX attempts_by_key ON attempts (key_hash);
	CREATE INDEX attempts_by_call ON attempts (call_hash, state, started);
	CREATE INDEX attempts_by_budget ON attempts (budget, started) WHERE budget IS NOT NULL;
	CREATE INDEX records_by_age ON records (expires);
	CREATE INDEX attempts_by_age ON attempts (updated);
	CREATE INDEX tokens_by_age ON tokens (expires)`,
}

// Ledger is a database that is opened on first use. It is safe for concurrent use.
type Ledger struct {
	driver   Driver
	location string
	// owner names this process in the attempts that it starts.
	owner string

	opening sync.Mutex
	db      atomic.Pointer[database]
	secrets sync.Map
	writes  queue
}

// New returns a ledger without opening it.
func New(driver Driver, location string) *Ledger {
	return &Ledger{driver: driver, location: location, owner: rand.Text()}
}

func (l *Ledger) open(ctx context.Context) (*database, error) {
	if db := l.db.Load(); db != nil {
		return db, nil
	}
	l.opening.Lock()
	defer l.opening.Unlock()
	if db := l.db.Load(); db != nil {
		return db, nil
	}
	conn, err := l.driver.Open(l.location)
	if err != nil {
		return nil, fmt.Errorf("opening the ledger: %w", err)
	}
	db := &database{DB: conn, lock: l.driver.Lock}
	if err := db.transact(ctx, func(tx *sql.Tx) error { return l.migrate(ctx, tx) }); err != nil {
		return nil, errors.Join(fmt.Errorf("opening the ledger: %w", err), conn.Close())
	}
	l.db.Store(db)
	return db, nil
}

func (l *Ledger) migrate(ctx context.Context, tx *sql.Tx) error {
	if _, err := tx.ExecContext(ctx, `CREATE TABLE IF NOT EXISTS versions (version INTEGER PRIMARY KEY)`); err != nil {
		return err
	}
	var version int
	if err := tx.QueryRowContext(ctx, `SELECT COALESCE(MAX(version), 0) FROM versions`).Scan(&version); err != nil {
		return err
	}
	if version > len(migrations) {
		return fmt.Errorf("it has version %d and this server knows %d; upgrade the server", version, len(migrations))
	}
	for ; version < len(migrations); version++ {
		script := strings.ReplaceAll(migrations[version], "BYTES", l.driver.Bytes)
		if _, err := tx.ExecContext(ctx, fmt.Sprintf("%s; INSERT INTO versions VALUES (%d)", script, version+1)); err != nil {
			return err
		}
	}
	return nil
}

// Ping reports whether the ledger can be used.
func (l *Ledger) Ping(ctx context.Context) error {
	db, err := l.open(ctx)
	if err != nil {
		return err
	}
	var version int
	return db.QueryRowContext(ctx, `SELECT MAX(version) FROM versions`).Scan(&version)
}

// Close closes the database if it was opened.
func (l *Ledger) Close() error {
	if db := l.db.Load(); db != nil {
		return db.Close()
	}
	return nil
}

// Secret returns 32 random bytes that every process sharing the ledger knows by this name.
func (l *Ledger) Secret(ctx context.Context, name string) ([]byte, error) {
	if known, ok := l.secrets.Load(name); ok {
		return known.([]byte), nil
	}
	secret := make([]byte, 32)
	_, _ = rand.Read(secret) // never fails
	err := l.write(ctx, func(tx *transaction) error {
		if err := tx.exec(`INSERT INTO secrets VALUES ($1, $2) ON CONFLICT DO NOTHING`, name, secret); err != nil {
			return err
		}
		return tx.row(`SELECT secret FROM secrets WHERE name = $1`, []any{name}, &secret)
	})
	if err != nil {
		return nil, err
	}
	l.secrets.Store(name, secret)
	return secret, nil
}
