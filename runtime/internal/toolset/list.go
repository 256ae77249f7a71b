package toolset

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// View is how tools are listed for the caller.
func View(c *call.Caller) catalog.View { return catalog.View{Bound: c.Account != "", Asks: c.CanAsk} }

// listKey is equal for callers who get the same list.
type listKey struct {
	profile                    catalog.Profile
	principal, scopes, toolset string
	view                       catalog.View
}

// List returns the caller's tools/list entries, as a JSON array. It is encoded once.
func (d *Directory) List(c *call.Caller) []byte {
	key := listKey{c.Profile, c.Principal, strings.Join(c.Scopes, " "), c.Toolset, View(c)}
	if list, ok := d.lists.Load(key); ok {
		return list.([]byte)
	}
	tools := d.listed(c)
	size := len("[]")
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
	d.lists.Store(key, list)
	return list
}

func (d *Directory) listed(caller *call.Caller) []*catalog.Tool {
	operations, dynamic, only := d.Operations(caller), caller.Toolset == catalog.DynamicToolset, d.defined[caller.Toolset]
	tools := slices.DeleteFunc(slices.Clone(operations), func(t *catalog.Tool) bool { return only != nil || dynamic && !t.Pinned })
	for _, t := range d.tools {
		if !t.Builtin || !d.May(caller, t) || only != nil && !slices.Contains(only, t.Name) {
			continue
		}
		listed := t.Tool
		if t.Listed != nil {
			listed = t.Listed(caller, operations)
		}
		if listed != nil {
			tools = append(tools, listed)
		}
	}
	return tools
}
