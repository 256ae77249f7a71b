package ledger_test

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

var ann = record.Decision{By: record.Person{ID: "ann\x00"}, How: record.ByTerminal, Note: "checked"}

func recorded(key string) ledger.Claim {
	return ledger.Claim{Key: key, Call: key, Subject: ledger.Subject{Tool: "pay"}, Pausable: true, Event: &record.Event{Subject: record.Subject{Tool: "pay", Summary: "Pay 5"}}}
}

// story is each event's kind, with the outcome and the result's id that an export gives it.
func (s *store) story(l *ledger.Ledger, span ledger.Span) string {
	s.Helper()
	var told []string
	s.must(l.Events(s.Context(), span, func(e record.Event) error {
		told = append(told, strings.TrimSpace(fmt.Sprint(e.Kind, " ", e.Outcome, " ", e.ResultID)))
		return nil
	}))
	return strings.Join(told, ", ")
}

// verdict checks what verifying finds, in the database and in a copy. An empty finding is none.
func (s *store) verdict(l *ledger.Ledger, trust record.Trust, finding string) {
	s.Helper()
	if _, err := l.Verify(s.Context(), trust); (err == nil) != (finding == "") || err != nil && !strings.Contains(err.Error(), finding) {
		s.Errorf("verifying found %v, want %q", err, finding)
	}
	if finding != "" {
		return
	}
	var file bytes.Buffer
	s.must(s.chain(l).WriteCopy(&file))
	copied, err := record.ReadCopy(&file)
	s.must(err)
	_, err = copied.Verify(trust)
	s.must(err)
}

func (s *store) chain(l *ledger.Ledger) record.Chain {
	s.Helper()
	chain, err := l.Chain(s.Context())
	s.must(err)
	return chain
}

func (s *store) trust(l *ledger.Ledger) record.Trust {
	chain := s.chain(l)
	return record.Trust{Key: chain.Key, Checkpoints: []string{chain.Checkpoint}}
}

func (s *store) edit(statement string, args ...any) {
	s.Helper()
	db, err := s.driver.Open(s.location)
	s.must(err)
	_, err = db.Exec(statement, args...)
	s.must(errors.Join(err, db.Close()))
}

func outcomesAreToldOnce(s *store) {
	l := s.at(0)
	a := s.attempt(l, recorded("k"), ledger.Reserved)
	s.equal("in flight", s.story(l, ledger.Span{}), "call open")
	a.ResultID = "re_1"
	for range 2 {
		s.must(s.at(time.Second).Settle(s.Context(), a, ledger.Completed, nil))
	}
	s.must(l.Settle(s.Context(), ledger.Attempt{ID: "never reserved"}, ledger.Refused, nil))
	s.attempt(l, ledger.Claim{Key: "routine"}, ledger.Completed)
	s.equal("settled twice", s.story(l, ledger.Span{}), "call completed re_1, outcome completed re_1")
	s.equal("before the outcome", s.story(l, ledger.Span{To: epoch.Add(time.Second)}), "call completed re_1")
	s.equal("from the outcome on", s.story(l, ledger.Span{From: epoch.Add(time.Second)}), "outcome completed re_1")
}

func lapsesAreToldOnce(s *store) {
	a := s.attempt(s.at(0), recorded("k"), ledger.Reserved)
	s.must(s.at(time.Minute).Renew(s.Context(), a.ID))
	l := s.at(time.Hour)
	for range 2 {
		s.must(l.Settle(s.Context(), a, ledger.Unknown, nil))
	}
	s.equal("lapsed", s.story(l, ledger.Span{}), "call unknown, outcome unknown")
	s.must(l.Resolve(s.Context(), a.ID, ledger.Resolution{State: ledger.Refused, Decision: ann}))
	resolved, err := l.Event(s.Context(), 3)
	s.must(err)
	s.equal("the operator", []any{resolved.Call, resolved.Decision.By, resolved.Decision.Note}, []any{1, ann.By, ann.Note})
	for range 2 {
		s.must(l.Settle(s.Context(), a, ledger.Completed, nil))
	}
	s.equal("the owner's late word", s.story(l, ledger.Span{}), "call completed, outcome unknown, resolved refused, outcome completed")
	s.verdict(l, record.Trust{}, "")
}

func aReplayedKeyCompletesOnce(s *store) {
	l, c := s.at(0), recorded("k")
	c.ReplayWindow = time.Hour
	s.attempt(l, c, ledger.Unknown)
	s.attempt(l, c, ledger.Completed)
	s.equal("the record", s.story(l, ledger.Span{}), "call superseded, outcome unknown, call completed, outcome completed, outcome superseded")
}

func replicasKeepOneRecord(s *store) {
	s.race(func(key string) ledger.Claim { return recorded(key) })
	report, err := s.at(0).Verify(s.Context(), record.Trust{})
	s.must(err)
	s.equal("the records", report.Last.Number, 64)
}

func editsAreNamed(s *store) {
	l := s.at(0)
	s.verdict(l, s.trust(l), "")
	for i := range 5 {
		s.attempt(l, recorded(strconv.Itoa(i)), ledger.Completed)
	}
	s.verdict(l, s.trust(l), "")
	// Each edit is earlier in the record than the one before.
	for _, edit := range [][2]string{
		{`INSERT INTO mcp_log SELECT 11, at, call_number, hash, event FROM mcp_log WHERE number = 1`, "record 11 was inserted"},
		{`DELETE FROM mcp_log WHERE number >= 10`, "record 10 was removed"},
		{`UPDATE mcp_log SET event = (SELECT event FROM mcp_log WHERE number = 1) WHERE number = 9`, "record 9 was changed"},
		{`UPDATE mcp_log SET call_number = 1 WHERE number = 8`, "record 8 was changed"},
		{`UPDATE mcp_log SET at = at - 1 WHERE number = 7`, "record 7 was changed"},
		{`DELETE FROM mcp_log WHERE number = 5`, "record 5 was removed"},
		{`DELETE FROM mcp_log WHERE number = 1`, "record 1 was removed"},
		{`UPDATE mcp_log_head SET checkpoint = ''`, "checkpoint was changed or removed"},
	} {
		s.edit(edit[0])
		s.verdict(l, record.Trust{}, edit[1])
	}
}

func aRollbackShowsAgainstACheckpoint(s *store) {
	l := s.at(0)
	s.attempt(l, recorded("a"), ledger.Completed)
	early := s.chain(l).Checkpoint
	s.attempt(l, recorded("b"), ledger.Completed)
	kept := s.trust(l)
	s.edit(`DELETE FROM mcp_log WHERE number > 2`)
	s.edit(`UPDATE mcp_log_head SET checkpoint = $1`, early)
	s.verdict(l, record.Trust{Key: kept.Key}, "")
	s.verdict(l, kept, "record 3 was removed")
	s.attempt(l, recorded("c"), ledger.Completed)
	kept.Checkpoints = append(kept.Checkpoints, early)
	s.verdict(l, kept, "from 3 to 4 was changed")
}

func (s *store) keeping(elapsed time.Duration, keeping ledger.Keeping) *ledger.Ledger {
	l := s.at(elapsed)
	l.Keeping = keeping
	return l
}

func anotherKeySignsNothingUnasked(s *store) {
	inside, outside := s.at(0), s.keeping(0, ledger.Keeping{Secret: "kept outside the database"})
	s.attempt(inside, recorded("a"), ledger.Completed)
	before := s.trust(inside)
	_, _, err := outside.Claim(s.Context(), recorded("b"))
	s.equal("a claim under a new key", err, ledger.ErrForeignRecord)
	s.equal("the attempts", s.states(inside, ""), "[completed]")
	s.verdict(outside, record.Trust{}, "not signed with the key")

	s.must(outside.Rekey(s.Context(), ann))
	s.attempt(outside, recorded("b"), ledger.Completed)
	before.Key = s.chain(outside).Key
	s.verdict(outside, before, "")
	_, _, err = inside.Claim(s.Context(), recorded("c"))
	s.equal("a claim under the old key", err, ledger.ErrForeignRecord)

	// Whoever can edit the database can sign with the key that is in it, and with no other.
	s.must(inside.Rekey(s.Context(), ann))
	s.verdict(inside, before, "not signed with the key")
	s.edit(`DELETE FROM mcp_log WHERE number = 2`)
	s.must(outside.Rekey(s.Context(), ann))
	s.verdict(outside, before, "record 2 was removed")
}

func pruning(s *store) {
	keep := ledger.Keeping{For: 400 * ledger.Day}
	first := s.at(0)
	s.attempt(first, recorded("a"), ledger.Completed)
	tooOld := s.trust(first)
	s.attempt(first, recorded("b"), ledger.Refused)
	s.attempt(s.at(300*ledger.Day), recorded("c"), ledger.Completed)
	kept := s.trust(first)
	touch := func(l *ledger.Ledger) string {
		s.must(l.Update(s.Context(), func(ledger.Records) error { return nil }))
		return s.story(l, ledger.Span{})
	}
	whole := s.story(first, ledger.Span{})
	s.equal("before its time", touch(s.keeping(399*ledger.Day, keep)), whole)
	s.equal("with no limit", touch(s.at(402*ledger.Day)), whole)
	const pruned = "call completed, outcome completed, pruned"
	s.equal("after its time", touch(s.keeping(402*ledger.Day, keep)), pruned)
	s.verdict(first, kept, "")
	s.verdict(first, tooOld, "records up to 4 were pruned")

	s.edit(`UPDATE mcp_log SET at = 0`)
	s.equal("backdated", touch(s.keeping(403*ledger.Day, keep)), pruned)
}

func approvals(s *store) {
	l, ctx := s.at(0), s.Context()
	ask := func(digest, group string) string {
		a, _, err := l.Ask(ctx, ledger.Approval{
			Digest: digest, Action: "a", Group: group, Sheet: []byte("{}"), Subject: record.Subject{Requester: record.Person{ID: "bob\x00"}},
		}, time.Hour)
		s.must(err)
		return a.ID
	}
	run := func(l *ledger.Ledger, id string, want ledger.Verdict) {
		s.Helper()
		c := recorded(id)
		c.Token, c.Stored = id, true
		s.claim(l, c, want)
	}
	used, withdrawn, late := ask("1", ""), ask("2", "finance"), ask("3", "")
	s.equal("the same request again", ask("1", ""), used)
	alike, err := l.Alike(ctx, ledger.Approval{ID: used, Action: "a"})
	s.equal("those alike", []any{alike, err}, []any{2, nil})
	for want, inbox := range map[int]ledger.Inbox{
		0: {Everyone: true, Closed: true}, 1: {Requester: "eve", Groups: []string{"finance"}}, 3: {Requester: "bob\x00", Before: "z"},
	} {
		inbox.Limit = 10
		found, err := l.Approvals(ctx, inbox)
		s.equal(fmt.Sprintf("%+v", inbox), []any{len(found), err}, []any{want, nil})
	}
	run(l, used, ledger.Withdrawn)
	for _, id := range []string{used, withdrawn, late} {
		s.must(l.Decide(ctx, id, ledger.Approved, ann))
	}
	s.must(l.Decide(ctx, withdrawn, ledger.Denied, ann))
	run(l, withdrawn, ledger.Withdrawn)
	run(s.at(time.Hour), late, ledger.Withdrawn)
	run(l, used, ledger.Granted)
	s.equal("denying what has run", l.Decide(ctx, used, ledger.Denied, ann), ledger.ErrDecided)
	s.equal("the record", s.story(l, ledger.Span{}), "approved, approved, approved, denied, call open")
}

func pauses(s *store) {
	l, other := s.at(0), s.at(0)
	for _, tool := range []string{"", "pay"} {
		for _, want := range []bool{true, false} {
			changed, err := l.Pause(s.Context(), tool, ann)
			s.equal("pausing", []any{changed, err}, []any{want, nil})
		}
		found, err := other.Pauses(s.Context())
		s.must(err)
		s.equal("the pause", []any{len(found), found[0].Tool, found[0].Decision.By}, []any{1, tool, ann.By})
		s.claim(other, recorded("k"), ledger.Paused)
		_, err = l.Resume(s.Context(), tool, ann)
		s.must(err)
	}
	_, err := l.Pause(s.Context(), "another", ann)
	s.must(err)
	s.claim(other, recorded("k"), ledger.Granted)
	s.equal("the record", s.story(l, ledger.Span{}), "paused, resumed, paused, resumed, paused, call open")
}

func sharedCaps(s *store) {
	by := func(user, amount string, groups ...string) ledger.Claim {
		c := spending(user+amount, "usd", amount, "")
		c.Spend.Budget, c.Spend.Pool, c.Spend.Groups, c.Spend.Shared = user, "p", groups, []ledger.SharedCap{{PerDay: "10"}}
		for _, group := range groups {
			c.Spend.Shared = append(c.Spend.Shared, ledger.SharedCap{Group: group, PerDay: "5"})
		}
		return c
	}
	l := s.at(0)
	s.attempt(l, by("ann", "3", "support", "night"), ledger.Completed)
	s.claim(l, by("bob", "2.01", "night"), ledger.OverBudget)
	s.attempt(l, by("bob", "2", "support"), ledger.Completed)
	s.claim(l, by("eve", "5.01"), ledger.OverBudget)
	s.claim(l, by("eve", "5"), ledger.Granted)
}
