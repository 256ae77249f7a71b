// Package confirm is the gate in front of consequential calls: one approval
// causes at most one execution, and the outcome is reported truthfully.
package confirm

import (
	"context"
	"crypto/rand"
	"log/slog"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/ledger"
)

const (
	// TokenLife is how long a preview can be confirmed.
	TokenLife = 5 * time.Minute
	// patience is how long a confirm waits for one ahead of it. It outlasts a dead owner's lease.
	patience = 10 * time.Second
	// settleTries rides out a short outage of the ledger.
	settleTries = 4
)

// Gate issues confirmation tokens and runs calls under the ledger.
type Gate struct {
	Ledger *ledger.Ledger
	Log    *slog.Logger
}

// Ticket is the server's half of an approval.
type Ticket struct {
	Token   string
	Expires time.Time
	// Earlier lists attempts at the same call, which the user must be shown.
	Earlier []ledger.Attempt
}

// Prepare issues a token for exactly this call. It stores nothing.
func (g *Gate) Prepare(ctx context.Context, c *Call) (Ticket, error) {
	secret, err := g.Ledger.Secret(ctx, "confirmation")
	if err != nil {
		return Ticket{}, unavailable(err)
	}
	ticket, bound := Ticket{Expires: time.Now().Add(TokenLife)}, c.claims()
	if ticket.Earlier, err = g.Ledger.Earlier(ctx, c.identity(bound.ArgsHash)); err != nil {
		return Ticket{}, unavailable(err)
	}
	if over, err := g.Ledger.Overspends(ctx, c.claim("", bound.ArgsHash)); err != nil {
		return Ticket{}, unavailable(err)
	} else if over {
		return Ticket{}, overBudget(c.Spend)
	}
	bound.ID, bound.Expires = rand.Text(), ticket.Expires.UnixMilli()
	for _, a := range ticket.Earlier {
		if a.State != ledger.Completed {
			bound.Seen = max(bound.Seen, a.Started)
		}
	}
	ticket.Token, err = sign(secret, bound, c)
	return ticket, err
}

// Execute performs a call and returns what the ledger should keep of its result.
// Its error must be a *fault.Error.
type Execute func() (record []byte, err error)

// Run calls execute unless this key, or this approval, has been used. If the
// key has completed, it returns the record of that run instead. The token is
// empty for a call that needs no approval.
func (g *Gate) Run(ctx context.Context, c *Call, token, key string, execute Execute) (replay []byte, err error) {
	claim, err := g.claim(ctx, c, token, key)
	if err != nil {
		return nil, err
	}
	return g.run(ctx, claim, execute)
}

// Recall returns the record of the run that this key has completed, or nil if there is none. It starts nothing.
func (g *Gate) Recall(ctx context.Context, c *Call, key string) ([]byte, error) {
	claim := c.claim(key, hash(c.Arguments))
	claim.Expired = true
	replay, err := g.run(ctx, claim, nil)
	if code := fault.From(err).Code; code == fault.ConfirmationInvalid || code == fault.OutcomeUnknown {
		return nil, nil
	}
	return replay, err
}

func (g *Gate) run(ctx context.Context, claim ledger.Claim, execute Execute) (replay []byte, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for {
		verdict, attempt, err := g.Ledger.Claim(ctx, claim)
		if err != nil {
			return nil, unavailable(err)
		}
		switch verdict {
		case ledger.Granted:
			return nil, g.hold(context.WithoutCancel(ctx), claim, attempt.ID, execute)
		case ledger.Done:
			return attempt.Result, nil
		case ledger.Running, ledger.Behind:
			if attempt, err = g.await(ctx, attempt); err != nil {
				return nil, err
			}
			// Those who waited share the failure, rather than each trying in turn.
			if failure := new(fault.Error); verdict == ledger.Running && attempt.State != ledger.Completed && json.Unmarshal(attempt.Result, failure) == nil {
				return nil, failure
			}
		default:
			return nil, refusal(verdict, claim)
		}
	}
}

func (g *Gate) claim(ctx context.Context, c *Call, token, key string) (ledger.Claim, error) {
	want := c.claims()
	claim := c.claim(key, want.ArgsHash)
	if token == "" {
		return claim, nil
	}
	secret, err := g.Ledger.Secret(ctx, "confirmation")
	if err != nil {
		return claim, unavailable(err)
	}
	got, err := verify(secret, token, c, want)
	claim.Token, claim.Seen, claim.Expired = got.ID, got.Seen, time.Now().UnixMilli() > got.Expires
	return claim, err
}

// hold keeps the reservation alive while execute runs, then settles it.
func (g *Gate) hold(ctx context.Context, claim ledger.Claim, id string, execute Execute) error {
	running, stop := context.WithCancel(ctx)
	defer stop()
	heartbeat := time.AfterFunc(ledger.Lease/4, func() {
		for running.Err() == nil {
			_ = g.Ledger.Renew(ctx, id) // a lapse only makes others report the outcome as unknown
			time.Sleep(ledger.Lease / 4)
		}
	})
	defer heartbeat.Stop()

	state := ledger.Completed
	record, failure := execute()
	if failure != nil {
		state = ledger.Refused
		if fault.From(failure).Code == fault.OutcomeUnknown {
			state = ledger.Unknown
		}
		record, _ = json.Marshal(fault.From(failure)) // without it, waiters ask the ledger afresh
	}
	for try := 1; ; try++ {
		err := g.Ledger.Settle(ctx, claim, id, state, record)
		if err == nil {
			return failure
		}
		if try == settleTries {
			// The caller still gets the truth. The reservation lapses, so nothing runs again unasked.
			g.Log.Error("the ledger did not record an outcome", "tool", claim.Tool, "attempt", id, "outcome", state, "error", err)
			return failure
		}
		time.Sleep(time.Duration(try) * 200 * time.Millisecond)
	}
}

func (g *Gate) await(ctx context.Context, attempt ledger.Attempt) (_ ledger.Attempt, err error) {
	for pause := 2 * time.Millisecond; attempt.State == ledger.Reserved; pause = min(2*pause, 100*time.Millisecond) {
		time.Sleep(pause)
		if attempt, err = g.Ledger.Attempt(ctx, attempt.ID); err != nil {
			busy := fault.New(fault.IdempotencyConflict, "the same call is still running")
			busy.Retryable, busy.RetryAfterSeconds = true, int(patience.Seconds())
			return attempt, busy.Then("Repeat this call unchanged, with the same key, to get its result. Do not use a new key.")
		}
	}
	return attempt, nil
}
