// Package gate is the gate in front of consequential calls: one approval
// causes at most one execution, and the outcome is reported truthfully.
package gate

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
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

	pauses atomic.Pointer[pauses]
}

// History is what the ledger knows of an action before it is approved.
type History struct {
	// Earlier lists attempts at the same action, which the user must be shown.
	Earlier []ledger.Attempt
	// Seen is the start of the latest of those whose outcome is open.
	Seen int64
	// Latest is the start of the latest of them all, or is Never.
	Latest int64
	// Call and Action are the hashes that the ledger knows it by.
	Call, Action string
}

// Never is a time before any attempt.
const Never = 1

// Grant is an approval. A call that needs none has the zero Grant.
type Grant struct {
	ID  string
	Via record.How
	// Seen is that of the History that was shown. An open attempt that started later stops the call.
	Seen int64
	// Since, unless it is 0, is the time up to which the grant knows of the action. Another approval's later attempt stops the call.
	Since int64
	// Shown is a hash of the context that a person was shown, if they were shown any.
	Shown string
	// Once it Expires, a grant can learn an outcome, but not start an attempt.
	Expires time.Time
}

// Prepare holds a call to its daily caps, and returns its history. It stores nothing.
func (g *Gate) Prepare(ctx context.Context, c *Call) (h History, err error) {
	if g.Ledger == nil {
		return h, Unavailable(errNoLedger)
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	claim := c.claim("")
	h.Call, h.Action, h.Latest = claim.Call, claim.Action, Never
	if h.Earlier, err = g.Ledger.Earlier(ctx, claim); err != nil {
		return h, Unavailable(err)
	}
	if over, err := g.Ledger.Overspends(ctx, claim); err != nil {
		return h, Unavailable(err)
	} else if over {
		return h, overBudget(c.Spend)
	}
	for _, a := range h.Earlier {
		h.Latest = max(h.Latest, a.Started)
		if a.State != ledger.Completed {
			h.Seen = max(h.Seen, a.Started)
		}
	}
	return h, nil
}

// Sign returns a token that stands for the grant, for exactly this call.
func (g *Gate) Sign(ctx context.Context, c *Call, grant Grant) (string, error) {
	secret, err := g.secret(ctx)
	if err != nil {
		return "", err
	}
	bound := c.claims()
	bound.ID, bound.Via, bound.Expires = grant.ID, grant.Via, grant.Expires.UnixMilli()
	bound.Seen, bound.Since, bound.Shown = grant.Seen, grant.Since, grant.Shown
	return sign(secret, bound, c)
}

// Verify returns the grant of a token that Sign issued for this same call and way of approval.
func (g *Gate) Verify(ctx context.Context, c *Call, token string, via record.How) (Grant, error) {
	secret, err := g.secret(ctx)
	if err != nil {
		return Grant{}, err
	}
	got, err := verify(secret, token, c)
	if err == nil && got.Via != via {
		err = Invalid("the confirmation token is not of the kind that this call needs")
	}
	return Grant{ID: got.ID, Via: got.Via, Seen: got.Seen, Since: got.Since, Shown: got.Shown, Expires: time.UnixMilli(got.Expires)}, err
}

func (g *Gate) secret(ctx context.Context) ([]byte, error) {
	if g.Ledger == nil {
		return nil, Unavailable(errNoLedger)
	}
	secret, err := g.Ledger.Secret(ctx, "confirmation")
	if err != nil {
		return nil, Unavailable(err)
	}
	return secret, nil
}

var errNoLedger = errors.New("there is no ledger at start-up, or for a backend check")

// Execute performs an attempt, under its UpstreamKey. Its error must be a *fault.Error.
type Execute func(ledger.Attempt) (Receipt, error)

// Receipt is what the ledger keeps of a result.
type Receipt struct {
	// Replay is what a repeat of the call gets.
	Replay []byte
	// ResultID goes to the record. It may be empty.
	ResultID string
}

// Permit lets a call run once.
type Permit struct {
	Call  *Call
	Grant Grant
	Key   string
	// Event is what the record says of the call. It is nil for one that is not consequential.
	Event *record.Event
}

// Run calls execute unless this key, or this grant, has been used. If the key
// has completed, it returns the record of that run instead.
func (g *Gate) Run(ctx context.Context, p Permit, execute Execute) (replay []byte, err error) {
	if g.Ledger == nil {
		return nil, Unavailable(errNoLedger)
	}
	claim, grant := p.Call.claim(p.Key), p.Grant
	claim.Token, claim.Stored, claim.Event = grant.ID, grant.Via == record.ByLink, p.Event
	claim.Seen, claim.Since = grant.Seen, grant.Since
	claim.Expired = !grant.Expires.IsZero() && time.Now().After(grant.Expires)
	return g.run(ctx, claim, execute)
}

// Recall returns what became of this key: a record, an error, or neither if it is free. It starts nothing.
func (g *Gate) Recall(ctx context.Context, c *Call, key string) ([]byte, error) {
	replay, err := g.Run(ctx, Permit{Call: c, Grant: Grant{Expires: time.Unix(0, 0)}, Key: key}, nil)
	if fault.From(err).Code == fault.ConfirmationInvalid {
		return nil, nil
	}
	return replay, err
}

func (g *Gate) run(caller context.Context, claim ledger.Claim, execute Execute) (replay []byte, err error) {
	ctx, cancel := context.WithTimeout(caller, patience)
	defer cancel()
	for {
		verdict, attempt, err := g.Ledger.Claim(ctx, claim)
		if err != nil {
			if verdict == ledger.Granted {
				// The commit may have gone through unacknowledged, and would then read as unknown.
				go g.persist(context.WithoutCancel(ctx), attempt, ledger.Refused, nil)
			}
			return nil, Unavailable(err)
		}
		switch verdict {
		case ledger.Granted:
			// This may be a delayed copy of the refused call, whose caller believes that nothing happened.
			if attempt.AfterRefusal && caller.Err() != nil {
				execute = abandoned
			}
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
		case ledger.Withdrawn:
			// A denial at the last moment is still a denial, and must not send the model for a new preview.
			if request, err := g.Ledger.Approval(ctx, claim.Token); err == nil && request.State == ledger.Denied {
				return nil, Declined(request.Decision.Note)
			}
			return nil, refusal(verdict, claim, attempt)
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
			return attempt, Unavailable(err)
		}
	}
	return attempt, nil
}

// Under returns the latest attempt under a key, unless it was refused. Its State is empty if there is none.
func (g *Gate) Under(ctx context.Context, c *Call, key string) (ledger.Attempt, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return g.Ledger.Under(ctx, c.claim(key))
}
