package mock

import (
	"maps"
	"net/url"
	"strconv"
	"strings"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// onePage makes a sample the only page of its list, so that whoever follows the pages comes to an end.
func onePage(sample any, tool *catalog.Tool, query url.Values) any {
	p := tool.Paging
	if p.More != "" {
		sample = edit(sample, p.More, func(any) any { return false })
	}
	if p.Style == catalog.PagedByCursor || p.Style == catalog.PagedByURL {
		return edit(sample, p.Next, func(any) any { return nil })
	}
	for _, name := range []string{p.Argument, p.Before} {
		if arg := tool.Arg(name); arg != nil && query.Has(arg.WireName()) && query.Get(arg.WireName()) != strconv.Itoa(p.First) {
			return edit(sample, p.Items, withoutItems)
		}
	}
	return sample
}

// withoutItems empties a list, or the lists of an object.
func withoutItems(v any) any {
	switch v := v.(type) {
	case []any:
		return []any{}
	case value.Object:
		emptied := maps.Clone(v)
		for name, member := range v {
			if _, isList := member.([]any); isList {
				emptied[name] = []any{}
			}
		}
		return emptied
	}
	return v
}

// edit returns a copy of v in which the value at a dotted path, if there is one, has been changed.
func edit(v any, path string, change func(any) any) any {
	if path == "" {
		return change(v)
	}
	object, _ := v.(value.Object)
	name, rest, _ := strings.Cut(path, ".")
	if _, dotted := object[path]; dotted {
		name, rest = path, ""
	}
	member, found := object[name]
	if !found {
		return v
	}
	object = maps.Clone(object)
	object[name] = edit(member, rest, change)
	return object
}
