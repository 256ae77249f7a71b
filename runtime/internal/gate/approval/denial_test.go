package approval_test

import (
	"testing"

	"github.com/mcpgen/mcpgen/internal/test/shop"
)

func TestADenialDoesNotHideThatItsKeyHasRunSince(t *testing.T) {
	o := openOffice(t, "ask", nil)
	first, denied := o.ask(shop.Refund, "k")
	if err := o.Desk.Deny(t.Context(), ann, first, ""); err != nil {
		t.Fatal(err)
	}
	o.want(denied, "declined", 0)
	second, approved := o.ask(shop.Refund, "k")
	o.approve(ann, second, nil)
	o.want(approved, "", 1)
	o.want(denied, "", 0) // a replay
}
