package shape_test

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

func TestSecretsAreRedactedInUntidyReplies(t *testing.T) {
	const form, object = "application/x-www-form-urlencoded", "application/json"
	for body, mediaType := range map[string]string{
		"a=kept&user%5Bpassword%5D=hunter2":                  form,
		"a=kept&secrets[a]=hunter2&token[]=hunter2":          form,
		"a=kept;b&rate=100%&access_token=hunter2":            form,
		`{"a":"kept","password":"hunter2"}`:                  form,
		`{"client_secret": "\"hunter2","a":"kept","r":NaN}`:  object,
		`{'cvv': 'hunter2', 'a': 'kept'}`:                    object,
		`{"secret":"hunter2"}` + "\n" + `{"a":"kept"}`:       object,
		`{"a":"kept","secrets":{"b":"hunter2","c":"hunter2`:  object,
		`{"a":"kept","authorization":{"password":"hunter2 2`: object,
	} {
		h := shop.Start(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", mediaType)
			_, _ = io.WriteString(w, body)
		})
		if text, _ := h.Call("get_payment", `{"id":"a"}`); strings.Contains(text, "hunter2") || !strings.Contains(text, "kept") {
			t.Errorf("%s gave %s", body, text)
		}
	}
}

func TestABrokenContractQuotesNoSecret(t *testing.T) {
	h := servertest.Start(t, shop.NewServer(payments.Hooks{}, func(t *catalog.Tool) {
		t.Output = &catalog.Output{Strict: `{"properties":{"client_secret":{"format":"uuid"},"secrets":{"items":{"format":"uuid"}},"cvv":{"maximum":9}}}`}
	}), servertest.Reply(http.StatusOK, `{"client_secret":"hunter2","secrets":["hunter2"],"cvv":737}`))
	for _, tool := range []string{"get_payment", "annotate_payment"} {
		if text, _ := h.Call(tool, `{"id":"a"}`); strings.Contains(text, "hunter2") || strings.Contains(text, "737") || !strings.Contains(text, "$.cvv") {
			t.Error(text)
		}
	}
}

func TestACutResultFitsTheListedOutputSchema(t *testing.T) {
	const schema = `{"type":"object","additionalProperties":false,"properties":{"data":{"type":"array"},"next":{"format":"uri"},"meta":{"properties":{"mode":{"enum":["live"]}}}}}`
	var listed struct{ OutputSchema json.RawMessage }
	h := servertest.Start(t, shop.NewServer(payments.Hooks{}, shop.On("list_payments", func(tool *catalog.Tool) {
		tool.Output = &catalog.Output{Schema: schema, Strict: schema}
		_ = json.Unmarshal(tool.AppendListing(nil), &listed)
	})), servertest.Reply(http.StatusOK, `{"data":[`+strings.Repeat("1234,", 2000)+`0],"next":"https://a.example/2","meta":{"mode":"live"}}`),
		func(o *servertest.Options) { o.MaxResultBytes = 4000 })
	text, _ := h.Call("list_payments", "{}")
	var result any
	_ = json.Unmarshal([]byte(text), &result)
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat = true
	_ = compiler.AddResource("listed", strings.NewReader(string(listed.OutputSchema)))
	if err := compiler.MustCompile("listed").Validate(result); err != nil || shop.Field(t, text, "mcp_truncated.path") != "$.data" {
		t.Errorf("%v in %.100s", err, text)
	}
}

func TestAHandWrittenOutputSchemaMayHaveSpaces(t *testing.T) {
	tool := catalog.Tool{Name: "a", Narrowable: true, Safety: catalog.Safety{Effect: catalog.EffectRead}}
	tool.Output = &catalog.Output{Schema: `{ "type": "object", "additionalProperties": false }`}
	if listed := tool.AppendListing(nil); !json.Valid(listed) || !strings.Contains(string(listed), "^mcp_(truncated|") {
		t.Errorf("%s", listed)
	}
}

func TestAToolHidesAndKeepsItsOwnPaths(t *testing.T) {
	h := servertest.Start(t, shop.NewServer(payments.Hooks{}, shop.On("get_payment", func(t *catalog.Tool) {
		t.Secrets, t.NotSecrets = []string{"$.iban"}, []string{"$.token"}
	})), servertest.Reply(http.StatusOK, `{"iban":"a","token":"x9k2m4p7"}`))
	for _, c := range [][3]string{
		{"get_payment", `{"id":"a"}`, `{"iban":"[redacted]","token":"x9k2m4p7"}`},
		{"list_payments", `{}`, `{"iban":"a","token":"[redacted]"}`},
	} {
		if text, _ := h.Call(c[0], c[1]); text != c[2] {
			t.Errorf("%s gave %s", c[0], text)
		}
	}
}
