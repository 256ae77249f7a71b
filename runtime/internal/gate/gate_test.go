package gate_test

import (
	"context"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/gate"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

func TestTheAPIGetsANewKeyOnlyAfterARefusal(t *testing.T) {
	inWorld(t, func(w *world) {
		var keys []string
		for _, step := range []struct {
			api  api
			want answer
		}{{refuses, fault.UpstreamError}, {refuses, fault.UpstreamError}, {drops, fault.OutcomeUnknown}, {refuses, fault.UpstreamError}, {succeeds, ran}} {
			w.confirm(w.a, refund(), w.prepare(refund()).Token, "k", step.api, step.want)
			keys = append(keys, *w.lastKey.Load())
		}
		// While an attempt is in doubt, its key is the API's one chance to recognise a repeat.
		if keys[0] == keys[1] || keys[1] == keys[2] || keys[0] == keys[2] || keys[2] != keys[3] || keys[3] != keys[4] {
			w.Errorf("the API saw %q", keys)
		}
		if id, err := uuid.Parse(keys[0]); err != nil || id.Version() != 4 || len(keys[0]) != 36 {
			w.Errorf("%s is not shaped as a random UUID", keys[0])
		}
	})
}

func TestAnAPIIsTrustedToReplayOnlyWithinItsWindow(t *testing.T) {
	inWorld(t, func(w *world) {
		c := refund()
		c.ReplayWindow, c.Spend = time.Hour, &ledger.Spend{Budget: "out", Amount: "1", PerDay: "2"}
		w.confirm(w.a, c, "", "k", drops, fault.OutcomeUnknown)
		time.Sleep(59 * time.Minute)
		w.confirm(w.a, c, "", "k", drops, fault.OutcomeUnknown)
		time.Sleep(2 * time.Minute) // the window runs from the first attempt
		w.confirm(w.a, c, "", "k", succeeds, fault.OutcomeUnknown)
		w.wantRuns(2)
		time.Sleep(time.Hour)
		// A person who has seen the doubt can run it again, and that counts as spent again.
		w.confirm(w.a, c, w.prepare(c).Token, "k", succeeds, ran)
		w.confirm(w.a, c, "", "k2", succeeds, fault.LimitExceeded)
	})
}

func TestAnotherUsersAttemptAtTheActionIsShownAndHeeded(t *testing.T) {
	inWorld(t, func(w *world) {
		bobs, elsewhere := refund(), refund()
		bobs.User, bobs.Arguments["note"], elsewhere.Account = "bob", "second try", "other"
		blind := w.prepare(bobs).Token
		w.confirm(w.a, refund(), w.prepare(refund()).Token, "k", drops, fault.OutcomeUnknown)
		w.confirm(w.b, bobs, blind, "k", succeeds, fault.OutcomeUnknown)
		informed := w.prepare(bobs)
		if len(informed.Earlier) != 1 || w.prepare(elsewhere).Earlier != nil {
			w.Errorf("the preview shows %+v", informed.Earlier)
		}
		w.confirm(w.b, bobs, informed.Token, "k", succeeds, ran)
	})
}

func TestWhatTokensAndKeysAreBoundTo(t *testing.T) {
	for name, test := range map[string]struct {
		change func(*gate.Call)
		// sameKey is the answer to the changed call, approved, under the first one's key.
		sameKey answer
	}{
		"tool":       {func(c *gate.Call) { c.Tool = "pay" }, ran},
		"user":       {func(c *gate.Call) { c.User = "bob" }, ran},
		"account":    {func(c *gate.Call) { c.Account = "other" }, ran},
		"backend":    {func(c *gate.Call) { c.Backend = "sandbox" }, ran},
		"credential": {func(c *gate.Call) { c.Credential = "rotated" }, replayed},
		"principal":  {func(c *gate.Call) { c.Principal = "app" }, replayed},
		"request":    {func(c *gate.Call) { c.Sends = "POST /v2" }, replayed},
		"arguments":  {func(c *gate.Call) { c.Arguments["id"] = "p2" }, fault.IdempotencyConflict},
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				token, changed := w.prepare(refund()).Token, refund()
				test.change(changed)
				w.confirm(w.b, changed, token, "k", succeeds, fault.ConfirmationInvalid)
				w.confirm(w.b, refund(), token, "k", succeeds, ran)
				w.confirm(w.a, changed, w.prepare(changed).Token, "k", succeeds, test.sameKey)
			})
		})
	}
}

func TestAlteredToken(t *testing.T) {
	inWorld(t, func(w *world) {
		token := w.prepare(refund()).Token
		for i := range token {
			other := "A"
			if token[i] == 'A' {
				other = "B"
			}
			w.confirm(w.a, refund(), token[:i]+other+token[i+1:], "k", succeeds, fault.ConfirmationInvalid)
			w.confirm(w.a, refund(), token[:i]+".", "k", succeeds, fault.ConfirmationInvalid)
		}
		w.wantRuns(0)
	})
}

func TestOneApprovalRunsOnce(t *testing.T) {
	inWorld(t, func(w *world) {
		token, unused := w.prepare(refund()).Token, w.prepare(refund()).Token
		w.confirm(w.a, refund(), token, "k", succeeds, ran)
		w.confirm(w.b, refund(), token, "k", succeeds, replayed)
		w.confirm(w.b, refund(), token, "k2", succeeds, fault.ConfirmationInvalid)
		if earlier := w.prepare(refund()).Earlier; len(earlier) != 1 || earlier[0].State != ledger.Completed {
			w.Errorf("the next preview shows %+v", earlier)
		}
		time.Sleep(gate.TokenLife + time.Second)
		w.confirm(w.b, refund(), token, "k", succeeds, replayed)
		w.confirm(w.b, refund(), unused, "k2", succeeds, fault.ConfirmationInvalid)
		time.Sleep(ledger.Retention + time.Hour)
		w.confirm(w.b, refund(), token, "k", succeeds, fault.ConfirmationInvalid)
		w.wantRuns(1)
	})
}

func TestWaitersShareTheOutcome(t *testing.T) {
	for fails, answers := range map[fault.Code][2]answer{
		"": {ran, replayed}, fault.UpstreamError: {fault.UpstreamError, fault.UpstreamError}, fault.OutcomeUnknown: {fault.OutcomeUnknown, fault.OutcomeUnknown},
	} {
		inWorld(t, func(w *world) {
			token := w.prepare(refund()).Token
			w.begin(refund(), token, "k", api{2 * ledger.Lease, fails}, answers[0])
			var wg sync.WaitGroup
			for range 8 {
				wg.Go(func() { w.confirm(w.b, refund(), token, "k", succeeds, answers[1]) })
			}
			wg.Wait()
			w.wantRuns(1)
		})
	}
}

func TestWaitingIsBrief(t *testing.T) {
	inWorld(t, func(w *world) {
		w.begin(refund(), "", "k", api{takes: time.Minute}, ran)
		w.confirm(w.b, refund(), "", "k", succeeds, fault.IdempotencyConflict)
		time.Sleep(time.Minute)
		w.confirm(w.b, refund(), "", "k", succeeds, replayed)
	})
}

func TestRefusalFreesTheKey(t *testing.T) {
	inWorld(t, func(w *world) {
		token := w.prepare(refund()).Token
		w.confirm(w.a, refund(), token, "k", refuses, fault.UpstreamError)
		w.confirm(w.b, refund(), token, "k", succeeds, ran)
	})
}

func TestACallerWhoHasLeftDoesNotTryAgainAfterARefusal(t *testing.T) {
	inWorld(t, func(w *world) {
		token := w.prepare(refund()).Token
		w.confirm(w.a, refund(), token, "k", refuses, fault.UpstreamError)
		gone, leave := context.WithCancel(w.Context())
		leave()
		if _, err := w.a.confirm(gone, refund(), token, "k", func(ledger.Attempt) (gate.Receipt, error) { return gate.Receipt{}, nil }); fault.From(err).Code != fault.Timeout {
			w.Errorf("the abandoned call gave %v", err)
		}
		w.confirm(w.b, refund(), token, "k", succeeds, ran)
	})
}

func TestOnlyAPreviewThatShowsTheDoubtRunsAgain(t *testing.T) {
	for _, key := range []string{"k", "k2"} {
		inWorld(t, func(w *world) {
			token, blind := w.prepare(refund()).Token, w.prepare(refund()).Token
			w.confirm(w.a, refund(), token, "k", drops, fault.OutcomeUnknown)
			w.confirm(w.b, refund(), token, "k", succeeds, fault.OutcomeUnknown)
			w.confirm(w.b, refund(), blind, key, succeeds, fault.OutcomeUnknown)
			w.wantRuns(1)

			informed := w.prepare(refund())
			if len(informed.Earlier) != 1 || informed.Earlier[0].State != ledger.Unknown {
				w.Errorf("the preview shows %+v", informed.Earlier)
			}
			w.confirm(w.b, refund(), informed.Token, key, drops, fault.OutcomeUnknown)
			w.confirm(w.a, refund(), informed.Token, key, succeeds, fault.OutcomeUnknown)
			w.wantRuns(2)
		})
	}
}

func TestAnAPIThatReplaysIsAskedAgain(t *testing.T) {
	inWorld(t, func(w *world) {
		c := refund()
		c.ReplayWindow = time.Hour
		token := w.prepare(c).Token
		w.confirm(w.a, c, token, "k", drops, fault.OutcomeUnknown)
		// Any other code would promise that nothing has happened.
		w.confirm(w.a, c, token, "k", refuses, fault.OutcomeUnknown)
		w.confirm(w.b, c, token, "k", succeeds, ran)
		w.wantRuns(3)
		if earlier := w.prepare(c).Earlier; len(earlier) != 1 || earlier[0].State != ledger.Completed {
			w.Errorf("the next preview shows %+v", earlier)
		}
	})
}

func TestOwnerCutOffFromTheLedger(t *testing.T) {
	inWorld(t, func(w *world) {
		token, blind := w.prepare(refund()).Token, w.prepare(refund()).Token
		w.begin(refund(), token, "k", api{takes: time.Second}, ran)
		w.a.down.Store(true)
		w.confirm(w.b, refund(), blind, "k2", succeeds, fault.OutcomeUnknown)
		w.confirm(w.b, refund(), token, "k", succeeds, fault.OutcomeUnknown)
		w.confirm(w.a, refund(), "", "k3", succeeds, fault.Internal)
		time.Sleep(10 * time.Minute)
		w.a.down.Store(false)
		time.Sleep(2 * time.Second)
		w.confirm(w.b, refund(), token, "k", succeeds, replayed)
		w.wantRuns(1)
	})
}

func TestUnacknowledgedReservationIsReleased(t *testing.T) {
	inWorld(t, func(w *world) {
		token := w.prepare(refund()).Token
		w.a.loseAck.Store(true)
		w.confirm(w.a, refund(), token, "k", succeeds, fault.Internal)
		w.wantRuns(0)
		w.confirm(w.b, refund(), token, "k", succeeds, ran)
	})
}

func TestUnacknowledgedSettlementIsASuccess(t *testing.T) {
	inWorld(t, func(w *world) {
		w.begin(refund(), "", "k", api{takes: time.Millisecond}, ran)
		w.a.loseAck.Store(true)
		time.Sleep(time.Second)
		w.confirm(w.b, refund(), "", "k", succeeds, replayed)
	})
}

func TestCancelledCallerStillLeavesAResult(t *testing.T) {
	inWorld(t, func(w *world) {
		ctx, cancel := context.WithCancel(w.Context())
		if _, err := w.a.Run(ctx, gate.Permit{Call: refund(), Key: "k"}, func(ledger.Attempt) (gate.Receipt, error) {
			cancel()
			return gate.Receipt{Replay: []byte(replayed)}, nil
		}); err != nil {
			w.Error(err)
		}
		w.confirm(w.b, refund(), "", "k", succeeds, replayed)
	})
}

func TestBusyReplicaDoesNotStarveAnother(t *testing.T) {
	inWorld(t, func(w *world) {
		token := w.prepare(refund()).Token
		var wg sync.WaitGroup
		for i := range 15 { // always one in flight
			wg.Go(func() {
				time.Sleep(time.Duration(i) * time.Second)
				w.confirm(w.a, refund(), "", strings.Repeat("x", i+1), api{takes: 2 * time.Second}, ran)
			})
		}
		synctest.Wait()
		w.confirm(w.b, refund(), token, "k", succeeds, ran)
		wg.Wait()
	})
}

func TestRecallStartsNothing(t *testing.T) {
	inWorld(t, func(w *world) {
		w.confirm(w.a, refund(), "", "done", succeeds, ran)
		w.confirm(w.a, refund(), "", "lost", drops, fault.OutcomeUnknown)
		for key, want := range map[string]answer{"done": replayed, "lost": fault.OutcomeUnknown, "new": ""} {
			record, err := w.b.Recall(w.Context(), refund(), key)
			if err != nil {
				record = []byte(fault.From(err).Code)
			}
			if answer(record) != want {
				w.Errorf("%s: got %q, %v", key, record, err)
			}
		}
		w.confirm(w.a, refund(), "", "new", succeeds, ran)
	})
}

func TestCapHoldsAtPrepareAndAtConfirm(t *testing.T) {
	inWorld(t, func(w *world) {
		spend := func(tool, user, amount string) *gate.Call {
			c := refund()
			c.Tool, c.User, c.Spend = tool, user, &ledger.Spend{Budget: "out", Currency: "usd", Amount: amount, PerDay: "0.3"}
			return c
		}
		over := spend("tip", "ann", "0.01")
		early := w.prepare(over).Token
		w.confirm(w.a, spend("refund", "ann", "0.3"), "", "k1", refuses, fault.UpstreamError)
		w.confirm(w.a, spend("refund", "ann", "0.1"), "", "k2", succeeds, ran)
		w.confirm(w.b, spend("pay", "ann", "0.2"), "", "k3", drops, fault.OutcomeUnknown)
		w.confirm(w.b, over, early, "k4", succeeds, fault.LimitExceeded)
		if _, err := w.a.Prepare(w.Context(), over); fault.From(err).Code != fault.LimitExceeded {
			w.Errorf("prepare got %v", err)
		}
		w.confirm(w.b, spend("pay", "bob", "0.3"), "", "k5", succeeds, ran)
		time.Sleep(ledger.Day + time.Second)
		w.confirm(w.b, over, w.prepare(over).Token, "k4", succeeds, ran)
	})
}
