package web

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/config"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
)

func TestPathsOfAServerWithANamedToolset(t *testing.T) {
	c := &catalog.Catalog{Name: "shop", Toolsets: []catalog.Toolset{{Name: "billing"}, {Name: "support"}}}
	s := config.Defaults(c)
	s.Server.Toolset = "billing"
	p, err := pipeline.New(call.NewServer(c), pipeline.Options{})
	if err != nil {
		t.Fatal(err)
	}
	site, err := newSite(t.Context(), Parts{
		Host: program.Host{Settings: s, Catalog: c}, Pipeline: p, Ready: `{"catalogHash":"own"}`,
		MCP: func(w http.ResponseWriter, _ *http.Request, caller *call.Caller) {
			_, _ = io.WriteString(w, caller.Toolset)
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"/health": `{"status":"ok"}`, "/ready": `{"catalogHash":"own","status":"ready"}`, "/metrics": "404",
		"/mcp": "billing", "/mcp/billing": "billing", "/mcp/support": "404", "/mcp/full": "404",
	} {
		w := httptest.NewRecorder()
		site.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "http://127.0.0.1"+path, nil))
		if !strings.HasPrefix(w.Body.String(), want) {
			t.Errorf("%s: got %s, want %s", path, w.Body, want)
		}
	}
}
