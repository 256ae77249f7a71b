package attribution_test

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/attribution"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/control"
)

func TestHeadersHoldOnlyBoundedPrintableText(t *testing.T) {
	c := attribution.Call{
		Catalog: &catalog.Catalog{IntentHeader: "Why", CallHeaders: []catalog.Header{{Name: "Who", Value: "{tool}/{client}"}, {Name: "Via", Value: "{header:via}"}}},
		Caller:  &call.Caller{ClientName: "é\r\n{tool}" + strings.Repeat("x", 500)}, Tool: "pay",
	}
	header := http.Header{}
	c.Add(header, control.Intent{Text: strings.Repeat("\x01é", 5000), ID: "id"})
	if who := header.Get("Who"); !strings.HasPrefix(who, "pay/{tool}x") || len(who) != 128 || header["Via"] != nil {
		t.Errorf("got %v", header)
	}
	var why struct {
		Intent    string `json:"intent"`
		Truncated bool   `json:"truncated"`
	}
	text, _ := base64.RawURLEncoding.DecodeString(header.Get("Why"))
	if err := json.Unmarshal(text, &why); err != nil || !why.Truncated || len(header.Get("Why")) > 7000 || len(why.Intent) < 1000 || strings.ContainsRune(why.Intent, utf8.RuneError) {
		t.Errorf("%v: %s", err, text)
	}
}
