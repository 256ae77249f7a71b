package web

import (
	"net/http"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func (s *site) serveMCP(w http.ResponseWriter, r *http.Request) {
	toolset, isMCP := s.toolset(r.URL.Path)
	if isMCP && !s.browsers.Admit(w, r) {
		return
	}
	switch known := s.guard.Authenticate(w, r); {
	case known == nil:
	case isMCP:
		caller := *known
		caller.Toolset, caller.Header = toolset, r.Header
		caller.Groups = s.Settings.GroupsOf(caller.User, caller.Groups...)
		s.MCP(w, r, &caller)
	default:
		http.NotFound(w, r)
	}
}

// toolset finds the toolset of an MCP path: the operator's at /mcp, and billing at /mcp/billing.
func (s *site) toolset(path string) (name string, isMCP bool) {
	server := &s.Settings.Server
	if path == server.Path {
		return server.Toolset, true
	}
	name, below := strings.CutPrefix(path, strings.TrimSuffix(server.Path, "/")+"/")
	// A path cannot widen a named toolset that the operator chose.
	widens := name != server.Toolset && s.Settings.IsNamedToolset(server.Toolset)
	missing := name == catalog.CodeToolset && !s.Settings.IsNamedToolset(name) && !s.Pipeline.Tools().Defines(name)
	return name, below && slices.Contains(s.toolsets, name) && !widens && !missing
}
