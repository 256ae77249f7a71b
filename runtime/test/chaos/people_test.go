//go:build unix && interop

package chaos

import (
	"context"
	"database/sql"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/gate/desk"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

var approver = desk.Person{Person: record.Person{ID: "approver"}, Operator: true, How: record.ByLink}

// people decide requests and pause writes, while clients are confirming.
type people struct {
	desk desk.Desk
	// db is for bringing a request's end forward, which is otherwise a day away.
	db      *sql.DB
	working sync.WaitGroup
	// asked has the ids of the requests, and payments the numbers, that have been seen.
	asked, payments sync.Map
	// denied has the ids of the requests whose denial was acknowledged, and expires the ends that were brought forward.
	denied, expires sync.Map
}

func (r *run) hirePeople() {
	db, err := r.store.driver.Open(r.store.location)
	must(r.t, err)
	r.people = &people{desk: desk.Desk{Ledger: r.store.open()}, db: db}
	r.t.Cleanup(func() { must(r.t, errors.Join(db.Close(), r.people.desk.Ledger.Close())) })
}

// decide gives each request one fate. Of a payment that is wanted, only the first request can come to harm.
func (p *people) decide(ctx context.Context, n int, id string) {
	if _, seen := p.asked.LoadOrStore(id, true); seen {
		return
	}
	_, askedBefore := p.payments.LoadOrStore(n, true)
	dice := rand.New(rand.NewPCG(*seed, uint64(n)))
	// A waiting confirmation looks every 100 ms, so a step within that time races with it.
	soon := func() time.Duration { return time.Duration(dice.IntN(120)) * time.Millisecond }
	approve := func() { persevere(ctx, func() error { return p.desk.Approve(ctx, approver, id, "") }) }
	deny := func() {
		if persevere(ctx, func() error { return p.desk.Deny(ctx, approver, id, "no") }) {
			p.denied.Store(id, true)
		}
	}
	expire := func() {
		persevere(ctx, func() error {
			end := time.Now().Add(50 * time.Millisecond)
			_, err := p.db.ExecContext(ctx, `UPDATE mcp_approvals SET expires = $1 WHERE id = $2`, end.UnixMicro(), id)
			if err == nil {
				// A call that took the lock before this write did is in time.
				p.expires.Store(id, time.UnixMicro(max(end.UnixMicro(), time.Now().UnixMicro())))
			}
			return err
		})
	}
	steps := []func(){approve}
	switch roll := dice.IntN(20); {
	case !isWanted(n) && roll < 10:
		steps = []func(){deny}
	case !isWanted(n):
		steps = []func(){expire}
	case askedBefore:
	case roll < 2:
		steps = []func(){approve, deny}
	case roll < 4:
		steps = []func(){approve, expire}
	case roll < 5:
		steps = []func(){approve, approve}
	}
	for _, step := range steps {
		delay := soon()
		p.working.Go(func() {
			time.Sleep(delay)
			step()
		})
	}
}

// persevere tries until the store answers, and reports whether the answer was yes.
func persevere(ctx context.Context, try func() error) bool {
	for ctx.Err() == nil {
		if err := try(); err == nil || errors.Is(err, ledger.ErrDecided) {
			return err == nil
		}
		time.Sleep(50 * time.Millisecond)
	}
	return false
}

// pauseNowAndThen pauses all writes, or one tool's, until done is closed.
func (p *people) pauseNowAndThen(ctx context.Context, done <-chan struct{}) {
	l, by := p.desk.Ledger, record.Decision{By: approver.Person, How: record.ByTerminal}
	for i := 0; ; i++ {
		select {
		case <-done:
			return
		case <-time.After(1500 * time.Millisecond):
		}
		tool := []string{"", "create_payment", "capture_payment"}[i%3]
		for _, change := range []func(context.Context, string, record.Decision) (bool, error){l.Pause, l.Resume} {
			persevere(ctx, func() error {
				_, err := change(ctx, tool, by)
				return err
			})
			time.Sleep(100 * time.Millisecond)
		}
	}
}
