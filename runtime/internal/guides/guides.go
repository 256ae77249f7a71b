// Package guides knows a server's guides, and which of them each caller is offered.
package guides

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/protocol"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
)

// Scheme starts a guide's URI. No tool's name has a colon, so the URI also names the guide among operations.
const Scheme = "guide:"

// URI names a guide.
func URI(g *catalog.Guide) string { return Scheme + g.Name }

// Library is a server's guides. It is safe for concurrent use.
type Library struct {
	// All has the project's guides, and then the safety protocol if the server needs it.
	All []*catalog.Guide

	catalog *catalog.Catalog
	tools   *toolset.Directory
}

// New returns the guides of a server.
func New(c *catalog.Catalog, tools *toolset.Directory) *Library {
	l := &Library{catalog: c, tools: tools}
	for i := range c.Guides {
		l.All = append(l.All, &c.Guides[i])
	}
	if safety := protocol.Guide(c); safety != nil {
		l.All = append(l.All, safety)
	}
	return l
}

// Offers reports whether the caller may use the tools that the guide is about.
func (l *Library) Offers(caller *call.Caller, g *catalog.Guide) bool {
	reaches := func(name string) bool {
		t := l.tools.Get(name)
		return t != nil && l.tools.May(caller, t)
	}
	if g.Name == protocol.GuideName {
		return slices.ContainsFunc(l.catalog.Tools, func(t *catalog.Tool) bool { return protocol.Governs(t) && reaches(t.Name) })
	}
	return !slices.ContainsFunc(g.Tools, func(name string) bool { return !reaches(name) })
}

// For lists the guides that the caller is offered.
func (l *Library) For(caller *call.Caller) []*catalog.Guide {
	return slices.DeleteFunc(slices.Clone(l.All), func(g *catalog.Guide) bool { return !l.Offers(caller, g) })
}

// Find returns the guide at a URI. A guide that the caller is not offered does not exist for them.
func (l *Library) Find(caller *call.Caller, uri string) (*catalog.Guide, error) {
	var known []string
	for _, g := range l.For(caller) {
		if URI(g) == uri {
			return g, nil
		}
		known = append(known, g.Name)
	}
	name := strings.TrimPrefix(uri, Scheme)
	return nil, fault.Invalid("there is no guide %q for this connection%s", spell.Clip(name, 100), spell.Hint(name, slices.Values(known)))
}
