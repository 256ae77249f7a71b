// Package sqlite keeps a server's ledger in a private folder. The ledger records
// each approved call before it is sent, so that one approval runs at most once.
//
// # Use
//
// A generated server that needs a ledger has this one already. A server that is
// put together by hand names the driver:
//
//	server.Ledger = &sqlite.Driver
//
// The operator chooses the folder with --state-dir, or with state.dir in the
// configuration. The server makes the folder on first use, readable by its own user alone.
//
// Processes on one machine may share a folder. A network file system is not
// safe. Replicas on several machines need package
// [github.com/mcpgen/mcpgen/runtime/ledger/postgres].
//
// # The files
//
// The ledger is three files: ledger.db, ledger.db-wal and ledger.db-shm. The
// latest calls are in ledger.db-wal alone, so that file is not a log to clean up.
// The last server to stop folds the other two files into ledger.db.
//
// To back up a ledger that is in use, let SQLite make the copy:
//
//	sqlite3 ledger.db ".backup copy.db"
//
// Stop every server before you restore a copy or run VACUUM. A restored ledger
// does not know the calls that ran after the copy was made.
//
// # If a file is lost
//
// The server looks at the three files before and after each commit. If one was
// removed, replaced or cut short, the server refuses every call that needs the
// ledger, and /ready answers 503. The server's log names the file. Tools that
// only read go on working, unless sign-in keeps its grants in the ledger.
//
// Stop the servers with SIGTERM, not SIGKILL: a server that still has a removed
// ledger.db-wal open saves its content as it stops. Then start them again.
//
// A server also refuses to open a folder in which only some of the files are
// left. A folder that is empty or missing at first use becomes a new ledger. A
// new ledger has a new signing secret, so no earlier approval can run in it.
package sqlite
