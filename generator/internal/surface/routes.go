package surface

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// otherRoutes lists the operations that are not tools, and that a tool's path value could lead to.
func (s *builder) otherRoutes() (routes []string) {
	starts := map[string]bool{}
	for _, t := range s.Catalog.Tools {
		if t.Request != nil && strings.Contains(t.Request.Path, "{") {
			starts[fixedStart(wire.Route(t))] = true
		}
	}
	for _, e := range s.Entries {
		op := e.Operation
		if e.Tool != nil || op.Method == "" {
			continue
		}
		t := &catalog.Tool{Request: &catalog.Request{Method: op.Method, Path: op.Path, Server: s.server(op)}}
		for _, p := range op.Params {
			t.Args = append(t.Args, p.Wire)
		}
		route := wire.Route(t)
		own := fixedStart(route)
		for start := range starts {
			if strings.HasPrefix(own, start) || strings.Contains(route, "*") && strings.HasPrefix(start, own) || strings.TrimRight(own, "/")+"/" == start {
				routes = append(routes, route)
				break
			}
		}
	}
	slices.Sort(routes)
	return slices.Compact(routes)
}

// fixedStart is a route up to its first wildcard, spelled as routers compare it.
func fixedStart(route string) string {
	start, _, _ := strings.Cut(strings.ToLower(route), "*")
	return strings.Replace(start, "head ", "get ", 1)
}
