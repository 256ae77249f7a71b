package call_test

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

func TestTypedClient(t *testing.T) {
	h := shop.Start(t, shop.API)
	client, ctx := payments.Client{Client: h.Client()}, t.Context()
	if got, err := client.GetPayment(ctx, payments.GetPaymentArgs{ID: "pay_1"}); err != nil || got.Amount != "49.90" || got.Status != payments.StatusPaid {
		t.Fatalf("%+v, %v", got, err)
	}
	args := payments.RefundPaymentArgs{ID: "pay_1", PartialAmount: new(json.Number("0.10"))}
	if _, err := client.RefundPayment(ctx, args, call.Approval{Key: "k"}); err == nil || shop.Writes(h) != nil {
		t.Fatal("a refund ran without a token")
	}
	preview, err := client.PreviewRefundPayment(ctx, args)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := client.RefundPayment(ctx, args, call.Approval{Token: preview.Token, Key: "k"}); err != nil || got.RefundID != "re_1" || shop.Writes(h)[0].Body != `{"partial_amount":0.10}` {
		t.Fatalf("%+v, %v", got, err)
	}
	for want, note := range map[string]call.Nullable[string]{"{}": {}, `{"note":null}`: {Null: true}, `{"note":""}`: call.Some("")} {
		if _, err := client.AnnotatePayment(ctx, payments.AnnotatePaymentArgs{ID: "a", Note: note}, ""); err != nil || shop.Writes(h)[0].Body != want {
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
	h := servertest.Start(t, shop.NewServer(hooks, nil), servertest.Reply(http.StatusOK, `{"amount":1.10,"customer":"c","new_field":[null]}`))
	if got, _ := h.Call("get_payment", `{"id":"a"}`); got != `{"amount":1.10,"customer":"hidden","new_field":[null]}` {
		t.Errorf("after: %s", got)
	}
	refused, _ := h.Call("refund_payment", `{"id":"a"}`)
	shop.WantCode(t, refused, "refused")
	const sent = `{"partial_amount":5.00,"reason":"requested"}`
	preview, _ := h.Call("refund_payment", `{"id":"a","partial_amount":5.00}`)
	shop.Confirm(t, h, "refund_payment", shop.Field(t, preview, "arguments"), "k")
	if shop.Field(t, preview, "request.body") != sent || shop.Writes(h)[0].Body != sent {
		t.Errorf("previewed %s", preview)
	}
}

func TestAHookCannotFailAWriteThatSucceeded(t *testing.T) {
	var hooks payments.Hooks
	hooks.RefundPayment.After = func(context.Context, payments.RefundPaymentArgs, *payments.Refund) error { panic("oops") }
	h := servertest.Start(t, shop.NewServer(hooks, nil), shop.API)
	if text := shop.Confirm(t, h, "refund_payment", shop.Refund, "k"); shop.Field(t, text, "executed") != "true" || strings.Contains(text, "re_1") || strings.Contains(text, "oops") {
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
	h := servertest.Start(t, s, shop.API)

	for how, code := range map[string]string{"refuse": "refused", "error": "outcome_unknown", "panic": "outcome_unknown", "write, then refuse": "outcome_unknown"} {
		confirming, _ := shop.Approve(t, h, "pay", shop.With("{}", "how", how), how)
		runs = 0
		for range 2 {
			text, _ := h.Call("pay", confirming)
			if shop.WantCode(t, text, code); strings.Contains(text, "secret cause") {
				t.Errorf("%s leaks: %s", how, text)
			}
		}
		if (runs == 2) != (code == "refused") {
			t.Errorf("%s ran %d times", how, runs)
		}
	}
	h.Requests()
	typo, _ := h.Call("pay", `{"hw":"x"}`)
	shop.WantCode(t, typo, "invalid_input")
	if text, _ := h.Call("peek", "{}"); shop.Field(t, text, "error.code") != "internal_error" || shop.Writes(h) != nil {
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
	shop.WantCode(t, shop.Confirm(t, servertest.Start(t, s, shop.API), "send", "{}", "k"), "approval_pending")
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
	p := &shop.Person{Action: "decline"}
	shop.CallOver(t, shop.Connect(t, servertest.Start(t, shop.NewServer(hooks, nil), shop.API, shop.Asking), "stdio", "2025-11-25", p.Options()), "refund_payment", shop.Refund)
	if !strings.Contains(p.Asked[0], "partial_amount: `500") {
		t.Error(p.Asked[0])
	}
}

func TestAnAfterHookLeavesEachRecordItsOwnFields(t *testing.T) {
	var hooks payments.Hooks
	hooks.ListPayments.After = func(_ context.Context, _ payments.ListPaymentsArgs, r *payments.ListPaymentsResult) error {
		r.Data = r.Data[1:]
		r.Data[0].Customer = "hidden"
		return nil
	}
	h := servertest.Start(t, shop.NewServer(hooks, nil), servertest.Reply(200, `{"data":[{"id":"a","customer":"x","iban":"A"},{"id":"b","customer":"y","iban":"B"}]}`))
	if text, _ := h.Call("list_payments", "{}"); text != `{"data":[{"customer":"hidden","iban":"B","id":"b"}]}` {
		t.Error(text)
	}
}

func TestEachStepOfTheClientFitsOneKindOfTool(t *testing.T) {
	h := shop.Start(t, shop.API)
	client, ctx, refund := h.Client(), t.Context(), json.RawMessage(shop.Refund)
	preview, err := client.Preview(ctx, "refund_payment", refund)
	if err != nil {
		t.Fatal(err)
	}
	withToken := json.RawMessage(shop.With(shop.Refund, catalog.TokenArg, preview.Token, catalog.KeyArg, "k"))
	_, ofPlainWrite := client.Preview(ctx, "annotate_payment", json.RawMessage(`{"id":"a"}`))
	_, withTokenInside := client.Preview(ctx, "refund_payment", withToken)
	for name, err := range map[string]error{
		"a preview of a plain write":  ofPlainWrite,
		"a preview that has a token":  withTokenInside,
		"a call that needs approval":  client.Call(ctx, "refund_payment", refund, "k", new(call.Result)),
		"such a call with a token":    client.Call(ctx, "refund_payment", withToken, "", new(call.Result)),
		"a plain write, if confirmed": client.Confirm(ctx, "annotate_payment", json.RawMessage(`{"id":"a"}`), call.Approval{Token: "t"}, new(call.Result)),
	} {
		if err == nil {
			t.Errorf("%s gave no error", name)
		}
	}
	if sent := shop.Writes(h); sent != nil {
		t.Errorf("sent %v", sent[0])
	}
}

func TestCodeForAToolThatDoesNotExistStopsTheServer(t *testing.T) {
	for want, mistake := range map[string]func(*call.Server){
		`did you mean "get_payment"`: func(s *call.Server) {
			s.Implement("get_paymnet", func(context.Context, struct{}) (int, error) { return 0, nil })
		},
		`"nothing"`: func(s *call.Server) {
			call.AddBefore(s, "nothing", func(context.Context, *struct{}) error { return nil })
		},
		"must not rename": func(s *call.Server) {
			call.AddBefore(s, "get_payment", func(context.Context, *struct{}) error { return nil })
			s.Keep(func(t *catalog.Tool) bool { t.Name += "_v2"; return true })
		},
	} {
		s := payments.New(payments.Hooks{})
		mistake(s)
		if err := s.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestCodeThatOutlivesItsCallCannotWrite(t *testing.T) {
	s := payments.New(payments.Hooks{})
	var kept context.Context
	call.AddTool(s, catalog.Tool{Name: "later", Safety: catalog.Safety{Effect: catalog.EffectWrite}}, func(ctx context.Context, _ struct{}) (bool, error) {
		kept = ctx
		return true, nil
	})
	h := servertest.Start(t, s, shop.API)
	h.Call("later", "{}")
	if _, err := (payments.Client{}).AnnotatePayment(kept, payments.AnnotatePaymentArgs{ID: "a"}, ""); err == nil || shop.Writes(h) != nil {
		t.Errorf("it wrote: %v", err)
	}
}
