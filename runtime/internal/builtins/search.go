package builtins

import (
	"cmp"
	"context"
	"slices"

	"github.com/mcpgen/mcpgen/internal/search"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

const (
	defaultLimit = 10
	// The best matches come with their schemas, which saves a call, as long as they are small.
	detailedMatches = 3
	detailBudget    = 6 << 10
)

// newIndex indexes the tools, and after them the guides.
func newIndex(c *catalog.Catalog, guides []*catalog.Guide) *search.Index {
	terms := make([]string, len(c.Tools))
	for i, t := range c.Tools {
		terms[i] = t.Terms
		if t.Terms == "" { // hand-written
			terms[i] = search.Terms(search.Document{Name: t.Name, Title: t.Title, Group: t.Group, Description: t.Description, Reads: t.Safety.Effect == catalog.EffectRead})
		}
	}
	for _, g := range guides {
		terms = append(terms, search.Terms(search.Document{Name: g.Name, Title: g.Title, Description: g.Description}))
	}
	return search.New(terms, c.Synonyms)
}

type searchArgs struct {
	Query string `json:"query"`
	Limit int    `json:"limit"`
}

type searchResult struct {
	Guides     []guideOutline `json:"guides,omitempty"`
	Operations []operation    `json:"operations"`
}

func (f finder) search(ctx context.Context, args searchArgs) (result searchResult, err error) {
	caller, limit, room := call.CallerOf(ctx), cmp.Or(args.Limit, defaultLimit), detailBudget
	tools, guides := f.match(caller, args.Query, limit)
	result.Guides = f.suggestGuides(caller, guides, tools)
	for i, t := range f.withSuppliers(caller, tools, limit) {
		match := f.outline(t, caller)
		if i < detailedMatches {
			full := f.detail(t, caller)
			if size := len(full.InputSchema) + len(full.Declaration); size <= room {
				match, room = full, room-size
			}
		}
		result.Operations = append(result.Operations, match)
	}
	return result, nil
}

// match returns the caller's best tools for a query, and the guides that rank among the very best.
func (f finder) match(caller *call.Caller, query string, limit int) (tools []*catalog.Tool, guides []*catalog.Guide) {
	all := f.Catalog.Tools
	for _, i := range f.index().Rank(query) {
		switch isTool := i < len(all); {
		case isTool && f.Tools.May(caller, f.Tools.Get(all[i].Name)):
			tools = append(tools, all[i])
		case !isTool && len(tools) < keptMatches:
			guides = append(guides, f.guides().All[i-len(all)])
		}
		if len(tools) == limit {
			break
		}
	}
	return tools, slices.DeleteFunc(guides, func(g *catalog.Guide) bool { return !f.guides().Offers(caller, g) })
}
