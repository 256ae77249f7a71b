package servertest_test

import (
	"net/http"
	"testing"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

func ExampleStart() {
	_ = func(t *testing.T) { // TestGetPayment
		h := servertest.Start(t, payments.New(payments.Hooks{}), servertest.Reply(http.StatusOK, `{"status":"paid"}`))
		if text, failed := h.Call("get_payment", `{"id":"pay_1"}`); failed || text != `{"status":"paid"}` {
			t.Error(text)
		}
		if sent := h.Requests(); len(sent) != 1 || sent[0].Line != "GET /payments/pay_1" {
			t.Errorf("the API got %v", sent)
		}
	}
}
