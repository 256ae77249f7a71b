package ledger

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

// Claim asks for the right to run a call once.
type Claim struct {
	Subject
	// Key is a hash of the idempotency key, which holds within Scope.
	Key, Scope string
	// Call is a hash of the arguments and of whose they are. Action is a hash of
	// what the call does, which other users and other wordings share.
	Call, Action string
	// Token identifies the approval. It is empty for a call that needs none.
	Token string
	// Seen is the start of the latest open attempt that the approved preview showed.
	Seen int64
	// Since is the time up to which the approval knows of the action's attempts, or 0 if it need not know of them.
	// A later one under another approval stops the claim.
	Since int64
	// Waited is the start of the attempt that this claim was first found Behind, or 0.
	// It does not wait for later ones, or a busy replica would starve it.
	Waited int64
	// Expired claims can learn an outcome but not start an attempt.
	Expired bool
	// ReplayWindow is how long the API itself runs one key at most once, or 0 if it does not.
	ReplayWindow time.Duration
	// Spend is nil for a call without a limit.
	Spend *Spend
	// Pausable is set for a write.
	Pausable bool
	// Stored is set if Token is the id of a stored Approval, which must still stand.
	Stored bool
	// Event is what the record says of the attempt. It is nil for a call that is not consequential.
	Event *record.Event
}

// approval is the one that a plan's steps, or a tool's inner calls, share.
func (c Claim) approval() string {
	if c.Event == nil {
		return ""
	}
	return c.Event.Approval
}

// Subject is what lets an operator find an attempt in the API's own records.
type Subject struct {
	Tool, User, Account string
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
	// Behind: the same action is in flight under another key, in a process that may have died.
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
	// Paused: an operator has stopped the tool's writes.
	Paused
	// Withdrawn: the stored approval has been denied or voided, or has expired.
	Withdrawn
	// Overtaken: another approval has attempted the action since this one was given.
	Overtaken
)

// NewID returns a random id. Ids sort by time, so an index of them grows at one end.
func NewID() string {
	return strconv.FormatInt(time.Now().UnixMilli(), 36) + strings.ToLower(rand.Text()[:16])
}

// IsID reports whether text could be an id that NewID returned.
func IsID(text string) bool {
	return text != "" && len(text) <= 32 && strings.Trim(text, "0123456789abcdefghijklmnopqrstuvwxyz") == ""
}

// Claim decides atomically whether c may run, and returns the attempt that the verdict is about.
//
// Granted with an error means that the reservation may or may not be on disk.
// The caller must not run the call, and should settle it as Refused.
func (l *Ledger) Claim(ctx context.Context, c Claim) (verdict Verdict, about Attempt, err error) {
	id := NewID()
	err = l.write(ctx, func(t *transaction) (err error) {
		rivals, err := t.rivals(c)
		if err != nil {
			return err
		}
		verdict, about = l.judge(t, c, rivals)
		if verdict == KeyConflict { // tied to another call's key, the token could never run
			return nil
		}
		if spent, err := t.bindToken(c); spent || err != nil {
			verdict, about = TokenSpent, Attempt{}
			return err
		}
		if verdict == Done {
			about, err = t.attempt(about.ID)
		}
		if verdict != Granted {
			return err
		}
		next := t.nextAttempt(id, c, rivals)
		if verdict, err = t.admit(c, next); verdict != Granted || err != nil {
			return err
		}
		about = next
		if about.callNumber, err = t.noteCall(c, next); err != nil {
			return err
		}
		return t.reserve(c, about, l.owner)
	})
	return verdict, about, err
}

// admit holds an attempt to the pauses, the caps and its approval.
func (t *transaction) admit(c Claim, next Attempt) (Verdict, error) {
	if c.Pausable {
		if paused, err := t.paused(c.Tool); paused || err != nil {
			return Paused, err
		}
	}
	if over, err := t.overspends(c, next.Repeats); over || err != nil {
		return OverBudget, err
	}
	if !next.Repeats { // a repeat only learns what an earlier attempt did
		if overtaken, err := t.overtaken(c); overtaken || err != nil {
			return Overtaken, err
		}
	}
	if c.Stored {
		if stands, err := t.use(c.Token, next.Repeats); !stands || err != nil {
			return Withdrawn, err
		}
	}
	return Granted, nil
}

func (t *transaction) overtaken(c Claim) (bool, error) {
	if c.Since == 0 {
		return false, nil
	}
	// Open and completed attempts have an index each.
	const others = `SELECT 1 FROM mcp_attempts WHERE action_hash = $1 AND started > $2 AND COALESCE(approval, '') <> $3`
	const query = `SELECT EXISTS (` + others + ` AND state IN ('in_progress', 'unknown')) OR EXISTS (` + others + ` AND state = 'completed')`
	var found bool
	err := t.row(query, []any{c.Action, max(c.Since, t.ago(Retention)), c.approval()}, &found)
	return found, err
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

// rivals lists the attempts under c's key, and the open ones at its call or its action, latest first.
func (t *transaction) rivals(c Claim) (found []Attempt, err error) {
	const query = `SELECT id, state, started, updated, call_hash, owner, upstream_key, TRUE FROM mcp_attempts
			WHERE key_digest = $1 AND COALESCE(key_scope, $2) = $2
		UNION ALL SELECT id, state, started, updated, call_hash, owner, upstream_key, FALSE FROM mcp_attempts
			WHERE call_hash = $3 AND state IN ('in_progress', 'unknown') AND key_digest <> $1
		UNION ALL SELECT id, state, started, updated, call_hash, owner, upstream_key, FALSE FROM mcp_attempts
			WHERE action_hash = $4 AND state IN ('in_progress', 'unknown') AND call_hash <> $3`
	err = t.rows(query, []any{c.Key, c.Scope, c.Call, c.Action}, func(rows *sql.Rows) error {
		var a Attempt
		var state string
		var updated int64
		err := rows.Scan(&a.ID, &state, &a.Started, &updated, &a.call, &a.owner, &a.UpstreamKey, &a.sameKey)
		a.State = t.stateAt(state, updated)
		found = append(found, a)
		return err
	})
	slices.SortFunc(found, latestFirst)
	return found, err
}

// remembered reports whether the API still knows the key of an attempt, and so would not run it again.
func (t *transaction) remembered(c Claim, a Attempt) bool {
	return c.ReplayWindow > 0 && a.Started > t.ago(c.ReplayWindow)
}

// nextAttempt is the attempt that a granted claim starts.
func (t *transaction) nextAttempt(id string, c Claim, rivals []Attempt) Attempt {
	next := Attempt{ID: id, State: Reserved, Started: max(t.now, c.Seen+1)}
	lastRefusal, forgotten := "", false
	for _, rival := range rivals {
		next.Started = max(next.Started, rival.Started+1)
		switch {
		case !rival.sameKey:
		case rival.State == Refused:
			lastRefusal = cmp.Or(lastRefusal, rival.ID)
		default: // unknown: under the same key, the API may yet recognise it
			next.UpstreamKey = cmp.Or(next.UpstreamKey, rival.UpstreamKey)
			next.Repeats = next.Repeats || t.remembered(c, rival)
			forgotten = forgotten || !t.remembered(c, rival)
		}
	}
	next.UpstreamKey = cmp.Or(next.UpstreamKey, upstreamKey(c.Key, lastRefusal))
	next.AfterRefusal = lastRefusal != ""
	// Attempts that the API runs once between them count once toward a cap. One that it may run afresh stands apart.
	next.replays = c.ReplayWindow > 0 && (next.Repeats || !forgotten)
	next.window = c.ReplayWindow
	next.key, next.tool, next.spends = c.Key, c.Tool, c.Spend != nil
	return next
}

// upstreamKey has the shape of a random UUID, which APIs commonly ask for. It is
// new after each refusal, because many APIs would replay the refusal.
func upstreamKey(key, lastRefusal string) string {
	return uuid.NewHash(sha256.New(), uuid.Nil, []byte(key+lastRefusal), 4).String()
}

func (l *Ledger) judge(t *transaction, c Claim, rivals []Attempt) (Verdict, Attempt) {
	unseen := func(a Attempt) bool { return a.Started > c.Seen }
	rules := []struct {
		verdict Verdict
		sameKey bool
		applies func(Attempt) bool
	}{
		{KeyConflict, true, func(a Attempt) bool { return a.call != c.Call }},
		{Done, true, func(a Attempt) bool { return a.State == Completed }},
		{Running, true, func(a Attempt) bool { return a.State == Reserved }},
		{Doubtful, true, func(a Attempt) bool { return c.Expired || unseen(a) && !t.remembered(c, a) }},
		{Doubtful, false, func(a Attempt) bool { return c.Token != "" && a.State == Unknown && unseen(a) }},
		{Behind, false, func(a Attempt) bool {
			return c.Token != "" && a.State == Reserved && a.owner != l.owner && unseen(a) && (c.Waited == 0 || a.Started <= c.Waited)
		}},
	}
	for _, rule := range rules {
		for _, a := range rivals {
			if a.State != Refused && rule.sameKey == a.sameKey && rule.applies(a) {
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
	var budget, pool any
	if c.Spend != nil {
		spend, budget, pool = *c.Spend, c.Spend.Budget, c.Spend.Pool
	}
	_, err := t.exec(`INSERT INTO mcp_attempts
		(id, key_digest, key_scope, call_hash, action_hash, owner, state, started, updated, replays, tool, user_id, account, upstream_key, budget_hash, currency, amount, pool, pool_groups,
			call_number, outcome_owed, approval)
		VALUES ($1, $2, $3, $4, NULLIF($5, ''), $6, 'in_progress', $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21)`,
		a.ID, c.Key, c.Scope, c.Call, c.Action, owner, a.Started, t.now, a.replays,
		c.Tool, []byte(c.User), []byte(c.Account), a.UpstreamKey, budget, []byte(spend.Currency), spend.Amount, pool, strings.Join(spend.Groups, "\n"),
		a.callNumber, a.callNumber != 0, c.approval())
	if err != nil || !a.spends {
		return err
	}
	return t.recharge(a.key)
}

// noteCall returns the number of the call's event, or 0 if it has none.
func (t *transaction) noteCall(c Claim, a Attempt) (number int64, err error) {
	if c.Event == nil {
		return 0, nil
	}
	event := *c.Event
	event.Kind, event.Attempt, event.UpstreamKey = record.Call, a.ID, a.UpstreamKey
	if event.Decision.At.IsZero() {
		event.Decision.At = t.time()
	}
	if err := t.note(event); err != nil {
		return 0, err
	}
	return t.head.Last.Number, nil
}
