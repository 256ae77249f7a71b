package schema

import (
	"cmp"
	"slices"
)

// Loosened allows any value. It keeps s as its first variant, so that clients and the guards still see the fields of s.
func (s *Schema) Loosened() *Schema {
	flat := s.Flat()
	return &Schema{AnyOf: []*Schema{s, new(Schema)}, Description: flat.Description, Secret: flat.Secret, Fixed: flat.Fixed, loosened: true}
}

// Unloosened undoes Loosened.
func (s *Schema) Unloosened() *Schema {
	if s.loosened {
		return s.AnyOf[0]
	}
	return s
}

// WithLoose returns an object, or a union of them, in which a property is optional and may be anything.
func (s *Schema) WithLoose(name string) *Schema {
	loose := *s.Flat()
	loose.Name, loose.derived = "", derived{}
	loose.Properties = slices.Clone(loose.Properties)
	loose.Required = slices.DeleteFunc(slices.Clone(loose.Required), func(required string) bool { return required == name })
	if i := slices.IndexFunc(loose.Properties, func(p Property) bool { return p.Name == name }); i >= 0 {
		loose.Properties[i].Schema = loose.Properties[i].Schema.Loosened()
	} else if s.Flat().Requires(name) {
		loose.Properties = append(loose.Properties, Property{name, new(Schema)})
	}
	if target := s.Target(); target != nil && (loose.XML == nil || loose.XML.Name == "") {
		loose.XML = new(*cmp.Or(loose.XML, new(XML)))
		loose.XML.Name = target.Name // which the copy no longer refers to
	}
	loose.AnyOf = nil
	for _, member := range s.Flat().AnyOf {
		loose.AnyOf = append(loose.AnyOf, member.WithLoose(name))
	}
	return &loose
}
