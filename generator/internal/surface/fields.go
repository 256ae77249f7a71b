package surface

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/schema"
)

// field is an argument, or a property at any depth within one. Lists are looked through, as value.At does.
type field struct {
	// path is dotted, and name is the last step as the API spells it.
	path, name string
	schema     *schema.Schema
	// parent is nil for an argument.
	parent *field
	depth  int
}

// walkArguments visits the fields that callers can set. It enters those for which visit returns true, unless they recur.
func (e *Entry) walkArguments(visit func(*field) bool) {
	for i, arg := range e.Tool.Args {
		if arg.Fixed == "" {
			(&field{path: arg.Name, name: arg.WireName(), schema: e.Args[i]}).walk(visit)
		}
	}
}

func (f *field) walk(visit func(*field) bool) {
	if !visit(f) || f.repeated() != nil {
		return
	}
	for _, member := range members(f.schema) {
		for _, p := range member.Properties {
			(&field{path: f.path + "." + p.Name, name: p.Name, schema: p.Schema, parent: f, depth: f.depth + 1}).walk(visit)
		}
	}
}

// repeated returns the field around f that has the same schema, if f is where a schema recurs.
func (f *field) repeated() *field {
	for outer := f.parent; outer != nil; outer = outer.parent {
		if outer.schema == f.schema {
			return outer
		}
	}
	return nil
}

// members returns the variants of s, with those of its items in place of each list.
func members(s *schema.Schema) (found []*schema.Schema) {
	queue := []*schema.Schema{s}
	for i := 0; i < len(queue); i++ { //nolint:intrange // a list adds its items
		for _, variant := range queue[i].Variants() {
			if variant.Items == nil {
				found = append(found, variant)
			} else if !slices.Contains(queue, variant.Items) {
				queue = append(queue, variant.Items)
			}
		}
	}
	return found
}

// holds reports whether s, or an item of it, may be a plain value of one of the types.
func holds(s *schema.Schema, kinds ...string) bool {
	return slices.ContainsFunc(members(s), func(member *schema.Schema) bool {
		return member.Properties == nil && !member.Never && slices.ContainsFunc(kinds, member.MayBe)
	})
}

// hasID reports whether s, or an item of it, may be an object with an id, and returns how that is spelled.
func hasID(s *schema.Schema) (name string, found bool) {
	for _, member := range members(s) {
		for _, p := range member.Properties {
			if strings.EqualFold(strings.TrimPrefix(p.Name, "_"), "id") {
				return p.Name, true
			}
		}
	}
	return "", false
}
