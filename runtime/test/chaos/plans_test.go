//go:build unix && interop

package chaos

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/internal/test/rig"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/code/plan"
)

const (
	planSteps = 8
	planners  = 8
	// Of this many plans, one is denied and one is never decided.
	unapprovedPlans = 10
	// planFaultEvery is in requests that the bank has had, so that faults fall within plans.
	planFaultEvery = 30
	leftOutStep    = 3
)

func TestChaosOfPlans(t *testing.T) {
	for name, start := range map[string]func(*testing.T) store{"SQLite": onSQLite, "PostgreSQL": onPostgreSQL} {
		t.Run(name, func(t *testing.T) {
			r := newRunOn(t, *payments/2, start(t), rig.ByLink, "PAY_MCP_SERVER_TOOLSET=code")
			r.hirePeople()
			told := r.playPlans()
			r.verifyRecord()
			r.auditRecord(r.people.desk.Ledger)
			// A server that stopped every plan at its first step would pass all the rest.
			if t.Logf("the steps: %v", told); told[plan.Done] < len(r.outcomes)/5 || told[plan.LeftOut] == 0 {
				t.Error("too few steps were done, or none was left out")
			}
			for problem, cases := range r.problems {
				t.Errorf("%s, %d times; the first is %s", problem, len(cases), cases[0])
			}
		})
	}
}

// playPlans runs the payments in plans, breaks things meanwhile, and holds each step's last report to the bank's books.
func (r *run) playPlans() map[plan.State]int {
	var wg sync.WaitGroup
	defer wg.Wait()
	ctx, abort := context.WithCancel(r.t.Context())
	defer abort()
	r.abort = abort
	states := make([]plan.State, len(r.outcomes)/planSteps*planSteps)
	var next, finished atomic.Int64
	for range planners {
		wg.Go(func() {
			defer finished.Add(1)
			for p := int(next.Add(1) - 1); p < len(states)/planSteps && ctx.Err() == nil; p = int(next.Add(1) - 1) {
				copy(states[p*planSteps:], r.runPlan(ctx, p))
			}
		})
	}
	faults, dice := 0, rand.New(rand.NewPCG(*seed, 0))
	for ; finished.Load() < planners; time.Sleep(time.Millisecond) {
		if r.bank.requests() < (faults+1)*planFaultEvery {
			continue
		}
		faults++
		if faults%5 == 3 {
			r.store.crash(r)
		} else {
			r.restart(r.replicas[dice.IntN(replicas)])
		}
	}
	if r.t.Logf("seed %d, %d kills and crashes, %d retries", *seed, faults, r.retries.Load()); ctx.Err() != nil || faults == 0 {
		r.t.Error("a client got no answer for two minutes, or nothing was broken")
	}
	told := map[plan.State]int{}
	for n, state := range states {
		told[cmp.Or(state, "unapproved")]++
		switch a := r.bank.account(n); {
		case a.paid > 1:
			r.fail(paidTwice, n, a)
		case (state == "" || state == plan.LeftOut) && a.requests > 0:
			r.fail(notApproved, n, a)
		case state != plan.Unknown && (state == plan.Done) != (a.paid == 1):
			r.fail("the report disagrees with the bank", n, state)
		}
	}
	return told
}

func (b *bank) requests() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.seen["HTTP/1.1"] + b.seen["HTTP/2.0"]
}

// runPlan returns what a client was told last of plan p's steps, or nothing if the plan was not approved.
func (r *run) runPlan(ctx context.Context, p int) []plan.State {
	dice, first := rand.New(rand.NewPCG(*seed, uint64(p)<<32)), p*planSteps
	var script strings.Builder
	for n := first; n < first+planSteps; n++ {
		fmt.Fprintf(&script, "plan.%s(%s);", order(n).Tool, order(n).Arguments)
	}
	preview := r.insist(ctx, dice.Uint64(), rig.Call{Tool: catalog.CodeTool, Arguments: fmt.Sprintf(`{"code":%q}`, script.String())})
	if preview.Approval == "" {
		r.fail("a script made no plan", first, preview.Text)
		return nil
	}
	running := rig.Call{Tool: catalog.PlanTool, Arguments: "{}"}.Confirmed(preview.Token, keyOf(first))
	if p%unapprovedPlans < 2 {
		r.runUnapproved(ctx, p, preview.Approval, running)
		return nil
	}
	var leaveOut []int
	if p%3 == 0 {
		leaveOut = []int{leftOutStep}
	}
	persevere(ctx, func() error { return r.people.desk.Approve(ctx, approver, preview.Approval, "", leaveOut...) })

	// The plan is run from two replicas at once, and then again for as long as that gets it further.
	var wg sync.WaitGroup
	for range 2 {
		own := dice.Uint64()
		wg.Go(func() { r.report(ctx, own, first, running) })
	}
	wg.Wait()
	var last []plan.State
	for {
		states := r.report(ctx, dice.Uint64(), first, running)
		if states != nil && (states[leftOutStep-1] == plan.LeftOut) != (leaveOut != nil) {
			r.fail("the report disagrees with the decision", first, states)
		}
		if slices.Equal(states, last) {
			return states
		}
		last = states
	}
}

func (r *run) runUnapproved(ctx context.Context, p int, id string, running rig.Call) {
	if p%unapprovedPlans == 0 {
		waiting, stop := context.WithTimeout(ctx, 300*time.Millisecond)
		defer stop()
		if answer, err := r.replicas[p%replicas].Call(waiting, running); err == nil && answer.Error == nil {
			r.fail("a plan ran before its decision", p*planSteps, answer.Text)
		}
		return
	}
	persevere(ctx, func() error { return r.people.desk.Deny(ctx, approver, id, "no") })
	if answer := r.insist(ctx, uint64(p), running); answer.Code() != fault.Declined {
		r.fail("a plan that was denied was not refused", p*planSteps, answer.Text)
	}
}

// report runs a plan once more. Whatever it calls done must be so already.
func (r *run) report(ctx context.Context, ownSeed uint64, first int, running rig.Call) (states []plan.State) {
	answer := r.insist(ctx, ownSeed, running)
	var report plan.Report
	if err := json.Unmarshal([]byte(answer.Text), &report); err != nil || len(report.Steps) != planSteps {
		r.fail("an approved plan gave no report", first, answer.Text)
		return nil
	}
	for i, step := range report.Steps {
		if n := first + i; step.State == plan.Done && (r.isWrongReceipt(n, step.ID) || r.bank.account(n).paid == 0) {
			r.fail("a success was not true", n, step)
		}
		states = append(states, step.State)
	}
	return states
}
