package pipeline_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

func TestAPreviewShowsEachEncodingWithoutSecrets(t *testing.T) {
	for encoding, want := range map[catalog.Encoding]string{
		catalog.EncodingXML: "<user>ann</user>", catalog.EncodingYAML: `user: "ann"`, catalog.EncodingLines: `"user":"ann"`,
	} {
		h := servertest.Start(t, shop.NewServer(payments.Hooks{}, shop.On("refund_payment", func(tool *catalog.Tool) {
			tool.Request = new(*tool.Request)
			tool.Request.Body = &catalog.Body{MediaType: "text/plain", Encoding: encoding, XML: `{"root":{"name":"refund"}}`}
			tool.Args = append(slices.Clip(tool.Args), catalog.Arg{Name: "login", In: catalog.InField, Fixed: `{"user":"ann","password":"hunter<2>"}`})
		})), http.HandlerFunc(shop.API))
		preview, _ := h.Call("refund_payment", shop.Refund)
		if !strings.Contains(shop.Field(t, preview, "request.body"), want) || strings.Contains(preview, "hunter") {
			t.Errorf("%s: %s", encoding, preview)
		}
	}
}
