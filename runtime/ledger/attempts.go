package ledger

import (
	"context"
	"database/sql"
	"time"
)

const (
	// Lease is how long a reservation stands without being renewed. After that its owner counts as dead.
	Lease = 3 * time.Second
	// Retention is how long a finished attempt is remembered.
	Retention = 24 * time.Hour
	// UnknownRetention is longer, since someone has to look into such an attempt.
	UnknownRetention = 30 * 24 * time.Hour

	sweepEvery = time.Minute
	maxEarlier = 5
)

// State is how far an attempt got.
type State string

// The states.
const (
	Reserved  State = "in_progress"
	Completed State = "completed"
	Refused   State = "refused"
	Unknown   State = "unknown"
)

// Attempt is one try at running a call.
type Attempt struct {
	ID    string
	Tool  string
	State State
	// Started is in microseconds, and rises strictly among the attempts of one call.
	Started int64
	// Result is the redacted result or error of a finished attempt.
	Result []byte

	key, call, owner string
}

func (t *transaction) attempts(condition string, args ...any) (found []Attempt, err error) {
	const query = `SELECT id, tool, state, started, updated, result, key_hash, call_hash, owner FROM attempts WHERE `
	err = t.rows(query+condition, args, func(rows *sql.Rows) error {
		var a Attempt
		var updated int64
		err := rows.Scan(&a.ID, &a.Tool, &a.State, &a.Started, &updated, &a.Result, &a.key, &a.call, &a.owner)
		if a.State == Reserved && time.Since(time.UnixMicro(updated)) > Lease {
			a.State = Unknown
		}
		found = append(found, a)
		return err
	})
	return found, err
}

func (t *transaction) unsettled(call string) ([]Attempt, error) {
	return t.attempts(`call_hash = $1 AND state IN ('in_progress', 'unknown')`, call)
}

// Attempt reads one attempt. Its State is empty if there is none.
func (l *Ledger) Attempt(ctx context.Context, id string) (Attempt, error) {
	t, err := l.reader(ctx)
	if err != nil {
		return Attempt{}, err
	}
	found, err := t.attempts(`id = $1`, id)
	if len(found) == 0 {
		return Attempt{}, err
	}
	return found[0], err
}

// Earlier lists, under any key, every attempt at a call whose outcome is open
// and the latest ones that completed.
func (l *Ledger) Earlier(ctx context.Context, call string) ([]Attempt, error) {
	t, err := l.reader(ctx)
	if err != nil {
		return nil, err
	}
	// In this order, an attempt that completes between the two is seen twice and not missed.
	open, err := t.unsettled(call)
	if err != nil {
		return nil, err
	}
	done, err := t.attempts(`call_hash = $1 AND state = 'completed' ORDER BY started DESC LIMIT $2`, call, maxEarlier)
	return append(open, done...), err
}

// Renew extends the lease of a reservation.
func (l *Ledger) Renew(ctx context.Context, id string) error {
	return l.write(ctx, func(t *transaction) error {
		return t.exec(`UPDATE attempts SET updated = $1 WHERE id = $2 AND state = 'in_progress'`, now(), id)
	})
}

// Settle records how the attempt that c reserved has ended.
func (l *Ledger) Settle(ctx context.Context, c Claim, id string, state State, result []byte) error {
	return l.write(ctx, func(t *transaction) error {
		err := t.exec(`UPDATE attempts SET state = $1, result = $2, updated = $3 WHERE id = $4`, string(state), result, now(), id)
		if err != nil || !c.Replays || state != Completed {
			return err
		}
		// The API ran this key once, so the doubts about it are over.
		return t.exec(`DELETE FROM attempts WHERE key_hash = $1 AND id <> $2`, c.Key, id)
	})
}

func (t *transaction) sweep() error {
	for _, table := range []string{"tokens", "records"} {
		if err := t.exec(`DELETE FROM `+table+` WHERE expires < $1`, now()); err != nil {
			return err
		}
	}
	return t.exec(`DELETE FROM attempts WHERE updated < $1 AND (state IN ('completed', 'refused') OR updated < $2)`,
		now()-Retention.Microseconds(), now()-UnknownRetention.Microseconds())
}

func now() int64 { return time.Now().UnixMicro() }
