// Package narrow makes a result fit a model's context: it selects fields, and
// cuts what is still too long without losing the way to the rest.
//
// It works on valid, compact JSON that has already been redacted.
package narrow

import (
	"maps"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/scan"
	"github.com/mcpgen/mcpgen/runtime/spell"
	"github.com/mcpgen/mcpgen/runtime/value"
)

// part is a member of an object, with its name in quotes, or an item of a list.
type part struct{ name, value []byte }

func (p part) size() int { return len(p.name) + len(p.value) + 2 }

func (p part) key() string { return strings.Trim(string(p.name), `"`) }

func split(container []byte) (parts []part) {
	for name, v := range scan.Parts(container) {
		parts = append(parts, part{name, v})
	}
	return parts
}

// join is the opposite of split, for a container that opens with that bracket.
func join(open byte, parts []part) []byte {
	size := 2
	for _, p := range parts {
		size += p.size()
	}
	b := append(make([]byte, 0, size), open)
	for i, p := range parts {
		if i > 0 {
			b = append(b, ',')
		}
		if p.name != nil {
			b = append(append(b, p.name...), ':')
		}
		b = append(b, p.value...)
	}
	return append(b, open+2) // [ and { are each two before their partner
}

// annotate adds a member to a result, wrapping one that is not an object.
func annotate(result []byte, name string, note any) []byte {
	if result[0] != '{' {
		result = join('{', []part{{[]byte(`"result"`), result}})
	}
	b := append(make([]byte, 0, len(result)+noteSize), result[:len(result)-1]...)
	if len(b) > 1 {
		b = append(b, ',')
	}
	return append(value.Append(append(value.AppendString(b, name), ':'), note), '}')
}

var pagingWords = strings.Fields("cursor next pagetoken pageinfo pagination paging continuation hasmore nextoffset")

// pages reports whether a member says how to get the next page.
func pages(name string) bool {
	name = spell.Fold(name)
	return name == "after" || name == "marker" || name == "links" || describes(name) ||
		slices.ContainsFunc(pagingWords, func(word string) bool { return strings.Contains(name, word) })
}

// describes reports whether a member holds facts about the reply, of which a cursor is only one.
func describes(name string) bool {
	name = spell.Fold(name)
	return name == "meta" || name == "responsemetadata"
}

// choice is a tree of selected names. A leaf takes its whole value.
type choice struct {
	members map[string]*choice
	whole   bool
	found   bool
	// seen holds the names that were on offer here.
	seen map[string]bool
}

func (c *choice) member(name string) *choice {
	if c.members == nil {
		c.members, c.seen = map[string]*choice{}, map[string]bool{}
	}
	if c.members[name] == nil {
		c.members[name] = new(choice)
	}
	return c.members[name]
}

// Select keeps the fields at the paths, looking through lists, and whatever is
// needed for paging. A path that matches nothing is reported in the result.
func Select(result []byte, paths []string) []byte {
	root := new(choice)
	for _, path := range paths {
		at := root
		for name := range strings.SplitSeq(strings.NewReplacer("[]", "", "[*]", "", "$.", "").Replace(path), ".") {
			at = at.member(name)
		}
		at.whole = true
	}
	result = root.apply(result, true)
	if missed := root.missed(""); missed != nil {
		return annotate(result, "mcp_unmatched_fields", missed)
	}
	return result
}

func (c *choice) apply(v []byte, top bool) []byte {
	if c.whole || v[0] != '{' && v[0] != '[' {
		return v
	}
	var kept []part
	for _, p := range split(v) {
		if p.name == nil {
			kept = append(kept, part{nil, c.apply(p.value, false)})
			continue
		}
		c.seen[p.key()] = true
		if chosen := c.members[p.key()]; chosen != nil {
			chosen.found, kept = true, append(kept, part{p.name, chosen.apply(p.value, top)})
		} else if top && pages(p.key()) {
			kept = append(kept, p)
		}
	}
	return join(v[0], kept)
}

func (c *choice) missed(path string) (notes []any) {
	for _, name := range slices.Sorted(maps.Keys(c.members)) {
		if member := c.members[name]; member.found && !member.whole {
			notes = append(notes, member.missed(path+name+".")...)
		} else if !member.found && len(c.seen) > 0 {
			offered := spell.Clip(strings.Join(slices.Sorted(maps.Keys(c.seen)), ", "), 1000)
			notes = append(notes, path+name+" is not there; beside it are "+offered)
		}
	}
	return notes
}
