package web

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/config"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

func TestABrowserIsToldWhatTheAddressIsFor(t *testing.T) {
	const browser = "text/html,application/xhtml+xml,*/*;q=0.8"
	for _, c := range []struct{ bind, publicURL, opened, accept, want string }{
		{"127.0.0.1", "", "http://localhost:8080/", browser, ">http://127.0.0.1:8080/mcp<"},
		{"127.0.0.1", "", "http://127.0.0.1:8080/mcp/dynamic", browser, ">http://127.0.0.1:8080/mcp/dynamic<"},
		{"0.0.0.0", "", "http://shop.example:81/mcp", browser, ">http://shop.example:81/mcp<"},
		{"0.0.0.0", "https://shop.example", "http://shop.example/mcp", browser, ">https://shop.example/mcp<"},
		{"127.0.0.1", "", "http://other.example/mcp", browser, "allowed_hosts"},
		{"127.0.0.1", "", "http://127.0.0.1/other", browser, "unauthorized"},
		{"127.0.0.1", "", "http://127.0.0.1/mcp", "text/event-stream", "unauthorized"},
	} {
		shop := &catalog.Catalog{Name: "shop"}
		s := config.Defaults(shop)
		s.Server.Bind, s.Server.PublicURL, s.Server.Auth.Mode, s.Server.Auth.Token = c.bind, c.publicURL, settings.AuthStatic, "a-token"
		p, err := pipeline.New(call.NewServer(shop), pipeline.Options{})
		if err != nil {
			t.Fatal(err)
		}
		site, err := newSite(t.Context(), Parts{Host: program.Host{Settings: s, Catalog: shop}, Pipeline: p})
		if err != nil {
			t.Fatal(err)
		}
		w, r := httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), http.MethodGet, c.opened, nil)
		r.Header.Set("Accept", c.accept)
		site.ServeHTTP(w, r)
		if !strings.Contains(w.Body.String(), c.want) {
			t.Errorf("%s: no %s in %s", c.opened, c.want, w.Body)
		}
	}
}
