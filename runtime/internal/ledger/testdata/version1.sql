-- A ledger as version 1 wrote it, on 1 January 2030. Never change it: add a file for a later version.
CREATE TABLE mcp_versions (version INTEGER PRIMARY KEY);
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
CREATE INDEX mcp_tokens_by_age ON mcp_tokens (expires);

INSERT INTO mcp_versions VALUES (1);
INSERT INTO mcp_secrets VALUES ('confirmation', CAST('0123456789abcdef0123456789abcdef' AS BYTES));
INSERT INTO mcp_tokens VALUES ('t1', 'k1', 1893542400000000);
INSERT INTO mcp_records VALUES ('grant', CAST('g1' AS BYTES), CAST('kept' AS BYTES), 1893542400000000);
INSERT INTO mcp_attempts VALUES
	('a1', 'k1', 'c1', 'o', 'completed', 1893456000000000, 1893456000000000, FALSE,
		'pay', NULL, NULL, 'u1', 'b', CAST('usd' AS BYTES), '9.5', FALSE, CAST('stored' AS BYTES)),
	('a2', 'k2', 'c2', 'o', 'in_progress', 1893456000000001, 1893456000000001, FALSE,
		'pay', NULL, NULL, 'u2', NULL, NULL, '', FALSE, NULL);
