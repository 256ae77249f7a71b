package ledger

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// probeAfter is how long the writer waits, after a write has failed, to try one of its own.
const probeAfter = time.Second

var errReadOnly = errors.New("the ledger's database is a standby, or this user may not write to it")

// Ping reports whether the ledger can be used. Once the tables exist it only
// reads, so that a caller without a credential cannot hold up a payment.
func (l *Ledger) Ping(ctx context.Context) error {
	db, err := l.open(ctx)
	if err != nil {
		return err
	}
	t, err := db.read(ctx)
	if err != nil {
		return err
	}
	version, err := t.version()
	if err != nil {
		return err
	}
	if err := checkVersion(version); err != nil {
		return err
	}
	if db.driver.Writable != "" {
		var writable bool
		if err := t.row(db.driver.Writable, nil, &writable); err != nil {
			return err
		}
		if !writable {
			return errReadOnly
		}
	}
	if failure := db.writer.failure.Load(); failure != nil {
		return fmt.Errorf("writing to the ledger: %w", *failure)
	}
	return nil
}

func (t *transaction) version() (version int, err error) {
	err = t.row(`SELECT COALESCE(MAX(version), 0) FROM mcp_versions`, nil, &version)
	return version, err
}

func checkVersion(version int) error {
	if version != len(migrations) {
		return fmt.Errorf("it has version %d and this server knows %d; upgrade the server", version, len(migrations))
	}
	return nil
}

// probe tells a database that takes no writes, as on a full disk, from one
// write that failed. The writer probes unasked, since a server that is not ready
// gets no calls that could show that the trouble is over.
func (db *database) probe() error {
	err := db.commit(context.Background(), writeTimeout, []*job{{work: func(t *transaction) error {
		if _, err := t.end(); err != nil {
			return err
		}
		records := Records{t}
		return errors.Join(records.Put("probe", "probe", []byte("probe"), time.Now()), records.Delete("probe", "probe"))
	}}})
	if err != nil {
		db.writer.failure.Store(&err)
	}
	return err
}
