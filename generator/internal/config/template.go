package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/internal/payload"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// maxTemplate leaves most of the intent header to the intent.
const maxTemplate = 2000

// Template returns a payload's template as JSON, with its members in the file's order. It is empty for nil.
func Template(n *source.Node) catalog.JSON {
	if n == nil {
		return ""
	}
	if !n.Is(source.Object) {
		return catalog.JSON(n.JSON())
	}
	var members []string
	for _, member := range n.Members() {
		members = append(members, string(value.AppendString(nil, member.Key))+":"+string(Template(member)))
	}
	return catalog.JSON("{" + strings.Join(members, ",") + "}")
}

func (d *decoder) template(n *source.Node, key string, shape payload.Shape) {
	if n != nil && d.want(n, Key{Name: key}, source.Object) {
		d.require(len(Template(n)) <= maxTemplate, n.Pos(), "%s may take at most %d bytes as JSON", key, maxTemplate)
		d.facts(n, shape.Facts)
	}
}

func (d *decoder) facts(n *source.Node, known []string) {
	d.require(!strings.ContainsAny(n.Key, "{}"), n.Pos(), "a member's name cannot hold braces")
	for _, child := range slices.Concat(n.Members(), n.Items()) {
		d.facts(child, known)
	}
	// YAML reads an unquoted {tool} as a mapping.
	if members := n.Members(); len(members) == 1 && members[0].Is(source.Null) && slices.Contains(known, members[0].Key) {
		d.problems.Add(n.Pos(), `a fact needs quotes; write "{%s}"`, members[0].Key)
	}
	if text := n.Str(); strings.ContainsAny(text, "{}") {
		fact := strings.Trim(text, "{}")
		d.require(text == "{"+fact+"}" && slices.Contains(known, fact), n.Pos(), "%q is not one fact in braces%s", text,
			cmp.Or(spell.Hint(fact, slices.Values(known)), "; the facts are "+strings.Join(known, ", ")))
	}
}
