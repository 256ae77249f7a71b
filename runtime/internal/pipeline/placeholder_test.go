package pipeline_test

import (
	"context"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/internal/mark"
	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

func TestNoMarkReachesTheAPI(t *testing.T) {
	h := shop.Start(t, shop.API)
	for _, c := range [][3]string{
		{"get_payment", `{"id":"[redacted]"}`, "$.id: holds"},
		{"refund_payment", `{"id":"pay_1","partial_amount":"[left out: 9 bytes]"}`, "$.partial_amount: holds"},
		{"refund_payment", `{"id":"pay_1","mcp_replayed":true}`, "$.mcp_replayed: is"},
	} {
		text, _ := h.Call(c[0], c[1])
		if shop.WantCode(t, text, "invalid_input"); !strings.Contains(text, c[2]) || !strings.Contains(text, "Nothing was sent") {
			t.Errorf("%s: got %s", c[1], text)
		}
	}
	if sent := h.Requests(); sent != nil {
		t.Errorf("sent %v", sent[0])
	}
}

func TestAHookMayRemoveAMarkButNotAddOne(t *testing.T) {
	var hooks payments.Hooks
	hooks.GetPayment.Before = func(_ context.Context, args *payments.GetPaymentArgs) error {
		args.ID = map[string]string{mark.Hidden: "pay_1", "pay_2": mark.Hidden}[args.ID]
		return nil
	}
	h := servertest.Start(t, shop.NewServer(hooks, nil), shop.API)
	text, _ := h.Call("get_payment", `{"id":"[redacted]"}`)
	shop.WantCode(t, text, "")
	text, _ = h.Call("get_payment", `{"id":"pay_2"}`)
	shop.WantCode(t, text, "invalid_input")
	if sent := h.Requests(); len(sent) != 1 {
		t.Errorf("sent %d requests", len(sent))
	}
}
