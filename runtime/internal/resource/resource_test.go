package resource

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/config"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
)

const site = "https://mcp.example.com"

func shop(t *testing.T, path string) *Resource {
	t.Helper()
	c := &catalog.Catalog{Name: "shop", Title: "Shop", Toolsets: []catalog.Toolset{{Name: "billing"}}}
	s := config.Defaults(c)
	s.Server.PublicURL, s.Server.Path, s.Server.Profile, s.Server.TrustedProxies = site, path, catalog.ProfileStandard, []string{"10.0.0.0/8"}
	res, err := New(program.Host{Settings: s, Catalog: c}, "https://id.example.com", []string{"read", "write"})
	if err != nil {
		t.Fatal(err)
	}
	return res
}

func request(t *testing.T, method, address string) *http.Request {
	return httptest.NewRequestWithContext(t.Context(), method, address, nil)
}

func TestOnlyItsOwnNamesAreTheResource(t *testing.T) {
	res := shop(t, "/mcp")
	for uri, want := range map[string]bool{
		site + "/mcp": true, site + "/mcp/": true, site + "/mcp/billing": true, "HTTPS://MCP.example.com:443/mcp": true,
		"": false, site: false, site + "/MCP": false, site + "/mcp2": false, site + "/mcp/other": false, site + "/mcp?": false, site + "/mcp#": false,
		"http://mcp.example.com/mcp": false, site + ":8443/mcp": false, site + ".other.example/mcp": false, "https://ann@mcp.example.com/mcp": false,
	} {
		if res.Is(uri) != want {
			t.Errorf("%q: want %v", uri, want)
		}
	}
	if atRoot := shop(t, "/"); atRoot.URI != site || !atRoot.Is(site) || !atRoot.Is(site+"/") || atRoot.Is(site+"/mcp") {
		t.Errorf("a server at the root has other names than %s", atRoot.URI)
	}
}

func TestCapOnlyLowers(t *testing.T) {
	for given, want := range map[catalog.Profile]catalog.Profile{"read_only": "read_only", "standard": "standard", "admin": "standard"} {
		if got := shop(t, "/mcp").Cap(given); got != want {
			t.Errorf("%s became %s", given, got)
		}
	}
}

func TestRoutes(t *testing.T) {
	const described = `{"resource":"` + site + `/mcp","resource_name":"Shop","authorization_servers":["https://id.example.com"],` +
		`"scopes_supported":["read","write"],"bearer_methods_supported":["header"]}`
	for _, c := range []struct {
		method, address, peer string
		// status is 0 for a request that is left to others.
		status int
		body   string
	}{
		{"GET", site + metadataPath, "192.0.2.1", 200, described},
		{"GET", site + metadataPath + "/mcp", "192.0.2.1", 200, described},
		{"GET", site + metadataPath + "/mcp/billing", "192.0.2.1", 200, site + `/mcp/billing"`},
		{"GET", site + metadataPath + "/other", "192.0.2.1", 404, ""},
		{"OPTIONS", site + metadataPath, "192.0.2.1", 204, ""},
		{"POST", site + metadataPath, "192.0.2.1", 405, "use GET"},
		{"POST", site + "/mcp", "192.0.2.1", 0, ""},
		{"POST", "http://mcp.example.com/mcp", "192.0.2.1", 400, "use https"},
		{"POST", "http://mcp.example.com/mcp", "10.1.2.3", 0, ""},
	} {
		w, r := httptest.NewRecorder(), request(t, c.method, c.address)
		w.Code, r.RemoteAddr = 0, c.peer+":1"
		if answered := shop(t, "/mcp").Routes(w, r); answered != (c.status != 0) || w.Code != c.status || !strings.Contains(w.Body.String(), c.body) {
			t.Errorf("%s %s from %s: answered=%v, %d %s", c.method, c.address, c.peer, answered, w.Code, w.Body)
		}
	}
}

func TestRefusalsLeadToTheMetadata(t *testing.T) {
	res := shop(t, "/mcp")
	challenge := func(path string) string {
		return `Bearer resource_metadata="` + site + metadataPath + path + `", scope="read write"`
	}
	for _, c := range []struct {
		refuse       http.HandlerFunc
		path, bearer string
		status       int
		challenge    string
	}{
		{res.Unauthorized, "/mcp", "", 401, challenge("/mcp")},
		{res.Unauthorized, "/mcp/billing", "old", 401, challenge("/mcp/billing") + `, error="invalid_token"`},
		{res.Unauthorized, "/other%22", "", 401, challenge("/mcp")},
		{res.Forbidden, "/mcp", "weak", 403, challenge("/mcp") + `, error="insufficient_scope"`},
		{func(w http.ResponseWriter, _ *http.Request) { Unavailable(w) }, "/mcp", "good", 503, ""},
	} {
		w, r := httptest.NewRecorder(), request(t, "POST", site+c.path)
		r.Header.Set("Authorization", "Bearer "+c.bearer)
		c.refuse(w, r)
		if h := w.Header(); w.Code != c.status || h.Get("WWW-Authenticate") != c.challenge || h.Get("Cache-Control") != "no-store" {
			t.Errorf("%s: got %d %v, want %d %s", c.path, w.Code, h, c.status, c.challenge)
		}
	}
}
