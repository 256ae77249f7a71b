package ledger

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"time"
)

const (
	// Lease is how long a reservation stands without being renewed. After that its owner counts as dead.
	Lease = 3 * time.Second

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
	State State
	// Started is in microseconds, and rises strictly among the open attempts of one action.
	Started int64
	// Result is the redacted result or error of a finished attempt. Earlier leaves it out.
	Result []byte
	// Repeats marks a granted attempt that sends an unknown one again, to an API that replays.
	Repeats bool
	// AfterRefusal marks a granted attempt whose key has had a refusal.
	AfterRefusal bool
	// UpstreamKey is the idempotency key as the API sees it.
	UpstreamKey string
	// ResultID and Detail are what Settle tells the record of the outcome.
	ResultID, Detail string

	// Of a rival: what it is, and whether it holds the claim's key.
	call, owner string
	sameKey     bool
	// Of a granted attempt.
	key     string
	replays bool
	spends  bool
	window  time.Duration
	tool    string
	// callNumber is that of its event in the record, or 0 if it has none.
	callNumber int64
}

// stateAt is a stored state as it reads now: a reservation that has lapsed is unknown.
func (t *transaction) stateAt(stored string, updated int64) State {
	if State(stored) == Reserved && updated < t.ago(Lease) {
		return Unknown
	}
	return State(stored)
}

// Attempt reads one attempt. Its State is empty if there is none.
func (l *Ledger) Attempt(ctx context.Context, id string) (Attempt, error) {
	t, err := l.reader(ctx)
	if err != nil {
		return Attempt{}, err
	}
	return t.attempt(id)
}

func (t *transaction) attempt(id string) (a Attempt, err error) {
	err = t.rows(`SELECT state, started, updated, result FROM mcp_attempts WHERE id = $1`, []any{id}, func(rows *sql.Rows) error {
		var state string
		var updated int64
		err := rows.Scan(&state, &a.Started, &updated, &a.Result)
		a.ID, a.State = id, t.stateAt(state, updated)
		return err
	})
	return a, err
}

// Earlier lists, under any key, the latest attempts at c's call or action that are unknown,
// then those in progress, then those that completed. It fills in ID, State and Started.
func (l *Ledger) Earlier(ctx context.Context, c Claim) (found []Attempt, err error) {
	t, err := l.reader(ctx)
	if err != nil {
		return nil, err
	}
	// It is one statement, so that an attempt that ends meanwhile is neither missed nor seen twice.
	const ofCall, ofAction = `call_hash = $1`, `action_hash = $2 AND call_hash <> $1`
	const all = `SELECT id, state, started, updated FROM mcp_attempts WHERE `
	const open, done = ` AND state IN ('in_progress', 'unknown')`, ` AND state = 'completed' AND started > $3 ORDER BY started DESC LIMIT 5`
	const query = all + ofCall + open + ` UNION ALL ` + all + ofAction + open +
		` UNION ALL SELECT * FROM (` + all + ofCall + done + `) AS calls` +
		` UNION ALL SELECT * FROM (` + all + `action_hash = $2` + done + `) AS actions`
	byState := map[State][]Attempt{}
	err = t.rows(query, []any{c.Call, c.Action, t.ago(Retention)}, func(rows *sql.Rows) error {
		var a Attempt
		var state string
		var updated int64
		err := rows.Scan(&a.ID, &state, &a.Started, &updated)
		a.State = t.stateAt(state, updated)
		byState[a.State] = append(byState[a.State], a)
		return err
	})
	for _, state := range []State{Unknown, Reserved, Completed} {
		slices.SortFunc(byState[state], latestFirst)
		distinct := slices.CompactFunc(byState[state], func(a, b Attempt) bool { return a.ID == b.ID })
		found = append(found, distinct[:min(len(distinct), maxEarlier)]...)
	}
	return found, err
}

func latestFirst(a, b Attempt) int {
	return cmp.Or(cmp.Compare(b.Started, a.Started), cmp.Compare(b.ID, a.ID))
}

// Renew extends the lease of a reservation, even one that has lapsed.
func (l *Ledger) Renew(ctx context.Context, id string) error {
	return l.write(ctx, func(t *transaction) error {
		_, err := t.exec(`UPDATE mcp_attempts SET updated = $1 WHERE id = $2 AND state = 'in_progress'`, t.now, id)
		return err
	})
}
