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
	CREATE INDEX mcp_attempts_by_action ON mcp_attempts (action_hash, state, started);
	ALTER TABLE mcp_attempts ADD COLUMN pool TEXT;
	ALTER TABLE mcp_attempts ADD COLUMN pool_groups TEXT;
	CREATE INDEX mcp_attempts_by_pool ON mcp_attempts (pool, started) WHERE pool IS NOT NULL;
	CREATE TABLE mcp_approvals (
		id TEXT PRIMARY KEY, state TEXT NOT NULL, digest TEXT NOT NULL, call_hash TEXT NOT NULL, action_hash TEXT NOT NULL,
		requester BYTES NOT NULL, approvers TEXT NOT NULL, created BIGINT NOT NULL, expires BIGINT NOT NULL,
		decision BYTES, subject BYTES NOT NULL, sheet BYTES NOT NULL);
	CREATE INDEX mcp_approvals_by_digest ON mcp_approvals (digest);
	CREATE INDEX mcp_approvals_by_action ON mcp_approvals (action_hash);
	CREATE INDEX mcp_approvals_by_requester ON mcp_approvals (requester, state, expires);
	CREATE INDEX mcp_approvals_by_age ON mcp_approvals (expires);
	CREATE TABLE mcp_pauses (tool TEXT PRIMARY KEY, decision BYTES NOT NULL);
	ALTER TABLE mcp_attempts ADD COLUMN approval TEXT;
	ALTER TABLE mcp_attempts ADD COLUMN call_number BIGINT;
	ALTER TABLE mcp_attempts ADD COLUMN outcome_owed BOOLEAN NOT NULL DEFAULT FALSE;
	CREATE INDEX mcp_attempts_owing ON mcp_attempts (call_number) WHERE outcome_owed;
	CREATE TABLE mcp_log (number BIGINT PRIMARY KEY, at BIGINT NOT NULL, call_number BIGINT, hash BYTES NOT NULL, event BYTES NOT NULL);
	CREATE INDEX mcp_log_by_call ON mcp_log (call_number, number) WHERE call_number IS NOT NULL;
	CREATE TABLE mcp_log_head (checkpoint TEXT NOT NULL, public_key TEXT NOT NULL);
	INSERT INTO mcp_log_head VALUES ('', '')`,

	// Caps are checked against running totals. The budget's column has a new name so that a server
	// of version 2 that is still running stops, rather than spend what the totals would miss.
	// Open attempts get small indexes of their own, so that a commit writes fewer pages.
	`DROP INDEX mcp_attempts_by_budget;
	DROP INDEX mcp_attempts_by_pool;
	ALTER TABLE mcp_attempts RENAME COLUMN budget TO budget_hash;
	CREATE TABLE mcp_charges (
		key_digest TEXT NOT NULL, replays BOOLEAN NOT NULL, started BIGINT NOT NULL, budget TEXT NOT NULL,
		pool TEXT NOT NULL, pool_groups TEXT NOT NULL, currency BYTES, amount TEXT NOT NULL);
	INSERT INTO mcp_charges SELECT key_digest, replays, MAX(started), budget_hash, COALESCE(pool, ''), COALESCE(pool_groups, ''), currency, amount
		FROM mcp_attempts WHERE budget_hash IS NOT NULL AND state <> 'refused'
		GROUP BY key_digest, replays, budget_hash, pool, pool_groups, currency, amount, CASE WHEN replays THEN upstream_key ELSE id END;
	CREATE INDEX mcp_charges_by_key ON mcp_charges (key_digest);
	CREATE INDEX mcp_charges_by_budget ON mcp_charges (budget, started);
	CREATE INDEX mcp_charges_by_pool ON mcp_charges (pool, started);
	CREATE INDEX mcp_charges_by_age ON mcp_charges (started);
	CREATE TABLE mcp_totals (holder TEXT NOT NULL, pool_groups TEXT NOT NULL, currency BYTES NOT NULL, amount TEXT NOT NULL, calls BIGINT NOT NULL);
	CREATE INDEX mcp_totals_by_holder ON mcp_totals (holder);

	DROP INDEX mcp_attempts_by_call;
	DROP INDEX mcp_attempts_by_action;
	CREATE INDEX mcp_attempts_open_by_call ON mcp_attempts (call_hash) WHERE state IN ('in_progress', 'unknown');
	CREATE INDEX mcp_attempts_open_by_action ON mcp_attempts (action_hash) WHERE state IN ('in_progress', 'unknown');
	CREATE INDEX mcp_attempts_done_by_call ON mcp_attempts (call_hash, started) WHERE state = 'completed';
	CREATE INDEX mcp_attempts_done_by_action ON mcp_attempts (action_hash, started) WHERE state = 'completed';
	CREATE INDEX mcp_approvals_pending ON mcp_approvals (id) WHERE state = 'pending'`,
}

// migrate runs under the writers' lock, so replicas that start together take turns.
func (t *transaction) migrate(bytesType string) error {
	if _, err := t.ExecContext(t.ctx, `CREATE TABLE IF NOT EXISTS mcp_versions (version INTEGER PRIMARY KEY)`); err != nil {
		return err
	}
	version, err := t.version()
	if err != nil {
		return err
	} else if version >= len(migrations) {
		return checkVersion(version)
	}
	for ; version < len(migrations); version++ {
		script := strings.ReplaceAll(migrations[version], "BYTES", bytesType)
		if _, err := t.ExecContext(t.ctx, fmt.Sprintf("%s; INSERT INTO mcp_versions VALUES (%d)", script, version+1)); err != nil {
			return err
		}
	}
	if _, err := t.secret(signingSecret); err != nil {
		return err
	}
	return t.rebuildTotals()
}
