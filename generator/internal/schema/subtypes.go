package schema

import (
	"slices"

	"github.com/mcpgen/mcpgen/generator/internal/source"
)

// maxSubtypes bounds a parent's union. In some documents every schema extends one root.
const maxSubtypes = 200

// readSubtypes makes a parent with a discriminator the union of its subtypes, and of itself under any other tag.
func (r *Reader) readSubtypes(s *Schema, parent *source.Node) {
	discriminator := parent.Get("discriminator")
	if tagProperty(discriminator) == "" || parent.Get("oneOf") != nil || parent.Get("anyOf") != nil {
		return
	}
	subtypes := r.subtypesOf(parent, r.mapping(discriminator))
	if len(subtypes) > maxSubtypes {
		r.ignore(discriminator, "it has too many subtypes to offer")
	}
	if len(subtypes) == 0 || len(subtypes) > maxSubtypes {
		return
	}
	for _, subtype := range subtypes {
		tag := tagOf(subtype, discriminator, r.mapping(discriminator))
		tag.subtype, tag.implied = true, false // no harm can come of it here, as the parent takes any other value
		s.AnyOf = append(s.AnyOf, &Schema{Ref: r.definition(subtype), Tag: tag})
	}
	r.tagged, r.parents = append(r.tagged, s.AnyOf...), append(r.parents, s)
	s.AnyOf, s.Exclusive = append(s.AnyOf, &Schema{Types: []string{"object"}, Tag: tagOf(parent, discriminator, r.mapping(discriminator))}), true
}

// subtypesOf lists the schemas that the mapping names, and the definitions beside the parent that extend it, however indirectly.
func (r *Reader) subtypesOf(parent *source.Node, mapping []mapped) []*source.Node {
	family, extensions := []*source.Node{parent}, r.extensionsAmong(parent.Parent)
	join := func(n *source.Node) {
		if n != nil && len(family) <= maxSubtypes+1 && !slices.Contains(family, n) {
			family = append(family, n)
		}
	}
	for _, m := range mapping {
		join(m.target)
	}
	for i := 0; i < len(family); i++ { //nolint:intrange // each adds its own subtypes
		for _, extension := range extensions[family[i]] {
			join(extension)
		}
	}
	return family[1:]
}

// extensionsAmong has, for each schema, the definitions whose allOf refers to it.
func (r *Reader) extensionsAmong(definitions *source.Node) map[*source.Node][]*source.Node {
	if r.extensions[definitions] != nil {
		return r.extensions[definitions]
	}
	extensions := map[*source.Node][]*source.Node{}
	for _, definition := range definitions.Members() {
		for _, part := range definition.Get("allOf").Items() {
			if ref := part.Get("$ref"); ref.Is(source.String) && holdsDefinitions(definitions) {
				base, _ := r.loader.Resolve(ref) // reported if the definition is ever read
				extensions[base] = append(extensions[base], definition)
			}
		}
	}
	r.extensions[definitions] = extensions
	return extensions
}

// reserveTags keeps the subtypes' tags from the last member of a parent's union, which is the parent itself.
// A subtype's value that lacks a field would otherwise pass as the parent's.
func (s *Schema) reserveTags() {
	if len(s.AnyOf) < 2 {
		return
	}
	itself, taken := s.AnyOf[len(s.AnyOf)-1], new(Schema)
	name := itself.Tag.Property
	for _, subtype := range s.AnyOf[:len(s.AnyOf)-1] {
		declared := subtype.Flat().Property(name)
		if declared == nil {
			continue
		}
		// A subtype that has every value of the parent's enum has none of its own.
		if inherited := s.Property(name); inherited == nil || len(declared.Flat().Enum) != len(inherited.Flat().Enum) {
			taken.Enum = append(taken.Enum, declared.Flat().Enum...)
		}
	}
	if taken.Enum != nil {
		taken.Enum = unique(taken.Enum)
		itself.Conditions = []Condition{{"not", []Property{{Schema: &Schema{Properties: []Property{{name, taken}}, Required: []string{name}}}}}}
	}
}

func unique(values []any) []any {
	seen := map[string]bool{}
	return slices.DeleteFunc(values, func(v any) bool {
		repeated := seen[canonical(v)]
		seen[canonical(v)] = true
		return repeated
	})
}

// uninherit handles a variant that extends the union that lists it: it keeps
// the union's fields, without the list of variants.
func (v Visited) uninherit(variant *Schema) {
	if v[variant] {
		return
	}
	v[variant] = true
	for i, part := range variant.AllOf {
		if fields := v.inherited(part.Ref, variant); fields != nil {
			inlined := *part
			inlined.Ref, inlined.AllOf = nil, append(slices.Clip(part.AllOf), fields)
			variant.AllOf[i] = &inlined
		}
	}
	if fields := v.inherited(variant.Ref, variant); fields != nil {
		variant.Ref, variant.AllOf = nil, append(variant.AllOf, fields)
	}
}

// inherited returns a base without its variants, or nil if it does not list this one.
func (v Visited) inherited(base, variant *Schema) *Schema {
	isVariant := func(member *Schema) bool { return member.Ref == variant }
	isSoleVariant := func(part *Schema) bool { return part.soleVariant && isVariant(part) }
	if base == nil || base == variant || !slices.ContainsFunc(base.AnyOf, isVariant) && !slices.ContainsFunc(base.AllOf, isSoleVariant) {
		return nil
	}
	v.uninherit(base) // which may be a variant too
	fields := *base
	fields.Name, fields.AnyOf, fields.AllOf = "", nil, slices.DeleteFunc(slices.Clone(base.AllOf), isSoleVariant)
	return &fields
}
