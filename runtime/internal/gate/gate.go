// Package gate is the gate in front of consequential calls: one approval
// causes at most one execution, and the outcome is reported truthfully.
package gate

import (
	"cmp"
	"context"
	"errors"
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
	// Earlier lists attempts at the same action, which the user must be shown.
	Earlier []ledger.Attempt
	// Seen is the start of the latest of those whose outcome is open, or of one that an inner call showed.
	Seen int64
}

// Grant is an approval that has been verified. A call that needs none has the zero Grant.
type Grant struct {
	ID string
	// Seen is that of the Ticket. An open attempt that started later was not shown, and stops the call.
	Seen int64
	// An Expired grant can learn an outcome, but not start an attempt.
	Expired bool
}

// Prepare issues a token for exactly this call, whose inner calls have shown attempts up to seen. It stores nothing.
func (g *Gate) Prepare(ctx context.Context, c *Call, seen int64) (Ticket, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	secret, err := g.secret(ctx)
	if err != nil {
		return Ticket{}, err
	}
	ticket, claim := Ticket{Expires: time.Now().Add(TokenLife), Seen: seen}, c.claim("")
	if ticket.Earlier, err = g.Ledger.Earlier(ctx, claim); err != nil {
		return Ticket{}, unavailable(err)
	}
	if over, err := g.Ledger.Overspends(ctx, claim); err != nil {
		return Ticket{}, unavailable(err)
	} else if over {
		return Ticket{}, overBudget(c.Spend)
	}
	for _, a := range ticket.Earlier {
		if a.State != ledger.Completed {
			ticket.Seen = max(ticket.Seen, a.Started)
		}
	}
	bound := c.claims()
	bound.ID, bound.Expires, bound.Seen = ledger.NewID(), ticket.Expires.UnixMilli(), ticket.Seen
	ticket.Token, err = sign(secret, bound, c)
	return ticket, err
}

// Verify returns the grant of a token that Prepare issued for this same call.
func (g *Gate) Verify(ctx context.Context, c *Call, token string) (Grant, error) {
	secret, err := g.secret(ctx)
	if err != nil {
		return Grant{}, err
	}
	got, err := verify(secret, token, c)
	return Grant{ID: got.ID, Seen: got.Seen, Expired: time.Now().UnixMilli() > got.Expires}, err
}

func (g *Gate) secret(ctx context.Context) ([]byte, error) {
	if g.Ledger == nil {
		return nil, unavailable(errNoLedger)
	}
	secret, err := g.Ledger.Secret(ctx, "confirmation")
	if err != nil {
		return nil, unavailable(err)
	}
	return secret, nil
}

var errNoLedger = errors.New("there is no ledger at start-up, or for a backend check")

// Execute performs a call under the key that the API is to see, and returns what
// the ledger should keep of its result. Its error must be a *fault.Error.
type Execute func(upstreamKey string) (record []byte, err error)

// Run calls execute unless this key, or this grant, has been used. If the key
// has completed, it returns the record of that run instead.
func (g *Gate) Run(ctx context.Context, c *Call, grant Grant, key string, execute Execute) (replay []byte, err error) {
	if g.Ledger == nil {
		return nil, unavailable(errNoLedger)
	}
	claim := c.claim(key)
	claim.Token, claim.Seen, claim.Expired = grant.ID, grant.Seen, grant.Expired
	return g.run(ctx, claim, execute)
}

// Recall returns what became of this key: a record, an error, or neither if it is free. It starts nothing.
func (g *Gate) Recall(ctx context.Context, c *Call, key string) ([]byte, error) {
	replay, err := g.Run(ctx, c, Grant{Expired: true}, key, nil)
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
