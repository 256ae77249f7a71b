package ledger

import (
	"fmt"
	"strings"
)

// migrations brings a database from version i to i+1. Released entries never change.
//
// Times are Unix microseconds. Text that a caller can choose is BYTES, since
// PostgreSQL refuses a NUL in TEXT.
var migrations = []string{`
	CREATE TABLE mcp_secrets (name TEXT PRIMARY KEY, secret BYTES NOT NULL);
	CREATE TABLE mcp_tokens (id TEXT PRIMARY KEY, key_hash TEXT NOT NULL, expires BIGINT NOT NULL);
	CREATE TABLE mcp_attempts (
		id TEXT PRIMARY KEY, key_hash TEXT NOT NULL, call_hash TEXT NOT NULL, owner TEXT NOT NULL,
		state TEXT NOT NULL, started BIGINT NOT NULL, updated BIGINT NOT NULL, replays BOOLEAN NOT NULL,
		tool TEXT NOT NULL, user_id BYTES, account BYTES, upstream_key TEXT NOT NULL,
		budget TEXT, currency BYTES, amount TEXT NOT NULL, resolved BOOLEAN NOT NULL DEFAULT FALSE, result BYTES);
	CREATE TABLE mcp_records (kind TEXT NOT NULL, id BYTES NOT NULL, content BYTES NOT NULL, expires BIGINT NOT NULL, PRIMARY KEY (kind, id));
	CREATE INDEX mcp_attempts_by_key ON mcp_attempts (key_hash);
	CREATE INDEX mcp_attempts_by_call ON mcp_attempts (call_hash, state, started);
	CREATE INDEX mcp_attempts_by_budget ON mcp_attempts (budget, started) WHERE budget IS NOT NULL;
	CREATE INDEX mcp_attempts_by_age ON mcp_attempts (started);
	CREATE INDEX mcp_records_by_age ON mcp_records (expires);
	CREATE INDEX mcp_tokens_by_age ON mcp_tokens (expires)`,

	// A key's hash no longer includes the credential. Version 1 sent the API just such a
	// hash, so its keys are still found, in any scope. The column has a new name so that
	// a server of version 1 that is still running stops, rather than miss the new keys.
	`ALTER TABLE mcp_attempts RENAME COLUMN key_hash TO key_digest;
	UPDATE mcp_attempts SET key_digest = upstream_key;
	ALTER TABLE mcp_attempts ADD COLUMN key_scope TEXT;
	ALTER TABLE mcp_attempts ADD COLUMN action_hash TEXT;
	CREATE INDEX mcp_attempts_by_action ON mcp_attempts (action_hash, state, started)`,
}

// migrate runs under the writers' lock, so replicas that start together take turns.
func (t *transaction) migrate(bytesType string) error {
	if _, err := t.ExecContext(t.ctx, `CREATE TABLE IF NOT EXISTS mcp_versions (version INTEGER PRIMARY KEY)`); err != nil {
		return err
	}
	var version int
	if err := t.row(`SELECT COALESCE(MAX(version), 0) FROM mcp_versions`, nil, &version); err != nil {
		return err
	}
	if version > len(migrations) {
		return fmt.Errorf("it has version %d and this server knows %d; upgrade the server", version, len(migrations))
	}
	for ; version < len(migrations); version++ {
		script := strings.ReplaceAll(migrations[version], "BYTES", bytesType)
		if _, err := t.ExecContext(t.ctx, fmt.Sprintf("%s; INSERT INTO mcp_versions VALUES (%d)", script, version+1)); err != nil {
			return err
		}
	}
	return nil
}
