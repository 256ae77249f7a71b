package ledger

import (
	"context"
	"crypto/rand"
	"database/sql"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Claim asks for the right to run a call once.
type Claim struct {
	Subject
	// Key and Call are hashes of the idempotency key and of the arguments, each with its scope.
	Key, Call string
	// Token identifies the approval. It is empty for a call that needs none.
	Token string
	// Seen is the start of the latest open attempt that the approved preview showed.
	Seen int64
	// Waited is the start of the attempt that this claim was first found Behind, or 0.
	// It does not wait for later ones, or a busy replica would starve it.
	Waited int64
	// Expired claims can learn an outcome but not start an attempt.
	Expired bool
	// Replays is set when the API itself runs one key at most once.
	Replays bool
	// Spend is nil for a call without a limit.
	Spend *Spend
}

// Subject is what lets an operator find an attempt in the API's own records.
type Subject struct {
	Tool, User, Account string
	// UpstreamKey is the idempotency key as the API sees it.
	UpstreamKey string
}

// Verdict is the answer to a Claim.
type Verdict int

// The verdicts.
const (
	// Granted: the attempt is reserved, on disk, and the caller must settle it.
	Granted Verdict = iota + 1
	// Done: the attempt completed under this key.
	Done
	// Running: the attempt is in flight under this key.
	Running
	// Behind: the same call is in flight under another key, in a process that may have died.
	Behind
	// Doubtful: the attempt may have run, and this approval did not see it.
	Doubtful
	// KeyConflict: the key belongs to other arguments.
	KeyConflict
	// TokenSpent: the token belongs to another key.
	TokenSpent
	// TokenExpired: nothing ran, and it is too late to start.
	TokenExpired
	// OverBudget: the call would pass a daily cap.
	OverBudget
)

// NewID returns a random id. Ids sort by time, so an index of them grows at one end.
func NewID() string {
	return strconv.FormatInt(time.Now().UnixMilli(), 36) + strings.ToLower(rand.Text()[:16])
}

// Claim decides atomically whether c may run, and returns the attempt that the verdict is about.
//
// Granted with an error means that the reservation may or may not be on disk.
// The caller must not run the call, and should settle it as Refused.
func (l *Ledger) Claim(ctx context.Context, c Claim) (verdict Verdict, about Attempt, err error) {
	id := NewID()
	err = l.write(ctx, func(t *transaction) (err error) {
		if spent, err := t.bindToken(c); spent || err != nil {
			verdict = TokenSpent
			return err
		}
		rivals, err := t.rivals(c)
		if err != nil {
			return err
		}
		if verdict, about = l.judge(t, c, rivals); verdict == Done {
			about, err = t.attempt(about.ID)
		}
		if verdict != Granted {
			return err
		}
		if over, err := t.overspends(c); over || err != nil {
			verdict = OverBudget
			return err
		}
		about = Attempt{ID: id, State: Reserved, Started: max(t.now, c.Seen+1), key: c.Key}
		for _, rival := range rivals {
			about.Started = max(about.Started, rival.Started+1)
			about.Repeats = about.Repeats || c.Replays && rival.key == c.Key
		}
		return t.reserve(c, about, l.owner)
	})
	return verdict, about, err
}

// bindToken ties a token to the first key that it is used with.
func (t *transaction) bindToken(c Claim) (spent bool, err error) {
	if c.Token == "" {
		return false, nil
	}
	added, err := t.exec(`INSERT INTO mcp_tokens VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, c.Token, c.Key, t.now+Retention.Microseconds())
	if added == 1 || err != nil {
		return false, err
	}
	var key string
	err = t.row(`SELECT key_hash FROM mcp_tokens WHERE id = $1`, []any{c.Token}, &key)
	return key != c.Key, err
}

// rivals lists the attempts that hold c's key, and the open ones at its call, latest first.
func (t *transaction) rivals(c Claim) (found []Attempt, err error) {
	const columns = `SELECT id, state, started, updated, key_hash, call_hash, owner FROM mcp_attempts `
	const query = columns + `WHERE key_hash = $1 AND state <> 'refused'
		UNION ALL ` + columns + `WHERE call_hash = $2 AND state IN ('in_progress', 'unknown')`
	err = t.rows(query, []any{c.Key, c.Call}, func(rows *sql.Rows) error {
		var a Attempt
		var state string
		var updated int64
		err := rows.Scan(&a.ID, &state, &a.Started, &updated, &a.key, &a.call, &a.owner)
		a.State = t.stateAt(state, updated)
		found = append(found, a)
		return err
	})
	slices.SortFunc(found, latestFirst)
	return found, err
}

func (l *Ledger) judge(t *transaction, c Claim, rivals []Attempt) (Verdict, Attempt) {
	unseen := func(a Attempt) bool { return a.Started > c.Seen }
	// An API forgets a key too, commonly after a day.
	replayed := func(a Attempt) bool { return c.Replays && a.Started > t.ago(Retention) }
	rules := []struct {
		verdict Verdict
		sameKey bool
		applies func(Attempt) bool
	}{
		{KeyConflict, true, func(a Attempt) bool { return a.call != c.Call }},
		{Done, true, func(a Attempt) bool { return a.State == Completed }},
		{Running, true, func(a Attempt) bool { return a.State == Reserved }},
		{Doubtful, true, func(a Attempt) bool { return c.Expired || unseen(a) && !replayed(a) }},
		{Doubtful, false, func(a Attempt) bool { return c.Token != "" && a.State == Unknown && unseen(a) }},
		{Behind, false, func(a Attempt) bool {
			return c.Token != "" && a.State == Reserved && a.owner != l.owner && unseen(a) && (c.Waited == 0 || a.Started <= c.Waited)
		}},
	}
	for _, rule := range rules {
		for _, a := range rivals {
			if rule.sameKey == (a.key == c.Key) && rule.applies(a) {
				return rule.verdict, a
			}
		}
	}
	if c.Expired {
		return TokenExpired, Attempt{}
	}
	return Granted, Attempt{}
}

func (t *transaction) reserve(c Claim, a Attempt, owner string) error {
	var spend Spend
	var budget any
	if c.Spend != nil {
		spend, budget = *c.Spend, c.Spend.Budget
	}
	_, err := t.exec(`INSERT INTO mcp_attempts
		(id, key_hash, call_hash, owner, state, started, updated, replays, tool, user_id, account, upstream_key, budget, currency, amount)
		VALUES ($1, $2, $3, $4, 'in_progress', $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)`,
		a.ID, c.Key, c.Call, owner, a.Started, t.now, c.Replays,
		c.Tool, []byte(c.User), []byte(c.Account), c.UpstreamKey, budget, []byte(spend.Currency), spend.Amount)
	return err
}
