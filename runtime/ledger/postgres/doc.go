// Package postgres keeps a server's ledger in PostgreSQL, where replicas on
// several machines can share it. The ledger records each approved call before it
// is sent, so that one approval runs at most once, whichever replica gets it.
//
// # Use
//
// Pass [Enable] to cli.Main in the server's main function. Then give every
// replica the same database in its configuration:
//
//	[state]
//	url = "postgres://ledger:secret@db.example.com/payments?sslmode=verify-full"
//
// The variable <NAME>_MCP_STATE_URL does the same, and keeps the password out of
// the file. Percent-encode any @, /, ?, # or % within a part of the URL. Without
// state.url, the server keeps its ledger in its state folder.
//
// # The database
//
// The first replica to start makes the tables, whose names begin with mcp_. A
// newer server upgrades them. So the user needs the right to create and alter
// tables. A replica that finds tables newer than it knows is not ready.
//
// Each replica opens at most eight connections. Replicas take turns to write,
// and a replica that stalls loses its turn after two seconds. Times come from
// the database's clock, so the replicas' clocks need not agree.
//
// A commit waits for the disk even where synchronous_commit is off. Use
// synchronous replication if a standby may take over: a standby that lags has
// forgotten the latest calls, and would let them run again.
//
// # Poolers
//
// PgBouncer works in session and in transaction mode, with no setting. The
// server notices a pooler as it connects, and then keeps no prepared statements.
// To choose that yourself, add default_query_exec_mode=cache_describe to the URL.
//
// # Outages
//
// While the database is down, is a standby or refuses writes, the server refuses
// every call that needs the ledger, and /ready answers 503. A call that was
// already sent gets its true result, which is recorded when the database is
// back. The server recovers without a restart.
package postgres
