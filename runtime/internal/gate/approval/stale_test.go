package approval_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/desk"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/ledger/sqlite"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

// refuseOnce has a link approved, and the API refuse its call. The approval is then used, but has caused nothing.
func refuseOnce(o *office) (confirming string) {
	id, confirming := o.ask(shop.Refund, "first")
	o.approve(ann, id, nil)
	o.refuses.Store(true)
	o.want(confirming, "upstream_error", 1)
	o.refuses.Store(false)
	return confirming
}

func TestAnApprovalOutlivesARefusal(t *testing.T) {
	o := openOffice(t, "ask", nil)
	o.want(refuseOnce(o), "", 1)
}

func TestARefusedApprovalEndsOnceAnotherHasRun(t *testing.T) {
	o := openOffice(t, "ask", nil)
	refused := refuseOnce(o)
	id, confirming := o.ask(shop.Refund, "second")
	o.approve(ann, id, nil)
	o.want(confirming, "", 1)
	o.want(refused, "confirmation_invalid", 0)
}

func TestARefusedApprovalEndsOnceThePersonSaysNo(t *testing.T) {
	o := openOffice(t, "ask", nil)
	refused := refuseOnce(o)
	id, _ := o.ask(shop.Refund, "second")
	if err := o.Desk.Deny(t.Context(), ann, id, ""); err != nil {
		t.Fatal(err)
	}
	o.want(refused, "confirmation_invalid", 0)
}

func TestAKeyOfAnotherCallDoesNotSpendAnApproval(t *testing.T) {
	o := openOffice(t, "ask", nil)
	id, confirming := o.ask(shop.Refund, "k")
	o.approve(ann, id, nil)
	o.want(confirming, "", 1)
	id, confirming = o.ask(`{"id":"pay_2","partial_amount":7}`, "k")
	o.approve(ann, id, nil)
	o.want(confirming, "idempotency_conflict", 0)
	o.want(strings.Replace(confirming, `"k"`, `"k2"`, 1), "", 1)
}

func TestAFormIsVoidIfItsActionRunsWhileItIsOpen(t *testing.T) {
	h := shop.Start(t, shop.API, shop.Asking)
	send, yes := byHand(t, h), &mcp.ElicitResult{Action: "accept", Content: shop.Approving().Content}
	first, second := send("", nil), send("", nil)
	send(first.RequestState, yes)
	shop.WantCode(t, send(second.RequestState, yes).Content[0].(*mcp.TextContent).Text, "confirmation_invalid")
	if sent := len(shop.Writes(h)); sent != 1 {
		t.Fatalf("sent %d writes", sent)
	}
	warned := send("", nil)
	if form, _ := json.Marshal(warned.InputRequests); !strings.Contains(string(form), "already completed") {
		t.Errorf("the next form is %s", form)
	}
	if send(warned.RequestState, yes); len(shop.Writes(h)) != 1 {
		t.Error("a person who was warned could not do it again")
	}
}

func TestUnattendedTwinsSideBySideRunOnce(t *testing.T) {
	var sent atomic.Int32
	h := servertest.Start(t, shop.NewServer(payments.Hooks{}, shop.On("refund_payment", func(tool *catalog.Tool) {
		tool.Safety.Tiers = []catalog.Tier{{Approver: catalog.ApproverUnattended}}
	})), shop.OnWrite(func(w http.ResponseWriter, r *http.Request) {
		sent.Add(1)
		shop.API(w, r)
	}), shop.Asking)
	var calls sync.WaitGroup
	for i := range 16 {
		calls.Go(func() { h.Call("refund_payment", shop.With(shop.Refund, catalog.KeyArg, strconv.Itoa(i))) })
	}
	calls.Wait()
	if sent.Load() != 1 {
		t.Errorf("sent %d refunds with nobody asked", sent.Load())
	}
}

func TestALinkIsVoidIfAnInnerCallRunsWhileItWaits(t *testing.T) {
	state := t.TempDir()
	h := goodwill(t, confirmed, true, &[]string{"a"}, &[]string{"a"}, func(o *servertest.Options) { o.StateDir = state })
	o := &office{Harness: h, t: t}
	o.Caller.User, o.Ledger = "ann", ledger.New(sqlite.Driver, state)
	t.Cleanup(func() { _ = o.Ledger.Close() })
	preview, _ := h.Call("goodwill", `{"id":"x"}`)
	id, confirming := o.ask(`{"id":"a","partial_amount":5}`, "direct")
	o.approve(ann, id, nil)
	o.want(confirming, "", 1)

	o.approve(ann, shop.Field(t, preview, "approval_id"), nil)
	text, _ := h.Call("goodwill", shop.With(`{"id":"x"}`, catalog.TokenArg, shop.Field(t, preview, catalog.TokenArg), catalog.KeyArg, "k"))
	if shop.WantCode(t, text, "confirmation_invalid"); shop.Writes(h) != nil {
		t.Error("it refunded again, and the page had no warning")
	}
}

func TestAnUnreadCurrencyDoesNotSkipItsTier(t *testing.T) {
	o := openOffice(t, "ask", func(s *catalog.Safety) {
		s.Limit = &catalog.Limit{Name: "refunds", Amount: "partial_amount", Currency: "context.currency"}
		s.Tiers = []catalog.Tier{{Currency: "eur", Approver: catalog.ApproverSecond, Group: "finance"}, {Approver: catalog.ApproverRequester}}
	})
	o.status.Store(new(""))
	id, _ := o.ask(shop.Refund, "k")
	o.approve(ann, id, desk.ErrOwnRequest)
}

func TestAnAmountInTextHasNoExponent(t *testing.T) {
	// An API that reads whole numbers from text takes this for 500.
	const disguised = `{"id":"pay_1","partial_amount":"500e-2"}`
	start := func(limit *catalog.Limit) string {
		h := servertest.Start(t, shop.NewServer(payments.Hooks{}, shop.On("refund_payment", func(tool *catalog.Tool) {
			tool.Args = slices.Clone(tool.Args)
			amount := tool.Arg("partial_amount")
			amount.Schema, amount.Strict, tool.Safety.Limit = `{"type":"string"}`, "", limit
		})), shop.API)
		text, _ := h.Call("refund_payment", disguised)
		return text
	}
	shop.WantCode(t, start(&catalog.Limit{Name: "refunds", Amount: "partial_amount", Caps: []catalog.Cap{{PerCall: "10"}}}), "limit_exceeded")
	if summary := shop.Field(t, start(nil), "summary"); !strings.Contains(summary, "500e-2") {
		t.Errorf("the person reads %q", summary)
	}
}
