package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"

	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

// SQLite keeps two files beside the database: the log, which holds the latest commits, and the log's index.
const logSuffix, indexSuffix = "-wal", "-shm"

// guard remembers which files the ledger was opened in.
type guard struct {
	// anchor keeps the files open. SQLite deletes the log with its last connection,
	// and a closed file's identity could pass to a new one.
	anchor *sql.Conn
	path   string

	mu sync.Mutex
	// seen holds each file as it last passed the check, by suffix.
	seen map[string]fs.FileInfo
	// cut lasts, since a file that was cut short may grow again.
	cut error
}

func newGuard(ctx context.Context, db *sql.DB) (ledger.Guard, error) {
	anchor, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	g := &guard{anchor: anchor, seen: map[string]fs.FileInfo{}}
	// Reading a table is what opens the log.
	err = anchor.QueryRowContext(ctx, `SELECT file FROM pragma_database_list, sqlite_schema WHERE seq = 0 LIMIT 1`).Scan(&g.path)
	for _, suffix := range []string{"", logSuffix, indexSuffix} {
		if err == nil {
			g.seen[suffix], err = os.Stat(g.path + suffix)
		}
	}
	if err != nil {
		return nil, errors.Join(err, anchor.Close())
	}
	return g, nil
}

// Check opens no file: closing one would release SQLite's locks on it.
func (g *guard) Check() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.cut != nil {
		return g.cut
	}
	for suffix, before := range g.seen {
		path := g.path + suffix
		now, err := os.Stat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return lost(path, "removed")
		case err != nil:
			return err
		case !os.SameFile(before, now):
			return lost(path, "replaced")
		case now.Size() < before.Size() && (suffix != logSuffix || !g.logIsWhole()):
			g.cut = lost(path, "overwritten or cut short")
			return g.cut
		}
		g.seen[suffix] = now
	}
	return nil
}

// logIsWhole tells a log that a checkpoint has emptied, as backup tools do, from
// one that is shorter than its index says. Others may write meanwhile, so it asks twice.
func (g *guard) logIsWhole() bool {
	indexed := func() (size int64, err error) {
		var busy, frames, copied, pageSize int64
		ctx := context.Background()
		err = errors.Join(
			g.anchor.QueryRowContext(ctx, `PRAGMA wal_checkpoint(NOOP)`).Scan(&busy, &frames, &copied),
			g.anchor.QueryRowContext(ctx, `PRAGMA page_size`).Scan(&pageSize))
		return frames * pageSize, err
	}
	before, errBefore := indexed()
	log, errStat := os.Stat(g.path + logSuffix)
	after, errAfter := indexed()
	return errors.Join(errBefore, errStat, errAfter) == nil && log.Size() >= min(before, after)
}

func (g *guard) Close() error { return g.anchor.Close() }

func lost(path, how string) error {
	return fmt.Errorf("%s was %s while the ledger was open, so earlier calls may be forgotten; "+
		"stop every server that uses the folder, restore it if you can, and start them again", path, how)
}

// checkWhole refuses the remains of a ledger, which SQLite would open as an
// empty or an older one. SQLite makes the database, the log and the index in that
// order, and deletes the last two in reverse. So none is there without the one before.
func checkWhole(path string) error {
	exists := func(path string) bool {
		_, err := os.Stat(path)
		return !errors.Is(err, fs.ErrNotExist)
	}
	for _, pair := range [][2]string{{path, path + logSuffix}, {path + logSuffix, path + indexSuffix}} {
		// Another process may be closing the ledger, hence the second look.
		if needed, left := pair[0], pair[1]; exists(left) && !exists(needed) && exists(left) {
			return fmt.Errorf("%s is missing although %s is there, so earlier calls may be forgotten; "+
				"restore the folder, or stop every server and remove the second file to go on without them", needed, left)
		}
	}
	return nil
}
