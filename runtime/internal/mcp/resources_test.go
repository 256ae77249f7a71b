package mcp_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen/internal/mark"
	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

func TestAFileKeepsItsBytes(t *testing.T) {
	const key = "ownkey-4f81c2d97ab3"
	for _, content := range []string{"{\n \"password\": \"Passwort\"\n}\n", "", "cr\xe8me", "key=" + key, strings.Repeat("\xff", 9000), strings.Repeat("line\n", 9000)} {
		h := shop.Start(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/plain")
			w.Header().Set("Content-Disposition", `attachment; filename="a.txt"`)
			_, _ = w.Write([]byte(content))
		}, func(o *servertest.Options) { o.APIKey, o.MaxResultBytes = key, 2000 })
		for _, over := range []string{"stdio", "http"} {
			h.Caller.User = "ann"
			session := shop.Connect(t, h, over, "2025-11-25", nil)
			got, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: "get_payment", Arguments: json.RawMessage(`{"id":"pay_1"}`)})
			if err != nil {
				t.Fatal(err)
			}
			var file []byte
			if link, ok := got.Content[len(got.Content)-1].(*sdk.ResourceLink); ok != (len(content) > 2000) {
				t.Fatalf("%d bytes, and a link: %v", len(content), ok)
			} else if ok {
				read, err := session.ReadResource(t.Context(), &sdk.ReadResourceParams{URI: link.URI})
				if err != nil {
					t.Fatal(err)
				}
				file, h.Caller.User = read.Contents[0].Blob, "bob"
				if _, err := shop.Connect(t, h, over, "2025-11-25", nil).ReadResource(t.Context(), &sdk.ReadResourceParams{URI: link.URI}); err == nil {
					t.Error("another user read the file")
				}
			} else if embedded, ok := got.Content[0].(*sdk.EmbeddedResource); ok {
				file = embedded.Resource.Blob
			} else {
				file = []byte(got.Content[0].(*sdk.TextContent).Text)
			}
			about := got.Content[1].(*sdk.TextContent).Text
			if !bytes.Equal(file, []byte(strings.ReplaceAll(content, key, mark.Hidden))) || strings.Contains(about, "masked") != strings.Contains(content, key) {
				t.Errorf("%.20q over %s: got %.20q and %s", content, over, file, about)
			}
		}
	}
}

func TestALongBatchIsRefusedWhole(t *testing.T) {
	const ping = `{"jsonrpc":"2.0","id":1,"method":"ping"}`
	h, batch := shop.Start(t, shop.API), "["+strings.Repeat(ping+",", 100)+ping+"]\n"
	var out strings.Builder
	if err := h.ServeStdio(t.Context(), strings.NewReader(batch), &out); err != nil || !strings.Contains(out.String(), "at most 100 messages") {
		t.Errorf("stdio: %s, %v", &out, err)
	}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/mcp", strings.NewReader(batch)))
	if w.Code != http.StatusRequestEntityTooLarge {
		t.Errorf("HTTP: %d %s", w.Code, w.Body)
	}
}
