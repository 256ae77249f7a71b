package server

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

func TestTypedClient(t *testing.T) {
	h := start(t, api)
	client, ctx := payments.Client{Client: h.Client()}, t.Context()
	if got, err := client.GetPayment(ctx, payments.GetPaymentArgs{ID: "pay_1"}); err != nil || got.Amount != "49.90" || got.Status != payments.StatusPaid {
		t.Fatalf("%+v, %v", got, err)
	}
	args := payments.RefundPaymentArgs{ID: "pay_1", PartialAmount: new(json.Number("0.10"))}
	if _, err := client.RefundPayment(ctx, args, call.Approval{Key: "k"}); err == nil || writes(h) != nil {
		t.Fatal("a refund ran without a token")
	}
	preview, err := client.PreviewRefundPayment(ctx, args)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := client.RefundPayment(ctx, args, call.Approval{Token: preview.Token, Key: "k"}); err != nil || got.RefundID != "re_1" || writes(h)[0].Body != `{"partial_amount":0.10}` {
		t.Fatalf("%+v, %v", got, err)
	}
	for want, note := range map[string]call.Nullable[string]{"{}": {}, `{"note":null}`: {Null: true}, `{"note":""}`: call.Some("")} {
		if _, err := client.AnnotatePayment(ctx, payments.AnnotatePaymentArgs{ID: "a", Note: note}, ""); err != nil || writes(h)[0].Body != want {
			t.Errorf("want %s: %v", want, err)
		}
	}
}

func TestHooksChangeOnlyWhatTheyTouch(t *testing.T) {
	var hooks payments.Hooks
	hooks.RefundPayment.Before = func(_ context.Context, args *payments.RefundPaymentArgs) error {
		if args.PartialAmount == nil {
			return call.Refuse("full refunds go through finance")
		}
		args.Reason = new("requested")
		return nil
	}
	hooks.GetPayment.After = func(_ context.Context, _ payments.GetPaymentArgs, p *payments.Payment) error {
		p.Customer = "hidden"
		return nil
	}
	h := servertest.Start(t, newServer(hooks, nil), servertest.Reply(http.StatusOK, `{"amount":1.10,"customer":"c","new_field":[null]}`))
	if got, _ := h.Call("get_payment", `{"id":"a"}`); got != `{"amount":1.10,"customer":"hidden","new_field":[null]}` {
		t.Errorf("after: %s", got)
	}
	refused, _ := h.Call("refund_payment", `{"id":"a"}`)
	wantCode(t, refused, "refused")
	const sent = `{"partial_amount":5.00,"reason":"requested"}`
	preview, _ := h.Call("refund_payment", `{"id":"a","partial_amount":5.00}`)
	confirm(t, h, "refund_payment", field(t, preview, "arguments"), "k")
	if field(t, preview, "request.body") != sent || writes(h)[0].Body != sent {
		t.Errorf("previewed %s", preview)
	}
}

func TestAHookCannotFailAWriteThatSucceeded(t *testing.T) {
	var hooks payments.Hooks
	hooks.RefundPayment.After = func(context.Context, payments.RefundPaymentArgs, *payments.Refund) error { panic("oops") }
	h := servertest.Start(t, newServer(hooks, nil), api)
	if text := confirm(t, h, "refund_payment", refund, "k"); field(t, text, "executed") != "true" || strings.Contains(text, "re_1") || strings.Contains(text, "oops") {
		t.Errorf("want success, with the result withheld: %s", text)
	}
}

func TestWhatAHandWrittenWriteProvesByFailing(t *testing.T) {
	type args struct {
		How string `json:"how"`
	}
	s, runs := payments.New(payments.Hooks{}), 0
	annotate := func(ctx context.Context) error {
		_, err := payments.Client{}.AnnotatePayment(ctx, payments.AnnotatePaymentArgs{ID: "a"}, "")
		return err
	}
	call.AddTool(s, catalog.Tool{Name: "pay", Safety: catalog.Safety{Effect: catalog.EffectWrite, Risks: []catalog.Risk{catalog.RiskMoneyMovement}}},
		func(ctx context.Context, a args) (string, error) {
			switch runs++; a.How {
			case "panic":
				panic("secret cause")
			case "error":
				return "", errors.New("secret cause")
			case "write, then refuse":
				return "", errors.Join(annotate(ctx), call.Refuse("no"))
			}
			return "", call.Refuse("no")
		})
	call.AddTool(s, catalog.Tool{Name: "peek", Safety: catalog.Safety{Effect: catalog.EffectRead}},
		func(ctx context.Context, _ struct{}) (string, error) { return "", annotate(ctx) })
	h := servertest.Start(t, s, api)

	for how, code := range map[string]string{"refuse": "refused", "error": "outcome_unknown", "panic": "outcome_unknown", "write, then refuse": "outcome_unknown"} {
		confirming, _ := approve(t, h, "pay", with("{}", "how", how), how)
		runs = 0
		for range 2 {
			text, _ := h.Call("pay", confirming)
			if wantCode(t, text, code); strings.Contains(text, "secret cause") {
				t.Errorf("%s leaks: %s", how, text)
			}
		}
		if (runs == 2) != (code == "refused") {
			t.Errorf("%s ran %d times", how, runs)
		}
	}
	h.Requests()
	typo, _ := h.Call("pay", `{"hw":"x"}`)
	wantCode(t, typo, "invalid_input")
	if text, _ := h.Call("peek", "{}"); field(t, text, "error.code") != "internal_error" || writes(h) != nil {
		t.Errorf("a read wrote: %s", text)
	}
}

func TestMistakesInAddedToolsStopTheServer(t *testing.T) {
	for want, tool := range map[string]catalog.Tool{
		"set Safety.Effect": {Name: "vague"},
		"Replace hook":      {Name: "get_payment", Safety: catalog.Safety{Effect: catalog.EffectRead}},
		"a name has":        {Name: "two words", Safety: catalog.Safety{Effect: catalog.EffectRead}},
	} {
		s := payments.New(payments.Hooks{})
		call.AddTool(s, tool, func(context.Context, struct{}) (int, error) { return 0, nil })
		if err := s.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestAHandWrittenToolForPeopleOnlyNeedsAPerson(t *testing.T) {
	s := payments.New(payments.Hooks{})
	call.AddTool(s, catalog.Tool{Name: "send", Safety: catalog.Safety{Effect: catalog.EffectWrite, PersonOnly: true}},
		func(context.Context, struct{}) (string, error) { return "sent", nil })
	text, _ := servertest.Start(t, s, api).Call("send", "{}")
	wantCode(t, text, "confirmation_required")
}

func TestThePersonSeesWhatAReplacementWillRunWith(t *testing.T) {
	var hooks payments.Hooks
	hooks.RefundPayment.Before = func(_ context.Context, a *payments.RefundPaymentArgs) error {
		a.PartialAmount = new(json.Number("500"))
		return nil
	}
	hooks.RefundPayment.Replace = func(context.Context, payments.RefundPaymentArgs) (payments.Refund, error) {
		return payments.Refund{}, nil
	}
	p := &person{action: "decline"}
	callOver(t, connect(t, servertest.Start(t, newServer(hooks, nil), api), "stdio", "2025-11-25", p.options()), "refund_payment", refund)
	if !strings.Contains(p.asked[0], `"partial_amount":500`) {
		t.Error(p.asked[0])
	}
}

func TestAnAfterHookLeavesEachRecordItsOwnFields(t *testing.T) {
	var hooks payments.Hooks
	hooks.ListPayments.After = func(_ context.Context, _ payments.ListPaymentsArgs, r *payments.ListPaymentsResult) error {
		r.Data = r.Data[1:]
		r.Data[0].Customer = "hidden"
		return nil
	}
	h := servertest.Start(t, newServer(hooks, nil), servertest.Reply(200, `{"data":[{"id":"a","customer":"x","iban":"A"},{"id":"b","customer":"y","iban":"B"}]}`))
	if text, _ := h.Call("list_payments", "{}"); text != `{"data":[{"customer":"hidden","iban":"B","id":"b"}]}` {
		t.Error(text)
	}
}
