package web

import (
	"net/http"
	"slices"
	"strings"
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
	widens := name != server.Toolset && slices.Index(s.toolsets, server.Toolset) > 1
	return name, below && slices.Contains(s.toolsets, name) && !widens
}
