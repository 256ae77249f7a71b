// Package confirm is the gate in front of consequential calls: one approval
// causes at most one execution, and the outcome is reported truthfully.
package confirm

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

const (
	// TokenLife is how long a preview can be confirmed.
	TokenLife = 5 * time.Minute
	// patience is how long a confirm waits for one ahead of it. It outlasts a dead owner's lease.
	patience = 10 * time.Second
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
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	secret, err := g.Ledger.Secret(ctx, "confirmation")
	if err != nil {
		return Ticket{}, unavailable(err)
	}
	ticket, bound := Ticket{Expires: time.Now().Add(TokenLife)}, c.claims()
	claim := c.claim("", bound.ArgsHash)
	if ticket.Earlier, err = g.Ledger.Earlier(ctx, claim.Call); err != nil {
		return Ticket{}, unavailable(err)
	}
	if over, err := g.Ledger.Overspends(ctx, claim); err != nil {
		return Ticket{}, unavailable(err)
	} else if over {
		return Ticket{}, overBudget(c.Spend)
	}
	bound.ID, bound.Expires = ledger.NewID(), ticket.Expires.UnixMilli()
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

// Recall returns what became of this key: a record, an error, or neither if it is free. It starts nothing.
func (g *Gate) Recall(ctx context.Context, c *Call, key string) ([]byte, error) {
	claim := c.claim(key, hash(c.Arguments))
	claim.Expired = true
	replay, err := g.run(ctx, claim, nil)
	if fault.From(err).Code == fault.ConfirmationInvalid {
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
			if verdict == ledger.Granted {
				// The commit may have gone through unacknowledged, and would then read as unknown.
				go g.persist(context.WithoutCancel(ctx), attempt, ledger.Refused, nil)
			}
			return nil, unavailable(err)
		}
		switch verdict {
		case ledger.Granted:
			return nil, g.hold(context.WithoutCancel(ctx), claim, attempt, execute)
		case ledger.Done:
			return attempt.Result, nil
		case ledger.Behind:
			claim.Waited = cmp.Or(claim.Waited, attempt.Started)
			if _, err = g.await(ctx, attempt); err != nil {
				return nil, err
			}
		case ledger.Running:
			if attempt, err = g.await(ctx, attempt); err != nil {
				return nil, err
			}
			// Those who waited share the failure, rather than each trying in turn.
			if failure := new(fault.Error); attempt.State != ledger.Completed && json.Unmarshal(attempt.Result, failure) == nil {
				return nil, failure
			}
		default:
			return nil, refusal(verdict, claim, attempt)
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

func (g *Gate) await(ctx context.Context, attempt ledger.Attempt) (_ ledger.Attempt, err error) {
	for pause := 2 * time.Millisecond; attempt.State == ledger.Reserved; pause = min(2*pause, 100*time.Millisecond) {
		time.Sleep(pause)
		attempt, err = g.Ledger.Attempt(ctx, attempt.ID)
		if ctx.Err() != nil {
			return attempt, stillRunning()
		}
		if err != nil {
			return attempt, unavailable(err)
		}
	}
	return attempt, nil
}
