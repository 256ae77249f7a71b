-- A ledger as version 2 wrote it, on 1 January 2030. Never change it: add a file for a later version.
CREATE TABLE mcp_versions (version INTEGER PRIMARY KEY);
CREATE TABLE mcp_secrets (name TEXT PRIMARY KEY, secret BYTES NOT NULL);
CREATE TABLE mcp_tokens (id TEXT PRIMARY KEY, key_hash TEXT NOT NULL, expires BIGINT NOT NULL);
CREATE TABLE mcp_attempts (
	id TEXT PRIMARY KEY, key_digest TEXT NOT NULL, call_hash TEXT NOT NULL, owner TEXT NOT NULL,
	state TEXT NOT NULL, started BIGINT NOT NULL, updated BIGINT NOT NULL, replays BOOLEAN NOT NULL,
	tool TEXT NOT NULL, user_id BYTES, account BYTES, upstream_key TEXT NOT NULL,
	budget TEXT, currency BYTES, amount TEXT NOT NULL, resolved BOOLEAN NOT NULL DEFAULT FALSE, result BYTES,
	key_scope TEXT, action_hash TEXT, pool TEXT, pool_groups TEXT, approval TEXT, call_number BIGINT, outcome_owed BOOLEAN NOT NULL DEFAULT FALSE);
CREATE TABLE mcp_records (kind TEXT NOT NULL, id BYTES NOT NULL, content BYTES NOT NULL, expires BIGINT NOT NULL, PRIMARY KEY (kind, id));
CREATE TABLE mcp_approvals (
	id TEXT PRIMARY KEY, state TEXT NOT NULL, digest TEXT NOT NULL, call_hash TEXT NOT NULL, action_hash TEXT NOT NULL,
	requester BYTES NOT NULL, approvers TEXT NOT NULL, created BIGINT NOT NULL, expires BIGINT NOT NULL,
	decision BYTES, subject BYTES NOT NULL, sheet BYTES NOT NULL);
CREATE TABLE mcp_pauses (tool TEXT PRIMARY KEY, decision BYTES NOT NULL);
CREATE TABLE mcp_log (number BIGINT PRIMARY KEY, at BIGINT NOT NULL, call_number BIGINT, hash BYTES NOT NULL, event BYTES NOT NULL);
CREATE TABLE mcp_log_head (checkpoint TEXT NOT NULL, public_key TEXT NOT NULL);
CREATE INDEX mcp_attempts_by_key ON mcp_attempts (key_digest);
CREATE INDEX mcp_attempts_by_call ON mcp_attempts (call_hash, state, started);
CREATE INDEX mcp_attempts_by_budget ON mcp_attempts (budget, started) WHERE budget IS NOT NULL;
CREATE INDEX mcp_attempts_by_age ON mcp_attempts (started);
CREATE INDEX mcp_records_by_age ON mcp_records (expires);
CREATE INDEX mcp_tokens_by_age ON mcp_tokens (expires);
CREATE INDEX mcp_attempts_by_action ON mcp_attempts (action_hash, state, started);
CREATE INDEX mcp_attempts_by_pool ON mcp_attempts (pool, started) WHERE pool IS NOT NULL;
CREATE INDEX mcp_approvals_by_digest ON mcp_approvals (digest);
CREATE INDEX mcp_approvals_by_action ON mcp_approvals (action_hash);
CREATE INDEX mcp_approvals_by_requester ON mcp_approvals (requester, state, expires);
CREATE INDEX mcp_approvals_by_age ON mcp_approvals (expires);
CREATE INDEX mcp_attempts_owing ON mcp_attempts (call_number) WHERE outcome_owed;
CREATE INDEX mcp_log_by_call ON mcp_log (call_number, number) WHERE call_number IS NOT NULL;

INSERT INTO mcp_versions VALUES (1);
INSERT INTO mcp_versions VALUES (2);
INSERT INTO mcp_secrets VALUES ('record', X'bd453295e324acf1c88be0ff677b64d0db65ef9e27bbb7072fceeb85c4ec5f50');
INSERT INTO mcp_tokens VALUES ('tk1', 'k1', 1893542400000000);
INSERT INTO mcp_tokens VALUES ('tk2', 'k2', 1893542400000000);
INSERT INTO mcp_tokens VALUES ('tk3', 'k3', 1893542400000000);
INSERT INTO mcp_tokens VALUES ('tk4', 'k4', 1893542400000000);
INSERT INTO mcp_attempts VALUES ('myephkbao4h5yrvinxgdrln4', 'k1', 'k1', 'XRLSS42BKKADPAEFO5Z2A3SCGX', 'completed', 1893456000000000, 1893456000000000, FALSE, 'pay', CAST('' AS BYTES), CAST('' AS BYTES), '07a4d7fe-665c-4b58-aa59-9fc522a0be5c', 'ann', CAST('usd' AS BYTES), '0.1', FALSE, CAST('completed' AS BYTES), 's', 'ak1', 'p', 'support', '', 1, FALSE);
INSERT INTO mcp_attempts VALUES ('myephkcdrmpyyrtg7ymirx3d', 'k2', 'k2', 'XRLSS42BKKADPAEFO5Z2A3SCGX', 'refused', 1893456000000000, 1893456000000000, FALSE, 'pay', CAST('' AS BYTES), CAST('' AS BYTES), '95c4ed79-8844-4bbc-bcd4-1920ffc4d0f1', 'ann', CAST('usd' AS BYTES), '50', FALSE, CAST('refused' AS BYTES), 's', 'ak2', 'p', '', '', 3, FALSE);
INSERT INTO mcp_attempts VALUES ('myephkcl4tw7l7eapqxdzi2r', 'k3', 'k3', 'XRLSS42BKKADPAEFO5Z2A3SCGX', 'unknown', 1893456000000000, 1893456000000000, TRUE, 'pay', CAST('' AS BYTES), CAST('' AS BYTES), '4d721979-7684-46ad-a1b0-54dc116e227f', 'ann', CAST('usd' AS BYTES), '0.2', FALSE, CAST('unknown' AS BYTES), 's', 'ak3', 'p', '', '', 5, FALSE);
INSERT INTO mcp_attempts VALUES ('myephkcqbbxfokzw24oe6egu', 'k3', 'k3', 'XRLSS42BKKADPAEFO5Z2A3SCGX', 'unknown', 1893456000000001, 1893456000000000, TRUE, 'pay', CAST('' AS BYTES), CAST('' AS BYTES), '4d721979-7684-46ad-a1b0-54dc116e227f', 'ann', CAST('usd' AS BYTES), '0.2', FALSE, CAST('unknown' AS BYTES), 's', 'ak3', 'p', '', '', 7, FALSE);
INSERT INTO mcp_attempts VALUES ('myephkd0uk3r6jjz25tcckze', 'k4', 'k4', 'XRLSS42BKKADPAEFO5Z2A3SCGX', 'in_progress', 1893456000000000, 1893456000000000, FALSE, 'pay', CAST('' AS BYTES), CAST('' AS BYTES), 'c97056c1-5dce-453b-bdcc-04b7909968ca', 'bob', CAST('usd' AS BYTES), '4', FALSE, NULL, 's', 'ak4', 'p', 'support', '', 9, TRUE);
INSERT INTO mcp_records VALUES ('grant', CAST('g1' AS BYTES), CAST('kept' AS BYTES), 1893628799999999);
INSERT INTO mcp_approvals VALUES ('myephkdb3tthf67cv5ynxeaw', 'approved', 'd', 'k5', 'ak5', CAST('bob' AS BYTES), '', 1893456000000000, 1893542400000000, CAST('{"by":{"id":"ann"},"how":"terminal","at":"2030-01-01T00:00:00Z"}' AS BYTES), CAST('{"tool":"pay","requester":{"id":"bob"}}' AS BYTES), CAST('{}' AS BYTES));
INSERT INTO mcp_pauses VALUES ('refund', CAST('{"by":{"id":"ann"},"how":"terminal","at":"2030-01-01T00:00:00Z"}' AS BYTES));
INSERT INTO mcp_log VALUES (1, 1893456000000000, NULL, X'e1059d8a95e9dcfe0b9ec204242e802c509fc402b16f6823d4eb6f19acddede6', CAST('{"number":1,"kind":"call","at":"2030-01-01T00:00:00Z","attempt":"myephkbao4h5yrvinxgdrln4","tool":"pay","summary":"Pay 5","decision":{"at":"2030-01-01T00:00:00Z"},"upstream_key":"07a4d7fe-665c-4b58-aa59-9fc522a0be5c"}' AS BYTES));
INSERT INTO mcp_log VALUES (2, 1893456000000000, 1, X'468a71ab0d0028005f253cd9abc17f87601be64832e02285922955c4a02ebea1', CAST('{"number":2,"kind":"outcome","at":"2030-01-01T00:00:00Z","call":1,"attempt":"myephkbao4h5yrvinxgdrln4","tool":"pay","outcome":"completed"}' AS BYTES));
INSERT INTO mcp_log VALUES (3, 1893456000000000, NULL, X'7ca95a841c4dd39d2a8e6aee7bd3691e97c9195d6bf6a7a43f9d8c64cd4ba45b', CAST('{"number":3,"kind":"call","at":"2030-01-01T00:00:00Z","attempt":"myephkcdrmpyyrtg7ymirx3d","tool":"pay","summary":"Pay 5","decision":{"at":"2030-01-01T00:00:00Z"},"upstream_key":"95c4ed79-8844-4bbc-bcd4-1920ffc4d0f1"}' AS BYTES));
INSERT INTO mcp_log VALUES (4, 1893456000000000, 3, X'ae039cd352f5d31a3be5d1100b4da0017d3bf31f29c3971a9c9803f19e56f34d', CAST('{"number":4,"kind":"outcome","at":"2030-01-01T00:00:00Z","call":3,"attempt":"myephkcdrmpyyrtg7ymirx3d","tool":"pay","outcome":"refused"}' AS BYTES));
INSERT INTO mcp_log VALUES (5, 1893456000000000, NULL, X'823dd6cf1ba37554b897589f2e01fda67932556154d376669efcad80e3ed71db', CAST('{"number":5,"kind":"call","at":"2030-01-01T00:00:00Z","attempt":"myephkcl4tw7l7eapqxdzi2r","tool":"pay","summary":"Pay 5","decision":{"at":"2030-01-01T00:00:00Z"},"upstream_key":"4d721979-7684-46ad-a1b0-54dc116e227f"}' AS BYTES));
INSERT INTO mcp_log VALUES (6, 1893456000000000, 5, X'7ded1e70f369db79d482e043289b2480c619d077598fb95512b9cc7b11b8f942', CAST('{"number":6,"kind":"outcome","at":"2030-01-01T00:00:00Z","call":5,"attempt":"myephkcl4tw7l7eapqxdzi2r","tool":"pay","outcome":"unknown"}' AS BYTES));
INSERT INTO mcp_log VALUES (7, 1893456000000000, NULL, X'16207036957f38f3568be4b87ae88b30c00263888704207188926953149bec83', CAST('{"number":7,"kind":"call","at":"2030-01-01T00:00:00Z","attempt":"myephkcqbbxfokzw24oe6egu","tool":"pay","summary":"Pay 5","decision":{"at":"2030-01-01T00:00:00Z"},"upstream_key":"4d721979-7684-46ad-a1b0-54dc116e227f"}' AS BYTES));
INSERT INTO mcp_log VALUES (8, 1893456000000000, 7, X'88539339c378fd2c039880607a851a90e95b9470f967b5743399553357bad538', CAST('{"number":8,"kind":"outcome","at":"2030-01-01T00:00:00Z","call":7,"attempt":"myephkcqbbxfokzw24oe6egu","tool":"pay","outcome":"unknown"}' AS BYTES));
INSERT INTO mcp_log VALUES (9, 1893456000000000, NULL, X'c291338e5b26071c883b16789d67b039dafcc51253bd951fa8e7a8bf44d9f0ee', CAST('{"number":9,"kind":"call","at":"2030-01-01T00:00:00Z","attempt":"myephkd0uk3r6jjz25tcckze","tool":"pay","summary":"Pay 5","decision":{"at":"2030-01-01T00:00:00Z"},"upstream_key":"c97056c1-5dce-453b-bdcc-04b7909968ca"}' AS BYTES));
INSERT INTO mcp_log VALUES (10, 1893456000000000, NULL, X'791d0c81ef8c2500869f4ac908ef33ef2ece05839c1ae48c11fd7ead163f711f', CAST('{"number":10,"kind":"approved","at":"2030-01-01T00:00:00Z","approval":"myephkdb3tthf67cv5ynxeaw","tool":"pay","requester":{"id":"bob"},"decision":{"by":{"id":"ann"},"how":"terminal","at":"2030-01-01T00:00:00Z"}}' AS BYTES));
INSERT INTO mcp_log VALUES (11, 1893456000000000, NULL, X'112599863cbf3022ddcaa4df102c43ef449c6e8e68a1a7bab2d2f567f0e7a9e6', CAST('{"number":11,"kind":"paused","at":"2030-01-01T00:00:00Z","tool":"refund","decision":{"by":{"id":"ann"},"how":"terminal","at":"2030-01-01T00:00:00Z"}}' AS BYTES));
INSERT INTO mcp_log_head VALUES ('mcpgen record v1
last 11 112599863cbf3022ddcaa4df102c43ef449c6e8e68a1a7bab2d2f567f0e7a9e6
pruned 0 0000000000000000000000000000000000000000000000000000000000000000
at 2030-01-01T00:00:00Z

— mcpgen-record 1Z1gVPW5pix1K6jh9uogRv2vmhsghdF5D7UG+k1webaQBbpw6TYfQOf9Jm7xFRi4kO/1UShZJUhtyJtoUIKhT9Ji6AI=
', 'mcpgen-record+d59d6054+ASvWI3bMUASPwpjASxnpu7mu069F7dbIA7COZd5NyUGk');
