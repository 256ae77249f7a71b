// Package narrow makes a result fit a model's context: it selects fields, and
// cuts what is still too long without losing the way to the rest.
//
// It works on valid, compact JSON that has already been redacted.
package narrow

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/scan"
	"github.com/mcpgen/mcpgen/internal/value"
)

// part is a member of an object, with its name in quotes, or an item of a list.
type part struct {
	name, value []byte
	// list is set if the value, as it was read, is a list.
	list *list
}

func (p part) size() int { return len(p.name) + len(p.value) + 2 }

func (p part) key() string { return strings.Trim(string(p.name), `"`) }

func split(container []byte) (parts []part) {
	for at := 1; at < len(container)-1; {
		var p part
		if container[0] == '{' {
			p.name = container[at:scan.StringEnd(container, at)]
			at += len(p.name) + 1
		}
		if container[at] == '[' {
			p.list = readList(container[at:])
			p.value = p.list.text
		} else {
			p.value = container[at:scan.ValueEnd(container, at)]
		}
		parts, at = append(parts, p), at+len(p.value)+1
	}
	return parts
}

// join is the opposite of split, for a container that opens with that bracket.
func join(open byte, parts []part) []byte {
	size := 2
	for _, p := range parts {
		size += p.size()
	}
	if size > 8*noteSize {
		size += noteSize // so that the note of a cut needs no further copy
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

// annotate adds a member to a copy of a result, wrapping one that is not an object.
func annotate(result []byte, name string, note any) []byte {
	return extend(slices.Clone(result), name, note)
}

// extend is annotate for a result that nothing else refers to.
func extend(result []byte, name string, note any) []byte {
	if result[0] != '{' {
		result = join('{', []part{{name: []byte(`"result"`), value: result}})
	}
	b := result[:len(result)-1]
	if len(b) > 1 {
		b = append(b, ',')
	}
	return append(value.Append(append(value.AppendString(b, name), ':'), note), '}')
}

// wraps reports whether a list is only an envelope: of one item, or of a list beside facts about it.
func wraps(text []byte) bool {
	items, lists := 0, 0
	for _, item := range scan.Parts(text) {
		items++
		if items > 2 {
			return false
		}
		if item[0] == '[' {
			lists++
		}
	}
	return items == 1 || items == 2 && lists == 1
}
