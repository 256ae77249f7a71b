package call

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

// May reports whether the caller can call the tool.
func (p *Pipeline) May(c *Caller, t *catalog.Tool) bool {
	if p.server.builtin[t.Name] {
		return c.Toolset == catalog.DynamicToolset || t.Name == catalog.DescribeTool || !slices.Contains(catalog.DynamicTools, t.Name)
	}
	toolsets := p.server.Catalog.Toolsets
	if i := slices.IndexFunc(toolsets, func(set catalog.Toolset) bool { return set.Name == c.Toolset }); i >= 0 && !slices.Contains(toolsets[i].Groups, t.Group) {
		return false
	}
	return c.Profile.Includes(t.Safety.Profile()) &&
		(len(t.Principals) == 0 || slices.Contains(t.Principals, c.Principal)) &&
		(len(t.Scopes) == 0 || slices.ContainsFunc(t.Scopes, c.holds))
}

// Visible lists, by name, the tools that the caller may use, apart from the built-in ones.
func (p *Pipeline) Visible(caller *Caller) []*catalog.Tool {
	tools := slices.DeleteFunc(slices.Clone(p.server.Catalog.Tools), func(t *catalog.Tool) bool {
		return p.server.builtin[t.Name] || !p.May(caller, t)
	})
	slices.SortFunc(tools, func(a, b *catalog.Tool) int { return strings.Compare(a.Name, b.Name) })
	return tools
}

// Tool returns the tool of that name or alias, or an error for a caller who may not use it.
func (p *Pipeline) Tool(caller *Caller, name string) (*catalog.Tool, error) {
	if t := p.tools[name]; t != nil && p.May(caller, t.Tool) {
		return t.Tool, nil
	}
	var names []string
	for _, t := range p.Visible(caller) {
		names = append(names, t.Name)
	}
	return nil, fault.New(fault.ToolNotFound, "there is no tool %q for this connection%s", spell.Clip(name, 100), spell.Hint(name, slices.Values(names)))
}

// List returns the caller's tools/list entries, as a JSON array. It is encoded once.
func (p *Pipeline) List(caller *Caller) []byte {
	key := caller.listKey()
	if list, ok := p.lists.Load(key); ok {
		return list.([]byte)
	}
	tools := p.listed(caller)
	size := 2
	for _, t := range tools {
		size += t.ListingSize()
	}
	list := append(make([]byte, 0, size), '[')
	for i, t := range tools {
		if i > 0 {
			list = append(list, ',')
		}
		list = key.view.AppendListing(list, t)
	}
	list = append(list, ']')
	p.lists.Store(key, list)
	return list
}

func (p *Pipeline) listed(caller *Caller) []*catalog.Tool {
	visible, dynamic := p.Visible(caller), caller.Toolset == catalog.DynamicToolset
	tools := slices.DeleteFunc(slices.Clone(visible), func(t *catalog.Tool) bool { return dynamic && !t.Pinned })
	for _, t := range p.server.Catalog.Tools {
		switch {
		case !p.server.builtin[t.Name] || !p.May(caller, t):
		case t.Name == catalog.DescribeTool && !dynamic && !slices.ContainsFunc(visible, summarised):
		case t.Name == catalog.WriteTool:
			if gravest := standIn(t, visible); gravest != nil {
				tools = append(tools, gravest)
			}
		default:
			tools = append(tools, t)
		}
	}
	return tools
}

func summarised(t *catalog.Tool) bool {
	return slices.ContainsFunc(t.Args, func(arg catalog.Arg) bool { return arg.Detail != "" })
}

// standIn gives the tool that makes any write the safety of them all, for its
// annotations and control arguments. It is nil if there is no write to make.
func standIn(t *catalog.Tool, visible []*catalog.Tool) *catalog.Tool {
	gravest := *t
	writes := slices.DeleteFunc(slices.Clone(visible), func(t *catalog.Tool) bool { return t.Safety.ReadOnly() })
	for _, write := range writes {
		gravest.Safety.Consequential = gravest.Safety.Consequential || write.Safety.Consequential
		gravest.Safety.Risks = slices.Concat(gravest.Safety.Risks, write.Safety.Risks)
	}
	if len(writes) == 0 {
		return nil
	}
	return &gravest
}

// MayAsk reports whether a call of that tool might put a question to a person.
func (p *Pipeline) MayAsk(name string) bool {
	t := p.tools[name]
	return t != nil && (t.Safety.Consequential || name == catalog.WriteTool)
}
