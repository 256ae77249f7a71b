//go:build unix

package sqlite

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func claim(t *testing.T, l *ledger.Ledger, key string) (ledger.Verdict, error) {
	verdict, _, err := l.Claim(t.Context(), ledger.Claim{Key: key, Call: key})
	return verdict, err
}

// inUse returns an open ledger in which the key "first" has completed.
func inUse(t *testing.T) (l *ledger.Ledger, dir string) {
	dir = filepath.Join(t.TempDir(), "state")
	l = ledger.New(Driver, dir)
	t.Cleanup(func() { _ = l.Close() })
	_, attempt, err := l.Claim(t.Context(), ledger.Claim{Key: "first", Call: "first"})
	must(t, err)
	must(t, l.Settle(t.Context(), attempt, ledger.Completed, []byte("{}")))
	return l, dir
}

func replace(path string) error {
	return errors.Join(os.WriteFile(path+".new", make([]byte, 1<<20), 0o600), os.Rename(path+".new", path))
}

func empty(path string) error { return os.Truncate(path, 0) }

func TestALedgerThatLosesAFileStops(t *testing.T) {
	for name, c := range map[string]struct {
		file string
		harm func(path string) error
	}{
		"the folder is removed": {"", os.RemoveAll},
		"the folder is replaced by a copy": {"", func(dir string) error {
			return errors.Join(os.Rename(dir, dir+".old"), os.CopyFS(dir, os.DirFS(dir+".old")))
		}},
		"the database is removed":  {"ledger.db", os.Remove},
		"the database is replaced": {"ledger.db", replace},
		"the database is emptied":  {"ledger.db", empty},
		"the log is removed":       {"ledger.db-wal", os.Remove},
		"the log is replaced":      {"ledger.db-wal", replace},
		"the log is emptied":       {"ledger.db-wal", empty},
		"the index is removed":     {"ledger.db-shm", os.Remove},
	} {
		t.Run(name, func(t *testing.T) {
			l, dir := inUse(t)
			path := filepath.Join(dir, c.file)
			must(t, c.harm(path))
			files, _ := os.ReadDir(dir)
			for range 3 { // a failure makes the writer connect again
				_, claimErr := claim(t, l, "second")
				_, readErr := l.View(t.Context())
				for _, err := range []error{claimErr, readErr, l.Ping(t.Context())} {
					if err == nil || !strings.Contains(err.Error(), "while the ledger was open") {
						t.Fatalf("got %v", err)
					}
				}
			}
			if after, _ := os.ReadDir(dir); len(after) != len(files) {
				t.Errorf("the folder had %v, and now has %v", files, after)
			}
		})
	}
}

func TestACommitIntoARemovedFileFails(t *testing.T) {
	l, dir := inUse(t)
	if l.Update(t.Context(), func(ledger.Records) error { return os.RemoveAll(dir) }) == nil {
		t.Error("the commit was trusted")
	}
}

func TestOrdinaryUseIsNoLoss(t *testing.T) {
	l, dir := inUse(t)
	for name, use := range map[string]func(){
		"a write fails, which closes its connection": func() {
			_ = l.Update(t.Context(), func(ledger.Records) error { return errors.New("refused") })
		},
		"another replica comes and goes": func() {
			other := ledger.New(Driver, dir)
			must(t, errors.Join(other.Ping(t.Context()), other.Close()))
		},
		"a checkpoint empties the log": func() {
			db, err := open(dir)
			must(t, err)
			_, err = db.Exec(`PRAGMA wal_checkpoint(TRUNCATE)`)
			must(t, errors.Join(err, db.Close()))
		},
	} {
		use()
		if verdict, err := claim(t, l, name); verdict != ledger.Granted || err != nil {
			t.Errorf("after %s: got %v, %v", name, verdict, err)
		}
	}
}

func TestRemainsDoNotOpen(t *testing.T) {
	for _, file := range []string{"ledger.db", "ledger.db-wal"} {
		_, dir := inUse(t)
		must(t, os.Remove(filepath.Join(dir, file)))
		if err := ledger.New(Driver, dir).Ping(t.Context()); err == nil || !strings.Contains(err.Error(), file+" is missing") {
			t.Errorf("without %s: got %v", file, err)
		}
	}
}

func TestClosingSavesARemovedLog(t *testing.T) {
	l, dir := inUse(t)
	must(t, os.Remove(filepath.Join(dir, "ledger.db-wal")))
	_, _ = claim(t, l, "second")
	_ = l.Close()
	next := ledger.New(Driver, dir)
	defer next.Close()
	if verdict, err := claim(t, next, "first"); verdict != ledger.Done || err != nil {
		t.Errorf("got %v, %v", verdict, err)
	}
}
