package servertest_test

import (
	"testing"

	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func TestATestCanPlayThePerson(t *testing.T) {
	h := shop.Start(t, shop.API, shop.Asking)
	for code, decide := range map[string]func(id string){"": h.Approve, "declined": func(id string) { h.Deny(id, "no") }, "approval_pending": func(string) {}} {
		args := shop.With(`{"partial_amount":5}`, "id", "pay_"+code)
		preview, _ := h.Call("refund_payment", args)
		decide(shop.Field(t, preview, "approval_id"))
		text, _ := h.Call("refund_payment", shop.With(args, catalog.TokenArg, shop.Field(t, preview, catalog.TokenArg), catalog.KeyArg, "key "+code))
		if shop.WantCode(t, text, code); (shop.Writes(h) != nil) != (code == "") {
			t.Errorf("%q gave %s", code, text)
		}
	}
}
