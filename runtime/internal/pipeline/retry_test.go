package pipeline_test

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

// afterTheWrite is api with another answer to the reads that follow a write.
func afterTheWrite(read http.HandlerFunc) http.HandlerFunc {
	var written atomic.Bool
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet && written.Load() {
			read(w, r)
			return
		}
		written.Store(r.Method != http.MethodGet)
		shop.API(w, r)
	}
}

func TestARetryIsNotRefusedForWhatTheFirstRunChanged(t *testing.T) {
	onlyPaid := func(amount json.Number) *call.Server {
		var hooks payments.Hooks
		hooks.RefundPayment.Before = func(ctx context.Context, a *payments.RefundPaymentArgs) error {
			p, err := payments.Client{}.GetPayment(ctx, payments.GetPaymentArgs{ID: a.ID})
			if a.PartialAmount = &amount; err == nil && p.Status != payments.StatusPaid {
				return call.Refuse("only a paid payment can be refunded")
			}
			return err
		}
		return shop.NewServer(hooks, nil)
	}
	limited := shop.NewServer(payments.Hooks{}, shop.On("refund_payment", func(t *catalog.Tool) {
		t.Safety.Limit = &catalog.Limit{Name: "r", Amount: "partial_amount", Currency: "context.currency", Caps: []catalog.Cap{{Currency: "eur", PerCall: "200"}}}
	}))
	refunded := servertest.Reply(http.StatusOK, `{"status":"refunded"}`)
	for name, c := range map[string]struct {
		server      *call.Server
		read        http.HandlerFunc
		want, other string
	}{
		"a hook":            {onlyPaid("5"), refunded, `"mcp_replayed":true`, "refused"},
		"a hook that edits": {onlyPaid("4"), refunded, "the earlier one may have completed", "refused"},
		"a limit's lookup":  {limited, servertest.Reply(http.StatusServiceUnavailable, `{}`), `"mcp_replayed":true`, "upstream_error"},
	} {
		t.Run(name, func(t *testing.T) {
			h := servertest.Start(t, c.server, afterTheWrite(c.read))
			confirming, _ := shop.Approve(t, h, "refund_payment", shop.Refund, "k")
			h.Call("refund_payment", confirming)
			if text, _ := h.Call("refund_payment", confirming); !strings.Contains(text, c.want) || len(shop.Writes(h)) != 1 {
				t.Error(text)
			}
			text, _ := h.Call("refund_payment", shop.With(shop.Refund, catalog.KeyArg, "unused"))
			shop.WantCode(t, text, c.other)
		})
	}
}

func TestOnlyACallerWithAKeyIsToldToRepeat(t *testing.T) {
	h := servertest.Start(t, shop.NewServer(payments.Hooks{}, func(t *catalog.Tool) {
		if t.Safety.Replays = t.Safety.Keyed(); t.Name == "annotate_payment" {
			t.Safety.Limit = &catalog.Limit{Name: "notes", CallsPerDay: 50}
		}
	}), shop.OnWrite(servertest.Reply(http.StatusInternalServerError, `{}`)), shop.Asking)
	keyed, _ := h.Call("annotate_payment", `{"id":"a","idempotency_key":"k"}`)
	keyless, _ := h.Call("annotate_payment", `{"id":"b"}`)
	asked := shop.CallOver(t, shop.Connect(t, h, "stdio", "2025-11-25", shop.Approving().Options()), "refund_payment", shop.Refund)
	for text, want := range map[string]string{keyed: "true", keyless: "false", asked: "false"} {
		if shop.WantCode(t, text, "outcome_unknown"); shop.Field(t, text, "error.retryable") != want {
			t.Errorf("want retryable %s: %s", want, text)
		}
	}
}

func TestAGETThatMovesMoneyIsSentOnce(t *testing.T) {
	h := servertest.Start(t, shop.NewServer(payments.Hooks{}, shop.On("list_payments", func(t *catalog.Tool) {
		t.Safety.Risks = []catalog.Risk{catalog.RiskMoneyMovement}
		t.Safety = t.Safety.Implied()
	})), servertest.Reply(http.StatusGatewayTimeout, `{}`), func(o *servertest.Options) { o.Retries = 2 })
	confirming, _ := shop.Approve(t, h, "list_payments", "{}", "k")
	for range 2 {
		text, _ := h.Call("list_payments", confirming)
		shop.WantCode(t, text, "outcome_unknown")
	}
	if sent := len(h.Requests()); sent != 1 {
		t.Errorf("sent %d times", sent)
	}
}

func TestARedirectProvesNothingAboutAWrite(t *testing.T) {
	for _, status := range []int{http.StatusFound, http.StatusSeeOther} {
		h := shop.Start(t, shop.OnWrite(func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/login?session=hunter2", status) }))
		text := shop.Confirm(t, h, "refund_payment", shop.Refund, "k")
		if shop.WantCode(t, text, "outcome_unknown"); !strings.Contains(text, "points to /login") || strings.Contains(text, "hunter2") {
			t.Error(text)
		}
	}
}

func TestTheDynamicToolsetHonoursAnyWritesKey(t *testing.T) {
	h := servertest.Start(t, shop.NewServer(payments.Hooks{}, shop.On("annotate_payment", func(t *catalog.Tool) { t.Safety.Idempotency = catalog.IdempotencyNone })), shop.API)
	h.Caller.Toolset = catalog.DynamicToolset
	for range 2 {
		h.Call(catalog.WriteTool, `{"name":"annotate_payment","arguments":{"id":"a"},"idempotency_key":"k"}`)
	}
	if sent := len(shop.Writes(h)); sent != 1 {
		t.Errorf("sent %d times", sent)
	}
	text, _ := h.Call(catalog.WriteTool, `{"name":"refund_payment","arguments":`+shop.Refund+`}`)
	if !strings.Contains(shop.Field(t, text, "next_step"), "call "+catalog.WriteTool) {
		t.Error(text)
	}
}
