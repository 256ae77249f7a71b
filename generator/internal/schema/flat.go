package schema

import (
	"cmp"
	"slices"

	"github.com/mcpgen/mcpgen/internal/value"
)

// Flat returns s with its Ref and AllOf merged in. It describes s well enough
// to show, to type and to sample; only Strict is exact.
func (s *Schema) Flat() *Schema {
	if s.flat != nil {
		return s.flat
	}
	if s.Ref == nil && s.AllOf == nil {
		return s
	}
	flat := *s
	flat.Name, flat.Ref, flat.AllOf, flat.combined, flat.derived = "", nil, nil, false, derived{}
	flat.Properties, flat.Required = slices.Clone(s.Properties), slices.Clone(s.Required)
	nullable := s.Types == nil
	for _, part := range append([]*Schema{s.Ref}, s.AllOf...) {
		if part != nil {
			part = part.Flat()
			flat.absorb(part)
			nullable = nullable && (part.Nullable || part.Types == nil)
			flat.Nullable = flat.Nullable || part.Nullable
		}
	}
	flat.Nullable = s.Nullable || flat.Nullable && nullable
	s.flat = &flat
	return s.flat
}

func (s *Schema) absorb(part *Schema) {
	s.Types, s.Enum, s.Fixed = commonTypes(s.Types, part.Types), commonValues(s.Enum, part.Enum), cmp.Or(s.Fixed, part.Fixed)
	s.Never, s.Binary, s.WriteOnly = s.Never || part.Never, s.Binary || part.Binary, s.WriteOnly || part.WriteOnly
	s.Tag, s.XML = cmp.Or(s.Tag, part.Tag), cmp.Or(s.XML, part.XML)
	s.ReadOnly, s.Deprecated, s.Secret = s.ReadOnly || part.ReadOnly, s.Deprecated || part.Deprecated, s.Secret || part.Secret
	s.Format, s.Pattern = cmp.Or(s.Format, part.Format), cmp.Or(s.Pattern, part.Pattern)
	s.Title, s.Description = cmp.Or(s.Title, part.Title), cmp.Or(s.Description, part.Description)
	s.Default, s.Example, s.Additional = first(s.Default, part.Default), first(s.Example, part.Example), cmp.Or(s.Additional, part.Additional)
	// Items start where their own Prefix ends, so those of different parts join only if neither has one.
	if s.Prefix == nil && part.Prefix != nil {
		s.Prefix, s.Items = part.Prefix, part.Items
	} else if part.Prefix == nil {
		s.Items = both(s.Items, part.Items)
	}
	for _, c := range part.Conditions {
		if !slices.ContainsFunc(s.Conditions, func(own Condition) bool { return own.Members[0] == c.Members[0] }) {
			s.Conditions = append(slices.Clip(s.Conditions), c)
		}
	}
	if s.AnyOf == nil {
		s.AnyOf, s.Exclusive, s.gathered = part.AnyOf, part.Exclusive, part.gathered
	} else if part.AnyOf != nil && !slices.Equal(s.AnyOf, part.AnyOf) {
		s.AnyOf = combinations(s.AnyOf, part.AnyOf)
	}
	for _, limit := range part.Limits {
		if s.Limit(limit.Keyword) == nil {
			s.Limits = append(slices.Clip(s.Limits), limit)
		}
	}
	for _, name := range part.Required {
		s.require(name)
	}
	if s.Properties == nil {
		s.Properties = slices.Clone(part.Properties)
		return
	}
	for _, p := range part.Properties {
		if i := slices.IndexFunc(s.Properties, func(own Property) bool { return own.Name == p.Name }); i >= 0 {
			s.Properties[i].Schema = both(s.Properties[i].Schema, p.Schema)
		} else {
			s.Properties = append(s.Properties, p)
		}
	}
}

// combinations makes one union of two that both apply. If that would be too long, the first stands.
func combinations(a, b []*Schema) (members []*Schema) {
	if len(a)*len(b) > maxCombinations {
		return a
	}
	for _, x := range a {
		for _, y := range b {
			members = append(members, both(x, y))
		}
	}
	return members
}

// both joins two schemas. The same parts give the same schema, so that a
// property which a base and its extension both point back at comes round again.
func both(a, b *Schema) *Schema {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	for _, part := range b.parts() {
		if slices.Contains(a.parts(), part) {
			continue
		}
		if a.combinedWith == nil {
			a.combinedWith = map[*Schema]*Schema{}
		}
		if a.combinedWith[part] == nil {
			a.combinedWith[part] = &Schema{AllOf: append(slices.Clip(a.parts()), part), combined: true}
		}
		a = a.combinedWith[part]
	}
	return a
}

func (s *Schema) parts() []*Schema {
	if s.combined {
		return s.AllOf
	}
	return []*Schema{s}
}

// Joint reports whether s stands for what several parts of an allOf say about one place.
func (s *Schema) Joint() bool { return s.combined }

func first[T any](a, b []T) []T {
	if a != nil {
		return a
	}
	return b
}

// commonTypes is what both lists allow, where nil allows all. If they disagree, the first stands.
func commonTypes(a, b []string) (shared []string) {
	for _, kind := range slices.Concat(a, b) {
		if allowsType(a, kind) && allowsType(b, kind) && !slices.Contains(shared, kind) {
			shared = append(shared, kind)
		}
	}
	return first(shared, first(a, b))
}

func allowsType(types []string, kind string) bool {
	return slices.Contains(types, kind) || kind == "integer" && slices.Contains(types, "number")
}

// commonValues is commonTypes for enums.
func commonValues(a, b []any) (shared []any) {
	if a == nil || b == nil {
		return first(a, b)
	}
	allowed := map[string]bool{}
	for _, v := range b {
		allowed[canonical(v)] = true
	}
	for _, v := range a {
		if allowed[canonical(v)] {
			shared = append(shared, v)
		}
	}
	return first(shared, a)
}

func canonical(v any) string { return string(value.AppendCanonical(nil, v)) }

// Target returns the definition that s merely points at, or nil.
func (s *Schema) Target() *Schema {
	parts := s.AllOf
	if last := len(parts) - 1; last >= 0 && parts[last].tagDemand {
		parts = parts[:last]
	}
	switch {
	case s.Properties != nil || s.AnyOf != nil || s.Items != nil:
		return nil
	case s.Ref != nil && len(parts) == 0:
		return s.Ref
	case s.Ref != nil:
		return nil
	}
	// Authors wrap a reference in allOf to describe it.
	var target *Schema
	for _, part := range parts {
		if found := part.Target(); found != nil && (target == nil || target == found) {
			target = found
		} else if found != nil || part.Flat().Properties != nil || part.Flat().AnyOf != nil {
			return nil
		}
	}
	return target
}

// Variants returns the flat members of a union, and of the unions among them,
// each with what the union itself says. Any other schema is its own one variant.
func (s *Schema) Variants() (variants []*Schema) {
	flat := s.Flat()
	if flat.AnyOf == nil {
		return []*Schema{flat}
	}
	if flat.variants != nil {
		return flat.variants
	}
	own := *flat
	own.Name, own.AnyOf, own.Title, own.Description, own.Default, own.Example, own.derived = "", nil, "", "", nil, nil, derived{}
	seen := Visited{}
	for _, member := range flat.AnyOf {
		for _, variant := range member.Variants() {
			if len(variants) == maxVariants {
				break
			}
			if own.Properties != nil || own.Required != nil || own.Types != nil && variant.Types == nil {
				variant = both(variant, &own).Flat()
			}
			if !seen[variant] {
				seen[variant], variants = true, append(variants, variant)
			}
		}
	}
	flat.variants = variants
	return variants
}

// These bound unions of unions, which can multiply.
const (
	maxVariants     = 5000
	maxCombinations = 256
)

// AllowsNull reports whether s or one of its variants is nullable.
func (s *Schema) AllowsNull() bool {
	flat := s.Flat()
	if flat.Nullable || flat.Types != nil || flat.AnyOf == nil {
		return flat.Nullable
	}
	if flat.nullable == nil {
		flat.nullable = new(slices.ContainsFunc(flat.AnyOf, (*Schema).AllowsNull))
	}
	return *flat.nullable
}

// MayBe reports whether s or one of its variants allows values of a type.
func (s *Schema) MayBe(kind string) bool {
	return slices.ContainsFunc(s.Variants(), func(v *Schema) bool { return v.Types == nil || slices.Contains(v.Types, kind) })
}

// Prefaced returns a copy of s whose description starts with a note.
func (s *Schema) Prefaced(note string) *Schema {
	noted := *s
	noted.Description, noted.derived = note+" "+s.Flat().Description, derived{}
	return &noted
}

// Record returns s as one object with named properties, or nil if it is not
// one. A union of objects has the properties of all, and requires what all require.
func (s *Schema) Record() *Schema {
	flat, variants := s.Flat(), s.Variants()
	if slices.ContainsFunc(variants, func(v *Schema) bool { return v.Types != nil && !v.Is("object") }) {
		return nil
	}
	record := flat
	if flat.AnyOf != nil {
		if flat.record == nil {
			flat.record = gather(flat, variants)
		}
		record = flat.record
	}
	if len(record.Properties) == 0 {
		return nil
	}
	return record
}

func gather(union *Schema, variants []*Schema) *Schema {
	record := &Schema{Types: []string{"object"}, Description: union.Description, Required: slices.Clone(variants[0].Required)}
	choices, seen := map[string]*Schema{}, map[[2]string]bool{}
	for _, variant := range variants {
		record.Required = slices.DeleteFunc(record.Required, func(name string) bool { return !variant.Requires(name) })
		if variant.Open() {
			record.Additional = new(Schema)
		}
		for _, p := range variant.Properties {
			choice := choices[p.Name]
			if choice == nil {
				choice = &Schema{gathered: true, ReadOnly: true}
				choices[p.Name], record.Properties = choice, append(record.Properties, Property{p.Name, choice})
			}
			choice.Description = cmp.Or(choice.Description, p.Schema.Flat().Description)
			choice.ReadOnly = choice.ReadOnly && p.Schema.Flat().ReadOnly
			choice.Fixed = cmp.Or(choice.Fixed, p.Schema.Flat().Fixed)
			if key := [2]string{p.Name, string(Strict(p.Schema))}; !seen[key] {
				seen[key], choice.AnyOf = true, append(choice.AnyOf, p.Schema)
			}
		}
	}
	for i, p := range record.Properties {
		if len(p.Schema.AnyOf) == 1 {
			record.Properties[i].Schema = p.Schema.AnyOf[0]
		}
	}
	return record
}

// Gathered reports whether s stands for what the variants of a union say about one property.
func (s *Schema) Gathered() bool { return s.Flat().gathered }

// Without returns an object, or a union of them, without some properties.
func (s *Schema) Without(names []string) *Schema {
	rest := *s.Flat()
	rest.Name, rest.derived = "", derived{}
	rest.Properties = slices.DeleteFunc(slices.Clone(rest.Properties), func(p Property) bool { return slices.Contains(names, p.Name) })
	rest.Required = slices.DeleteFunc(slices.Clone(rest.Required), func(name string) bool { return slices.Contains(names, name) })
	if rest.AnyOf != nil {
		rest.AnyOf = nil
		for _, variant := range s.Variants() {
			rest.AnyOf = append(rest.AnyOf, variant.Without(names))
		}
	}
	return &rest
}

// Matching returns a schema that also demands a pattern.
func (s *Schema) Matching(pattern string) *Schema {
	return &Schema{AllOf: []*Schema{s}, Pattern: pattern}
}

// IsFile reports whether s may be binary content, or a list of such.
func (s *Schema) IsFile() bool {
	return slices.ContainsFunc(s.Variants(), func(v *Schema) bool { return v.Binary || v.Items != nil && v.Items.Flat().Binary })
}
