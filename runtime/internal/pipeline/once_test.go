package pipeline_test

import (
	"io"
	"net/http"
	"slices"
	"testing"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

func TestACompletedKeyOutlivesTheCredential(t *testing.T) {
	api, state := shop.Start(t, shop.API), t.TempDir()
	withKey := func(key string) *servertest.Harness {
		return shop.Start(t, nil, func(o *servertest.Options) { o.APIKey, o.StateDir, o.BackendURL = key, state, api.BackendURL })
	}
	before, after := withKey("first-key"), withKey("second-key")
	confirming, _ := shop.Approve(t, before, "refund_payment", shop.Refund, "k")
	before.Call("refund_payment", confirming)
	withOldToken, _ := after.Call("refund_payment", confirming)
	for _, text := range []string{withOldToken, shop.Confirm(t, after, "refund_payment", shop.Refund, "k")} {
		if shop.Field(t, text, "mcp_replayed") != "true" {
			t.Error(text)
		}
	}
	if sent := len(shop.Writes(api)); sent != 1 {
		t.Errorf("sent %d times", sent)
	}
}

func TestTheServerSuppliesAKeyInTheBodyAndANewOneAfterARefusal(t *testing.T) {
	var keys []string
	h := servertest.Start(t, shop.NewServer(payments.Hooks{}, shop.On("refund_payment", func(tool *catalog.Tool) {
		tool.Args = append(slices.Clip(tool.Args), catalog.Arg{Name: "request_key", In: catalog.InField, Key: true, Fixed: catalog.KeyPlaceholder})
	})), shop.OnWrite(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		keys = append(keys, shop.Field(t, string(body), "request_key"))
		if r.Header.Get("Idempotency-Key") != keys[len(keys)-1] {
			t.Errorf("the header is %q, and the body %s", r.Header.Get("Idempotency-Key"), body)
		}
		if keys[len(keys)-1] == keys[0] { // the API replays its refusal
			w.WriteHeader(http.StatusPaymentRequired)
		}
	}))
	confirming, _ := shop.Approve(t, h, "refund_payment", shop.Refund, "k")
	for _, code := range []string{"upstream_error", "", ""} {
		text, _ := h.Call("refund_payment", confirming)
		shop.WantCode(t, text, code)
	}
	if len(keys) != 2 || len(keys[0]) != 36 || `"`+keys[0]+`"` == string(catalog.KeyPlaceholder) {
		t.Errorf("the API saw %q", keys)
	}
}

func TestAPanicInFormatErrorLeavesTheUsualWording(t *testing.T) {
	s := payments.New(payments.Hooks{})
	s.FormatError = func(string, *fault.Error) string { panic("oops") }
	text, _ := servertest.Start(t, s, nil).Call("get_payment", "{}")
	shop.WantCode(t, text, "invalid_input")
}
