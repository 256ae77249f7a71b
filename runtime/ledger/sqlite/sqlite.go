package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

// Driver opens the ledger in a state folder.
var Driver = ledger.Driver{Open: open, Begin: "BEGIN IMMEDIATE", Bytes: "BLOB", Prepare: true, Guard: newGuard}

const (
	// With mode=rw, a connection that finds the file gone does not make an empty one.
	settings = "mode=rw&_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)&_pragma=temp_store(MEMORY)" +
		"&_pragma=synchronous(FULL)&_pragma=fullfsync(ON)" // macOS needs the second to reach the disk
	// One connection writes, one is the guard's, and the others read.
	connections = 5
)

func open(dir string) (*sql.DB, error) {
	path, err := filepath.Abs(filepath.Join(dir, "ledger.db"))
	if err != nil {
		return nil, err
	}
	if err := checkWhole(path); err != nil {
		return nil, err
	}
	if err := createPrivate(path); err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: settings}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	// Switching a new file to WAL ignores the busy timeout, and processes do start together.
	for deadline := time.Now().Add(10 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		err := db.PingContext(context.Background())
		if err == nil {
			return db, nil
		}
		if e, ok := errors.AsType[*sqlite.Error](err); !ok || e.Code()&0xff != codes.SQLITE_BUSY || time.Now().After(deadline) {
			return nil, errors.Join(err, db.Close())
		}
	}
}

// createPrivate makes the file first, since SQLite would let others read it.
func createPrivate(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}
