package gate

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

const (
	heartbeat = ledger.Lease / 4
	// settleWait is how long an answer is held back for the ledger to record it.
	settleWait = 2 * time.Second
	// settleLife is how long an outcome is kept in memory for a ledger that is down.
	settleLife = time.Hour
)

// hold keeps the reservation alive while execute runs, then settles it.
func (g *Gate) hold(ctx context.Context, claim ledger.Claim, attempt ledger.Attempt, execute Execute) error {
	running, stop := context.WithCancel(ctx)
	defer stop()
	renewal := time.AfterFunc(heartbeat, func() {
		for running.Err() == nil {
			_ = g.Ledger.Renew(ctx, attempt.ID) // a lapse only makes others report the outcome as unknown
			select {
			case <-running.Done():
			case <-time.After(heartbeat):
			}
		}
	})
	defer renewal.Stop()

	state := ledger.Completed
	receipt, failure := execute(attempt)
	record := receipt.Replay
	attempt.ResultID = receipt.ResultID
	if failure != nil {
		state = ledger.Refused
		cause := fault.From(failure)
		attempt.Detail = detailOf(cause)
		if cause.Code == fault.OutcomeUnknown {
			state = ledger.Unknown
			g.Log.Warn("the outcome of a call is unknown", "tool", claim.Tool, "attempt", attempt.ID)
		} else if attempt.Repeats {
			failure = stillUnknown(*cause)
		}
		record, _ = json.Marshal(fault.From(failure)) // without it, waiters ask the ledger afresh
	}
	if err := g.settle(ctx, attempt, state, record, settleWait); err != nil {
		// The caller still gets the truth. Meanwhile the reservation lapses, so nothing runs again unasked.
		g.Log.Error("the ledger has not recorded an outcome", "tool", claim.Tool, "attempt", attempt.ID, "outcome", state, "error", err)
		go g.persist(ctx, attempt, state, record)
	}
	return failure
}

// detailOf leaves out the API's words, which the record would keep far longer than the ledger does.
func detailOf(failure *fault.Error) string {
	if failure.Status == 0 {
		return string(failure.Code)
	}
	return fmt.Sprintf("%s, status %d", failure.Code, failure.Status)
}

// persist records an outcome once the ledger is back.
func (g *Gate) persist(ctx context.Context, attempt ledger.Attempt, state ledger.State, record []byte) {
	if g.settle(ctx, attempt, state, record, settleLife) == nil {
		g.Log.Info("the ledger recorded an outcome late", "attempt", attempt.ID, "outcome", state)
	}
}

func (g *Gate) settle(ctx context.Context, attempt ledger.Attempt, state ledger.State, record []byte, within time.Duration) error {
	deadline := time.Now().Add(within)
	for pause := 50 * time.Millisecond; ; pause = min(2*pause, time.Second) {
		err := g.Ledger.Settle(ctx, attempt, state, record)
		if err == nil || errors.Is(err, ledger.ErrClosed) || time.Until(deadline) < pause {
			return err
		}
		time.Sleep(pause)
	}
}
