// Package narrow makes a result fit a model's context: it selects fields, and
// cuts what is still too long without losing the way to the rest.
//
// It works on valid, compact JSON that has already been redacted.
package narrow

import (
	"strings"

	"github.com/mcpgen/mcpgen/internal/scan"
	"github.com/mcpgen/mcpgen/internal/value"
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

// wraps reports whether a list is only an envelope: of one item, or of a list beside facts about it.
func wraps(items []part) bool {
	lists := 0
	for _, item := range items {
		if item.value[0] == '[' {
			lists++
		}
	}
	return len(items) == 1 || len(items) == 2 && lists == 1
}
