package ledger

import (
	"context"
	"crypto/rand"
	"slices"
)

// Claim asks for the right to run a call once.
type Claim struct {
	Tool string
	// Key and Call are hashes of the idempotency key and of the arguments, each with its scope.
	Key, Call string
	// Token identifies the approval. It is empty for a call that needs none.
	Token string
	// Seen is the start of the latest open attempt that the approved preview showed.
	Seen int64
	// Expired claims can learn an outcome but not start an attempt.
	Expired bool
	// Replays is set when the API itself runs one key at most once.
	Replays bool
	// Spend is nil for a call without a limit.
	Spend *Spend
}

// Verdict is the answer to a Claim.
type Verdict int

// The verdicts.
const (
	// Granted: the attempt is reserved, on disk, and the caller must settle it.
	Granted Verdict = iota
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

// Claim decides atomically whether c may run, and returns the attempt that the verdict is about.
func (l *Ledger) Claim(ctx context.Context, c Claim) (verdict Verdict, about Attempt, err error) {
	err = l.write(ctx, func(t *transaction) error {
		if spent, err := t.bindToken(c); spent || err != nil {
			verdict = TokenSpent
			return err
		}
		sameKey, err := t.attempts(`key_hash = $1 AND state <> 'refused'`, c.Key)
		if err != nil {
			return err
		}
		sameCall, err := t.unsettled(c.Call)
		if err != nil {
			return err
		}
		if verdict, about = l.judge(c, sameKey, sameCall); verdict != Granted {
			return nil
		}
		if over, err := t.overspends(c); over || err != nil {
			verdict = OverBudget
			return err
		}
		about = Attempt{ID: rand.Text(), Started: max(now(), c.Seen+1)}
		for _, earlier := range sameCall {
			about.Started = max(about.Started, earlier.Started+1)
		}
		var budget, currency, amount *string
		if s := c.Spend; s != nil {
			budget, currency, amount = &s.Budget, &s.Currency, &s.Amount
		}
		return t.exec(`INSERT INTO attempts (id, key_hash, call_hash, tool, owner, state, started, updated, budget, currency, amount)
			VALUES ($1, $2, $3, $4, $5, 'in_progress', $6, $7, $8, $9, $10)`,
			about.ID, c.Key, c.Call, c.Tool, l.owner, about.Started, now(), budget, currency, amount)
	})
	return verdict, about, err
}

// bindToken ties a token to the first key that it is used with.
func (t *transaction) bindToken(c Claim) (spent bool, err error) {
	if c.Token == "" {
		return false, nil
	}
	var key string
	err = t.row(`INSERT INTO tokens VALUES ($1, $2, $3) ON CONFLICT (id) DO UPDATE SET expires = tokens.expires RETURNING key_hash`,
		[]any{c.Token, c.Key, now() + Retention.Microseconds()}, &key)
	return key != c.Key, err
}

func (l *Ledger) judge(c Claim, sameKey, sameCall []Attempt) (Verdict, Attempt) {
	unseen := func(a Attempt) bool { return a.Started > c.Seen }
	rules := []struct {
		verdict Verdict
		among   []Attempt
		applies func(Attempt) bool
	}{
		{KeyConflict, sameKey, func(a Attempt) bool { return a.call != c.Call }},
		{Done, sameKey, func(a Attempt) bool { return a.State == Completed }},
		{Running, sameKey, func(a Attempt) bool { return a.State == Reserved }},
		{Doubtful, sameKey, func(a Attempt) bool { return c.Expired || unseen(a) && !c.Replays }},
		{Doubtful, sameCall, func(a Attempt) bool {
			return c.Token != "" && a.key != c.Key && a.State == Unknown && unseen(a)
		}},
		{Behind, sameCall, func(a Attempt) bool {
			return c.Token != "" && a.State == Reserved && a.owner != l.owner && unseen(a)
		}},
	}
	for _, rule := range rules {
		if i := slices.IndexFunc(rule.among, rule.applies); i >= 0 {
			return rule.verdict, rule.among[i]
		}
	}
	if c.Expired {
		return TokenExpired, Attempt{}
	}
	return Granted, Attempt{}
}
