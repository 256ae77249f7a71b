package approval_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/desk"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
	"github.com/mcpgen/mcpgen/runtime/ledger/sqlite"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

// office is a server with the default settings, and the desk at which its requests are decided.
type office struct {
	*servertest.Harness
	desk.Desk
	t *testing.T
	// status is that of the payment, which its lookup shows.
	status atomic.Pointer[string]
	// refuses has the API refuse writes.
	refuses atomic.Bool
}

var (
	ann = desk.Person{Person: record.Person{ID: "ann"}, Groups: []string{"finance"}, How: record.ByLink}
	bob = desk.Person{Person: record.Person{ID: "bob"}, Groups: []string{"finance"}, How: record.ByLink}
	eve = desk.Person{Person: record.Person{ID: "eve"}, How: record.ByLink}
)

func openOffice(t *testing.T, mode string, change func(*catalog.Safety)) *office {
	o, state := &office{t: t}, t.TempDir()
	o.status.Store(new("paid"))
	s := shop.NewServer(payments.Hooks{}, shop.On("refund_payment", func(tool *catalog.Tool) {
		tool.Safety.Lookup = &catalog.Lookup{Tool: "get_payment", Args: []catalog.Binding{{Name: "id", From: "id"}}, Fields: []string{"status", "currency"}}
		if change != nil {
			change(&tool.Safety)
		}
	}))
	o.Harness = servertest.Start(t, s, func(w http.ResponseWriter, r *http.Request) {
		if status := *o.status.Load(); r.Method != http.MethodGet && o.refuses.Load() {
			w.WriteHeader(http.StatusPaymentRequired)
		} else if r.Method != http.MethodGet {
			shop.API(w, r)
		} else if status == "" {
			w.WriteHeader(http.StatusInternalServerError)
		} else {
			fmt.Fprintf(w, `{"status":%q,"currency":"eur"}`, status)
		}
	}, func(o *servertest.Options) { o.Approval, o.StateDir = mode, state })
	o.Caller.User, o.Ledger = "ann", ledger.New(sqlite.Driver, state)
	t.Cleanup(func() { _ = o.Ledger.Close() })
	return o
}

// ask previews a refund, and returns the request's id and the arguments that confirm it.
func (o *office) ask(args, key string) (id, confirming string) {
	o.t.Helper()
	preview, _ := o.Call("refund_payment", args)
	id = shop.Field(o.t, preview, "approval_id")
	if id == "" || !strings.HasSuffix(shop.Field(o.t, preview, "approval_url"), id) {
		o.t.Fatalf("there is no link in %s", preview)
	}
	return id, shop.With(args, catalog.TokenArg, shop.Field(o.t, preview, catalog.TokenArg), catalog.KeyArg, key)
}

func (o *office) want(args, code string, writes int) string {
	o.t.Helper()
	text, _ := o.Call("refund_payment", args)
	shop.WantCode(o.t, text, code)
	if sent := len(shop.Writes(o.Harness)); sent != writes {
		o.t.Fatalf("sent %d writes, want %d: %s", sent, writes, text)
	}
	return text
}

func (o *office) approve(p desk.Person, id string, want error) {
	o.t.Helper()
	if err := o.Desk.Approve(o.t.Context(), p, id, ""); !errors.Is(err, want) {
		o.t.Fatalf("%s got %v, want %v", p.ID, err, want)
	}
}

func TestALinkRunsOnceAndOnlyAfterAPersonApproves(t *testing.T) {
	o := openOffice(t, "ask", nil)
	id, confirming := o.ask(shop.Refund, "k")
	o.want(confirming, "approval_pending", 0)
	if again, _ := o.ask(shop.Refund, "k"); again != id {
		t.Errorf("a second preview made a second request")
	}
	o.approve(eve, id, ledger.ErrNoApproval)
	o.approve(ann, id, nil)
	o.want(strings.Replace(confirming, `"partial_amount":5`, `"partial_amount":50`, 1), "confirmation_invalid", 0)
	o.want(confirming, "", 1)
	o.status.Store(new("refunded"))
	if text := o.want(confirming, "", 0); shop.Field(t, text, "mcp_replayed") != "true" {
		t.Error(text)
	}
	o.status.Store(new("paid"))
	o.want(strings.Replace(confirming, `"k"`, `"k2"`, 1), "confirmation_invalid", 0)
	next, confirmingNext := o.ask(shop.Refund, "k3")
	if o.want(confirmingNext, "approval_pending", 0); next == id {
		t.Error("a used approval was offered again")
	}
}

func TestADenialCarriesItsNoteAndCanFollowAnApproval(t *testing.T) {
	o := openOffice(t, "ask", nil)
	id, confirming := o.ask(shop.Refund, "k")
	o.approve(ann, id, nil)
	if err := o.Desk.Deny(t.Context(), ann, id, "wrong payment"); err != nil {
		t.Fatal(err)
	}
	if text := o.want(confirming, "declined", 0); !strings.Contains(text, "wrong payment") {
		t.Error(text)
	}
	o.approve(ann, id, ledger.ErrDecided)
}

func TestAChangeToWhatWasShownVoidsTheApproval(t *testing.T) {
	o := openOffice(t, "ask", nil)
	id, confirming := o.ask(shop.Refund, "k")
	o.approve(ann, id, nil)
	o.status.Store(new(""))
	o.want(confirming, "upstream_error", 0)
	o.status.Store(new("disputed"))
	o.want(confirming, "confirmation_invalid", 0)
	o.status.Store(new("paid"))
	o.want(confirming, "confirmation_invalid", 0)
}

func TestAFailedLookupIsAWarningAtTheTop(t *testing.T) {
	o := openOffice(t, "ask", nil)
	o.status.Store(new(""))
	id, confirming := o.ask(shop.Refund, "k")
	if r, err := o.Show(t.Context(), ann, id); err != nil || !strings.HasPrefix(r.Sheet.Markdown(), "WARNING: ") {
		t.Fatalf("%v: %s", err, r.Sheet.Markdown())
	}
	o.approve(ann, id, nil)
	o.want(confirming, "", 1)
}

func TestTwoRequestsForOneActionCannotBothRunUnwarned(t *testing.T) {
	o := openOffice(t, "ask", nil)
	first, confirmingFirst := o.ask(shop.Refund, "k1")
	second, confirmingSecond := o.ask(shop.With(shop.Refund, "reason", "fraud"), "k2")
	third, confirmingThird := o.ask(shop.With(shop.Refund, "reason", "duplicate"), "k3")
	o.approve(ann, first, nil)
	o.approve(ann, second, nil)
	o.want(confirmingFirst, "", 1)
	o.want(confirmingSecond, "confirmation_invalid", 0)
	if r, _ := o.Show(t.Context(), ann, third); !strings.Contains(r.Sheet.Markdown(), "already completed") {
		t.Errorf("the page shows %s", r.Sheet.Markdown())
	}
	o.approve(ann, third, nil)
	o.want(confirmingThird, "", 1)
}

func TestWhichWayEachModeApproves(t *testing.T) {
	stated := func(s *catalog.Safety) { s.PersonOnly = true }
	waived := func(s *catalog.Safety) { s.ModelMayConfirm = true }
	for _, c := range []struct {
		mode   string
		change func(*catalog.Safety)
		link   bool
	}{{"ask", nil, true}, {"ask", waived, false}, {"token", nil, false}, {"token", stated, true}, {"link", waived, true}} {
		preview, _ := openOffice(t, c.mode, c.change).Call("refund_payment", shop.Refund)
		if link := shop.Field(t, preview, "approval_id") != ""; link != c.link {
			t.Errorf("in mode %s: %s", c.mode, preview)
		}
	}
}

func TestACancelledFormBecomesALinkAndLinkModeShowsNoForm(t *testing.T) {
	onEachAskingClient(t, func(t *testing.T, over, revision string) {
		for mode, p := range map[string]*shop.Person{"ask": {Action: "cancel"}, "link": shop.Approving()} {
			o := openOffice(t, mode, nil)
			session := shop.Connect(t, o.Harness, over, revision, p.Options())
			preview := shop.CallOver(t, session, "refund_payment", shop.Refund)
			confirming := shop.With(shop.Refund, catalog.TokenArg, shop.Field(t, preview, catalog.TokenArg), catalog.KeyArg, "k")
			shop.WantCode(t, shop.CallOver(t, session, "refund_payment", confirming), "approval_pending")
			o.approve(ann, shop.Field(t, preview, "approval_id"), nil)
			shop.WantCode(t, shop.CallOver(t, session, "refund_payment", confirming), "")
			if len(shop.Writes(o.Harness)) != 1 || (len(p.Asked) == 1) != (mode == "ask") {
				t.Errorf("in mode %s, the client was asked %d times", mode, len(p.Asked))
			}
		}
	})
}

func TestOpeningTheOfferedPageApprovesNothing(t *testing.T) {
	for _, c := range [][2]string{{"stdio", "2025-11-25"}, {"http", "2026-07-28"}} {
		o, approves := openOffice(t, "link", nil), false
		session := shop.Connect(t, o.Harness, c[0], c[1], &mcp.ClientOptions{
			Capabilities: &mcp.ClientCapabilities{Elicitation: &mcp.ElicitationCapabilities{URL: &mcp.URLElicitationCapabilities{}}},
			ElicitationHandler: func(ctx context.Context, r *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
				if !approves {
					return &mcp.ElicitResult{Action: "accept"}, nil
				}
				return &mcp.ElicitResult{Action: "accept"}, o.Desk.Approve(ctx, ann, path.Base(r.Params.URL), "")
			},
		})
		if preview := shop.CallOver(t, session, "refund_payment", shop.Refund); shop.Field(t, preview, "approval_url") == "" || shop.Writes(o.Harness) != nil {
			t.Fatal(preview)
		}
		approves = true
		if text := shop.CallOver(t, session, "refund_payment", shop.Refund); len(shop.Writes(o.Harness)) != 1 {
			t.Error(text)
		}
	}
}

func tiered(s *catalog.Safety) {
	s.Limit = &catalog.Limit{Name: "refunds", Amount: "partial_amount", Currency: "context.currency"}
	s.Tiers = []catalog.Tier{
		{UpTo: "10", Approver: catalog.ApproverUnattended}, {UpTo: "100", Approver: catalog.ApproverRequester},
		{UpTo: "1000", Approver: catalog.ApproverSecond, Group: "finance"}, {Approver: catalog.ApproverRefused},
	}
}

func TestTiersByAmount(t *testing.T) {
	o := openOffice(t, "token", tiered)
	o.want(shop.Refund, "invalid_input", 0)
	o.want(shop.With(shop.Refund, catalog.KeyArg, "k"), "", 1)
	o.want(shop.With(shop.Refund, catalog.KeyArg, "k"), "", 0)
	if repeat := o.want(shop.With(shop.Refund, catalog.KeyArg, "new"), "", 0); shop.Field(t, repeat, "warning") == "" {
		t.Errorf("a repeat under a new key gave %s", repeat)
	}
	o.want(`{"id":"a","partial_amount":1001}`, "refused", 0)
	o.want(`{"id":"a"}`, "refused", 0)

	id, confirming := o.ask(`{"id":"a","partial_amount":11}`, "k2")
	o.approve(bob, id, ledger.ErrNoApproval)
	o.approve(ann, id, nil)
	o.want(confirming, "", 1)

	id, confirming = o.ask(`{"id":"a","partial_amount":101}`, "k3")
	o.approve(ann, id, desk.ErrOwnRequest)
	o.approve(desk.Person{Person: eve.Person, Operator: true}, id, desk.ErrNotInGroup)
	for p, count := range map[*desk.Person]int{&ann: 1, &bob: 1, &eve: 0} {
		if inbox, err := o.Inbox(t.Context(), *p, desk.Page{Limit: 10}); len(inbox) != count || err != nil {
			t.Errorf("%s sees %d requests: %v", p.ID, len(inbox), err)
		}
	}
	o.approve(bob, id, nil)
	o.want(confirming, "", 1)
}

func TestTheRequestersFormNeverStandsForASecondPerson(t *testing.T) {
	o, p := openOffice(t, "ask", tiered), shop.Approving()
	text := shop.CallOver(t, shop.Connect(t, o.Harness, "stdio", "2026-07-28", p.Options()), "refund_payment", `{"id":"a","partial_amount":500}`)
	if p.Asked != nil || shop.Writes(o.Harness) != nil || !strings.Contains(text, "finance") {
		t.Error(text)
	}
}

func TestAPauseStopsAnApprovedCallAndKeepsItsApproval(t *testing.T) {
	o := openOffice(t, "ask", nil)
	id, confirming := o.ask(shop.Refund, "k")
	o.approve(ann, id, nil)
	for _, tool := range []string{"refund_payment", ""} {
		if _, err := o.Ledger.Pause(t.Context(), tool, record.Decision{}); err != nil {
			t.Fatal(err)
		}
		o.want(confirming, "paused", 0)
	}
	await := func(code string) {
		t.Helper()
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
			if text, _ := o.Call("annotate_payment", `{"id":"a"}`); shop.Field(t, text, "error.code") == code {
				o.Requests()
				return
			}
		}
		t.Fatalf("a plain write never gave %q", code)
	}
	await("paused")
	if text, failed := o.Call("get_payment", `{"id":"a"}`); failed {
		t.Errorf("a read gave %s", text)
	}
	for _, tool := range []string{"refund_payment", ""} {
		if _, err := o.Ledger.Resume(t.Context(), tool, record.Decision{}); err != nil {
			t.Fatal(err)
		}
	}
	await("")
	o.want(confirming, "", 1)
}

func TestCapsForAGroupAndForTheServer(t *testing.T) {
	o := openOffice(t, "token", func(s *catalog.Safety) {
		s.Limit = &catalog.Limit{Name: "refunds", Amount: "partial_amount", Caps: []catalog.Cap{{PerDay: "10"}, {Group: "support", PerDay: "15"}, {Server: true, PerDay: "22"}}}
	})
	for i, step := range []struct {
		user, group, amount, code string
	}{
		{"ann", "support", "10", ""}, {"ann", "support", "1", "limit_exceeded"}, {"bob", "support", "6", "limit_exceeded"},
		{"bob", "support", "5", ""}, {"eve", "sales", "8", "limit_exceeded"}, {"eve", "sales", "7", ""},
	} {
		o.Caller.User, o.Caller.Groups = step.user, []string{step.group}
		shop.WantCode(t, shop.Confirm(t, o.Harness, "refund_payment", `{"id":"a","partial_amount":`+step.amount+`}`, fmt.Sprint(i)), step.code)
	}
}
