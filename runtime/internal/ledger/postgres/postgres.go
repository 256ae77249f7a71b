// Package postgres is the ledger's driver for PostgreSQL.
package postgres

import (
	"database/sql"
	"errors"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

// Driver opens the ledger at a postgres:// URL.
var Driver = ledger.Driver{
	Open: open, Begin: begin, Bytes: "BYTEA",
	Clock:    `SELECT (EXTRACT(EPOCH FROM clock_timestamp()) * 1000000)::BIGINT`,
	Writable: `SELECT NOT pg_is_in_recovery() AND has_table_privilege('mcp_attempts', 'INSERT') AND has_table_privilege('mcp_attempts', 'UPDATE')`,
}

// begin does not trust the database's defaults. At a stricter isolation level, the
// snapshot would be older than the lock. The timeout takes the lock from a replica
// that has stalled, and an asynchronous commit could forget a reservation.
const begin = `BEGIN ISOLATION LEVEL READ COMMITTED, READ WRITE;
	SET LOCAL idle_in_transaction_session_timeout = '2s';
	SELECT set_config('synchronous_commit', 'on', TRUE) WHERE current_setting('synchronous_commit') = 'off';
	SELECT pg_advisory_xact_lock(x'6d637067656e'::BIGINT)`

const (
	connections    = 8
	connectTimeout = 5 * time.Second
)

var errURL = errors.New("state.url is not a valid PostgreSQL URL, or names a file that cannot be read; percent-encode any @, /, ?, # or % within its parts")

func open(address string) (*sql.DB, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil || ambiguous(address) {
		return nil, errURL // the parser's error quotes the URL
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	db := sql.OpenDB(newConnector(*config))
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}

// ambiguous reports whether a part of the password could be taken for the host
// or the database, which errors show.
func ambiguous(address string) bool {
	_, rest, _ := strings.Cut(address, "://")
	return strings.ContainsAny(rest[:max(0, strings.LastIndex(rest, "@"))], "@/?#")
}
