package schema

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/validate"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// writer builds JSON whose members keep their order.
type writer struct{ b []byte }

func (w *writer) raw(text string) { w.b = append(w.b, text...) }

// next separates what follows from what came before, if anything did.
func (w *writer) next() {
	if last := w.b[len(w.b)-1]; last != '{' && last != '[' {
		w.raw(",")
	}
}

func (w *writer) key(name string) {
	w.next()
	w.b = append(value.AppendString(w.b, name), ':')
}

func (w *writer) member(name string, v any) {
	w.key(name)
	w.b = value.Append(w.b, v)
}

func (w *writer) names(key string, names []string) {
	if len(names) == 0 {
		return
	}
	w.key(key)
	w.raw("[")
	for _, name := range names {
		w.next()
		w.b = value.AppendString(w.b, name)
	}
	w.raw("]")
}

func (w *writer) list(key string, schemas []*Schema, write func(*Schema)) {
	if len(schemas) == 0 {
		return
	}
	w.key(key)
	w.raw("[")
	for _, s := range schemas {
		w.next()
		write(s)
	}
	w.raw("]")
}

func (w *writer) mapping(key string, members []Property, write func(*Schema)) {
	if len(members) == 0 {
		return
	}
	w.key(key)
	w.raw("{")
	for _, m := range members {
		w.key(m.Name)
		write(m.Schema)
	}
	w.raw("}")
}

// kind writes the type and the enum, with null in both if it is allowed.
func (w *writer) kind(types []string, enum []any, nullable bool) {
	if nullable && types != nil {
		types = append(slices.Clip(types), "null")
	}
	if len(types) == 1 {
		w.member("type", types[0])
	} else {
		w.names("type", types)
	}
	if nullable && enum != nil {
		enum = append(slices.Clip(enum), nil)
	}
	if enum != nil {
		w.member("enum", enum)
	}
}

// Strict returns all that s demands, its default, and none of its prose, as JSON Schema
// 2020-12. Definitions are referred to by name.
func Strict(s *Schema) catalog.JSON {
	if s.strict == "" {
		var w writer
		w.strict(s, s.Flat())
		s.strict = catalog.JSON(w.b)
	}
	return s.strict
}

// strict writes s, a part of whole, which knows all the properties.
func (w *writer) strict(s, whole *Schema) {
	s = s.unwrapped()
	composed := s.Ref != nil || s.AllOf != nil || s.AnyOf != nil || s.Conditions != nil
	switch {
	case s.Never && s.Nullable:
		w.raw(`{"type":"null"}`)
		return
	case s.Never:
		w.raw("false")
		return
	case s.Nullable && composed:
		w.raw(`{"anyOf":[`)
		defer w.raw(`,{"type":"null"}]}`)
	}
	inner := func(s *Schema) { w.strict(s, s.Flat()) }
	part := func(s *Schema) { w.strict(s, whole) }
	w.raw("{")
	if s.Ref != nil {
		w.member("$ref", s.Ref.Name)
	}
	w.kind(s.Types, s.Enum, s.Nullable && !composed)
	if slices.Contains(validate.Formats, s.Format) {
		w.member("format", s.Format)
	}
	if s.Pattern != "" && isRE2(s.Pattern) {
		w.member("pattern", s.Pattern)
	} else if s.Pattern != "" {
		w.member(validate.PatternKeyword, s.Pattern)
	}
	for _, limit := range s.Limits {
		w.member(limit.Keyword, limit.Value)
	}
	w.list("prefixItems", s.Prefix, inner)
	if s.Items != nil {
		w.key("items")
		inner(s.Items)
	}
	w.mapping("properties", s.Properties, inner)
	w.names("required", whole.writable(s.Required))
	if s.Additional != nil && !s.reopened {
		w.key("additionalProperties")
		inner(s.Additional)
	}
	w.list("allOf", s.AllOf, part)
	if branchesRecur(s.AnyOf) {
		w.list("anyOf", s.AnyOf, w.guarded)
	} else {
		w.list("anyOf", s.AnyOf, inner)
	}
	if s.Exclusive && s.AnyOf != nil {
		w.member(validate.ExclusiveKeyword, true)
	}
	for _, c := range s.Conditions {
		w.condition(c, inner)
	}
	w.fallback(s)
	w.raw("}")
}

// unwrapped says the same as s with fewer layers. Pydantic writes every
// optional field as a union, and each layer costs the validator as much as the field.
func (s *Schema) unwrapped() *Schema {
	switch {
	case s.Types != nil || s.Ref != nil || s.constrains():
	case len(s.AllOf) == 1 && s.AnyOf == nil:
		inner := *s.AllOf[0].unwrapped()
		inner.Nullable, inner.Default = inner.Nullable || s.Nullable, first(s.Default, inner.Default)
		return &inner
	case s.AllOf == nil && s.AnyOf != nil:
		joined := &Schema{Nullable: s.Nullable, Default: s.Default}
		for _, member := range s.AnyOf {
			if member.Types == nil || member.Ref != nil || member.AllOf != nil || member.AnyOf != nil || member.constrains() {
				return s
			}
			joined.Nullable = joined.Nullable || member.Nullable
			for _, kind := range member.Types {
				if !slices.Contains(joined.Types, kind) {
					joined.Types = append(joined.Types, kind)
				}
			}
		}
		return joined
	}
	return s
}

// constrains reports whether s itself demands anything beyond a type.
func (s *Schema) constrains() bool {
	return s.Never || s.Enum != nil || slices.Contains(validate.Formats, s.Format) || s.Pattern != "" || s.Limits != nil || s.Conditions != nil ||
		s.Properties != nil || s.Required != nil || s.Additional != nil || s.Items != nil || s.Prefix != nil
}

// branchesRecur reports whether several members of a union share a property that
// leads back to the union. A validator would try each of them at each level.
func branchesRecur(members []*Schema) bool {
	var shared []*Schema
	holders := map[string]int{}
	for _, member := range members {
		for _, p := range member.Flat().Properties {
			if flat := p.Schema.Flat(); flat.Properties != nil || flat.Items != nil || flat.AnyOf != nil || flat.Additional != nil {
				holders[p.Name]++
				if holders[p.Name] > 1 {
					shared = append(shared, p.Schema)
				}
			}
		}
	}
	for s := range (Visited{}).Walk(shared...) {
		if s == members[0] {
			return true
		}
	}
	return false
}

// guarded writes a member of a union so that nothing but its tag is looked at, unless that fits.
func (w *writer) guarded(member *Schema) {
	flat := member.Flat()
	i := slices.IndexFunc(flat.Properties, func(p Property) bool { return len(p.Schema.Flat().Enum) == 1 && !p.Schema.AllowsNull() })
	if i < 0 || !flat.Is("object") || flat.Nullable {
		w.strict(member, flat)
		return
	}
	tag := func(key string) {
		w.key(key)
		w.raw("{")
		w.mapping("properties", flat.Properties[i:i+1], func(s *Schema) { w.b = value.Append(w.b, value.Object{"enum": s.Flat().Enum}) })
		w.raw("}")
	}
	w.raw(`{"type":"object"`)
	tag("if")
	w.key("then")
	w.strict(member, flat)
	tag("else") // fails, and says what the tag should be
	w.raw("}")
}

// fallback writes a default other than null, which is what absence means anyway.
func (w *writer) fallback(s *Schema) {
	if len(s.Default) > 0 && s.Default[0] != nil {
		w.member("default", s.Default[0])
	}
}

func (w *writer) condition(c Condition, write func(*Schema)) {
	switch c.Keyword {
	case "patternProperties", "dependentSchemas":
		w.mapping(c.Keyword, c.Members, write)
	case "oneOf":
		var members []*Schema
		for _, m := range c.Members {
			members = append(members, m.Schema)
		}
		w.list(c.Keyword, members, write)
	default:
		w.key(c.Keyword)
		write(c.Members[0].Schema)
	}
}

// writable leaves out the properties that only the API sets.
func (s *Schema) writable(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		p := s.Property(name)
		return p != nil && p.Flat().ReadOnly
	})
}

// Definitions returns, by name, the definitions that the schemas need.
func Definitions(schemas ...*Schema) (definitions []catalog.Definition) {
	for s := range (Visited{}).Walk(schemas...) {
		if s.Name != "" {
			definitions = append(definitions, catalog.Definition{Name: s.Name, Schema: Strict(s)})
		}
	}
	slices.SortFunc(definitions, func(a, b catalog.Definition) int { return strings.Compare(a.Name, b.Name) })
	return definitions
}
