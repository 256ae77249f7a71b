package schema

import "slices"

// closed reports whether s itself has additionalProperties: false.
func (s *Schema) closed() bool { return s.Additional != nil && s.Additional.Never }

// reopenParts lets the parts of a schema have one another's fields. Generators close both a base class and its extension,
// which in JSON Schema leaves no value with the fields of both. A field that no part names is still refused, as everywhere.
func (s *Schema) reopenParts() {
	parts := s.conjuncts(nil)
	if !slices.ContainsFunc(parts, (*Schema).closed) {
		return
	}
	all := slices.Clone(parts)
	for _, part := range parts {
		for _, member := range part.AnyOf {
			all = member.conjuncts(all)
		}
	}
	for _, part := range parts {
		// A schema may repeat some of its parts' fields in order to rule out the rest.
		narrows := part == s && len(s.Properties) > 0 && namesAll(parts[1:], s.Properties)
		lacks := func(other *Schema) bool { return !namesAll([]*Schema{part}, other.Properties) }
		if part.closed() && !narrows && slices.ContainsFunc(all, lacks) {
			part.reopened = true
		}
	}
	for _, part := range parts {
		part.strict = ""
	}
}

// conjuncts adds s, and all that a value of s must also fit.
func (s *Schema) conjuncts(found []*Schema) []*Schema {
	if s == nil || slices.Contains(found, s) {
		return found
	}
	found = s.Ref.conjuncts(append(found, s))
	for _, part := range s.AllOf {
		found = part.conjuncts(found)
	}
	return found
}

// namesAll reports whether each property is named by one of the schemas.
func namesAll(schemas []*Schema, properties []Property) bool {
	return !slices.ContainsFunc(properties, func(p Property) bool {
		return !slices.ContainsFunc(schemas, func(s *Schema) bool { return s.Property(p.Name) != nil })
	})
}
