package gate

import (
	"context"
	"slices"
	"time"

	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

// pauseDelay is how long a replica may go on writing after a pause. A call under the ledger stops at once.
const pauseDelay = 500 * time.Millisecond

// pauses are those that the ledger had at one time.
type pauses struct {
	all  []ledger.Pause
	read time.Time
}

// CheckPause refuses a write that an operator has paused. A server without a ledger has no pauses.
func (g *Gate) CheckPause(ctx context.Context, tool string) error {
	if g.Ledger == nil {
		return nil
	}
	known := g.pauses.Load()
	if known == nil || time.Since(known.read) > pauseDelay {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		known = &pauses{read: time.Now()}
		var err error
		if known.all, err = g.Ledger.Pauses(ctx); err != nil {
			return Unavailable(err)
		}
		g.pauses.Store(known)
	}
	if slices.ContainsFunc(known.all, func(p ledger.Pause) bool { return p.Tool == "" || p.Tool == tool }) {
		return paused()
	}
	return nil
}

func paused() error {
	e := fault.New(fault.Paused, "an operator has paused this tool's writes")
	e.Retryable = true
	return e.Then("Nothing was sent. Tell the user, and do not look for another way. Once writes are resumed, repeat this call unchanged.")
}
