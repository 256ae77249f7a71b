package result

import (
	"testing"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func TestID(t *testing.T) {
	refund := &catalog.Tool{Name: "refund_payment"}
	key := &catalog.Tool{Name: "create_key", Safety: catalog.Safety{Risks: []catalog.Risk{catalog.RiskCredential}}}
	for _, test := range []struct {
		tool                            *catalog.Tool
		mediaType, body, location, want string
	}{
		{refund, JSON, `{"charge_id":"ch_1","id":"re_1"}`, "/other/9", "re_1"},
		{refund, JSON, `{"id":12345678901234567890}`, "", "12345678901234567890"},
		{refund, JSON, `{"customer_id":"c_1","payment_id":"pay_1","refund_id":"re_1"}`, "", "re_1"},
		{refund, JSON, `{"requestId":"r_1","data":{"id":"re_1"},"meta":{"id":"m_1"}}`, "", "re_1"},
		{refund, JSON, `{"payment":{"id":"pay_1"},"refund":{"id":"re_1"},"customer":{"id":"c_1"}}`, "", "re_1"},
		{refund, JSON, `{"Refunds":[{"RefundID":"re_1"}]}`, "", "re_1"},
		{refund, JSON, `{"paymentPspReference":"pay_1","pspReference":"881"}`, "", "881"},
		{refund, JSON, `{"paid":"5","transaction_id":"t_1"}`, "", "t_1"},
		{refund, JSON, `{"customer_id":"c_1","order_id":"o_1"}`, "", ""},
		{refund, JSON, `[{"id":"re_1"},{"id":"re_2"}]`, "", ""},
		{refund, JSON, `{"id":"sk_[redacted]"}`, "", ""},
		{refund, JSON, `"re_1"`, "", "re_1"},
		{refund, Text, "re_1\n", "", "re_1"},
		{refund, Text, "OK", "", ""},
		{refund, Text, "Refund 1 made", "https://api.example/v1/refunds/re_1/?signature=s3cret", "re_1"},
		{refund, "application/pdf", "1", "/refunds", ""},
		{key, JSON, `{"data":{"id":"key_1","value":"s3cret"}}`, "", "key_1"},
		{key, JSON, `{"role_id":"s3cret"}`, "/reset/s3cret", ""},
		{key, Text, "s3cret", "", ""},
	} {
		r := Result{MediaType: test.mediaType, Body: []byte(test.body)}
		if got := r.ID(test.tool, value.Object{"payment": "pay_1"}, test.location); got != test.want {
			t.Errorf("%s at %q has the id %q, want %q", test.body, test.location, got, test.want)
		}
	}
}
