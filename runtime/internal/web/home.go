package web

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/internal/page"
)

var homePage = page.Set{Source: `{{define "home" -}}
{{template "head"}}
<title>{{.Title}} MCP server</title>
<main>
  <h1>{{.Title}} MCP server</h1>
  <p>This server is for MCP clients, such as an AI assistant. Add this address to your client:</p>
  <pre>{{.Address}}</pre>
</main>
{{end}}`}

// home answers a person who has opened the server, or one of its MCP paths, in a browser.
func (s *site) home(w http.ResponseWriter, r *http.Request) bool {
	if r.Method != http.MethodGet || !strings.HasPrefix(r.Header.Get("Accept"), "text/html") {
		return false
	}
	path := r.URL.Path
	if path == "/" {
		path = s.Settings.Server.Path
	}
	if _, isMCP := s.toolset(path); !isMCP {
		return false
	}
	if s.browsers.Admit(w, r) {
		homePage.Show(w, http.StatusOK, "home", struct{ Title, Address string }{cmp.Or(s.Catalog.Title, s.Catalog.Name), s.origin(r) + path})
	}
	return true
}

// origin is where clients reach the server. On the network, a server that has no public_url knows only the name that it was called by.
func (s *site) origin(r *http.Request) string {
	origin := s.Settings.PublicOrigin()
	if s.Settings.Server.PublicURL != "" || s.browsers.Loopback {
		return origin
	}
	scheme, _, _ := strings.Cut(origin, "://")
	return scheme + "://" + r.Host
}
