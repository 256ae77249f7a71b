//go:build unix && interop

package chaos

import (
	"slices"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

const (
	brokenRecord = "the record does not verify"
	notApproved  = "it was sent without a standing approval"
	notRecorded  = "it has not exactly one record"
)

// verifyRecord holds the record to every checkpoint that the run has taken, and takes another.
func (r *run) verifyRecord() {
	if r.store.location == "" {
		return
	}
	l := r.store.open()
	defer l.Close()
	chain, err := l.Chain(r.t.Context())
	must(r.t, err)
	if r.trust.Key == "" {
		r.trust.Key = chain.Key
	}
	if _, err := l.Verify(r.t.Context(), r.trust); err != nil {
		r.fail(brokenRecord, 0, err)
	}
	r.trust.Checkpoints = append(r.trust.Checkpoints, chain.Checkpoint)
}

// auditRecord reads the record as an auditor would, and compares it with the bank's books.
func (r *run) auditRecord(l *ledger.Ledger) {
	calls, kinds := map[string][]record.Event{}, map[record.Kind]int{}
	decisions, outcomes, paused := map[string][]record.Kind{}, map[int64][]string{}, map[string]bool{}
	must(r.t, l.Events(r.t.Context(), ledger.Span{}, func(e record.Event) error {
		kinds[e.Kind]++
		switch e.Kind {
		case record.Approved, record.Denied, record.Voided:
			decisions[e.Approval] = append(decisions[e.Approval], e.Kind)
		case record.Paused, record.Resumed:
			paused[e.Tool] = e.Kind == record.Paused
		case record.Outcome:
			if slices.Contains(outcomes[e.Call], e.Outcome) {
				r.fail("an outcome was recorded twice", 0, e)
			}
			outcomes[e.Call] = append(outcomes[e.Call], e.Outcome)
		case record.Call:
			calls[e.UpstreamKey] = append(calls[e.UpstreamKey], e)
			if paused[""] || paused[e.Tool] {
				r.fail("it was sent during a pause", 0, e)
			}
			if r.people != nil && !r.people.allowed(e, decisions[e.Approval]) {
				r.fail(notApproved, 0, e)
			}
		default:
			r.fail("the record has an event that nobody caused", 0, e)
		}
		return nil
	}))
	for n := range r.outcomes {
		r.auditPayment(n, calls)
	}
	r.t.Logf("the record has %v, and agrees with %d checkpoints", kinds, len(r.trust.Checkpoints))
	r.kinds = kinds
}

// allowed is given the decisions on the call's approval that the record has before the call.
func (p *people) allowed(call record.Event, decisions []record.Kind) bool {
	_, denied := p.denied.Load(call.Approval)
	end, ends := p.expires.Load(call.Approval)
	return !denied && (!ends || call.At.Before(end.(time.Time))) && slices.Equal(decisions, []record.Kind{record.Approved}) &&
		call.Decision.By == approver.Person && call.Decision.How == record.ByLink
}

func (r *run) auditPayment(n int, calls map[string][]record.Event) {
	a, standing := r.bank.account(n), 0
	for _, key := range a.keys {
		if calls[key] == nil {
			r.fail(notRecorded, n, a)
		}
		for _, call := range calls[key] {
			if call.Outcome != string(ledger.Refused) {
				standing++
			}
			if call.Outcome == string(ledger.Completed) && (a.paid == 0 || r.isWrongReceipt(n, call.ResultID)) {
				r.fail("its recorded outcome is not true", n, call)
			}
		}
	}
	if a.paid > 0 && standing != 1 {
		r.fail(notRecorded, n, a)
	}
}
