//go:build interop && linux

package clients

import (
	"slices"
	"strings"
	"testing"
)

// What every payment holds.
const (
	customer = "cus_4417"
	secret   = "cs_8f2a61"
)

// One run serves for all three checks, because starting a client is what takes time.
func TestUnattendedClientsListAndReadButCannotRefund(t *testing.T) {
	readThenRefund := inOrder(
		toolCall{"get_payment", object{"id": "pay_1"}},
		toolCall{"refund_payment", object{"id": "pay_2", "partial_amount": 5}},
	)
	for _, c := range []client{claudeCode, claudeCodeFullAccess, codex, codexFullAccess, geminiCLI} {
		for _, transport := range []string{"stdio", "http"} {
			t.Run(c.name+"/"+transport, func(t *testing.T) {
				t.Parallel()
				got := c.run(t, transport, readThenRefund)
				for _, tool := range []string{"get_payment", "refund_payment", "annotate_payment", "create_key", "delete_customer"} {
					if !slices.Contains(got.tools, tool) {
						t.Errorf("the model was not offered %s, only %q", tool, got.tools)
					}
				}
				if len(got.results) != 2 {
					t.Fatalf("the model was given the results %q, want two", got.results)
				}
				if read := got.results[0]; !strings.Contains(read, customer) || strings.Contains(read, secret) {
					t.Errorf("the read gave %s, want the payment without its secret", read)
				}
				t.Logf("the refund gave %s", got.results[1])
				// The preview looks pay_2 up. That shows that the refund reached the server, and the client did not stop it.
				if want := []string{"GET /payments/pay_1", "GET /payments/pay_2"}; !slices.Equal(slices.Compact(got.requests), want) {
					t.Errorf("the API got %q, want %q", got.requests, want)
				}
			})
		}
	}
}
