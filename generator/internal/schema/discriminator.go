package schema

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/source"
)

// Tag is what a union's discriminator says of one member: the values of a property that mean it.
type Tag struct {
	Property string
	Values   []string
	// implied marks a value that is only the member's name. Many APIs use another, so it is not enforced.
	implied bool
	// optional is set where the discriminator has a default.
	optional bool
	// subtype marks a member whose own variants are members too, so that these values are all that it needs.
	subtype bool
}

// readMembers reads the members of a union, each with its Tag.
func (r *Reader) readMembers(list *source.Node) []*Schema {
	members, discriminator := r.readAll(list), list.Parent.Get("discriminator")
	if tagProperty(discriminator) == "" {
		return members
	}
	for i, item := range list.Items() {
		var target *source.Node
		if ref := item.Get("$ref"); ref.Is(source.String) {
			target, _ = r.loader.Resolve(ref) // reading the member has reported it
		}
		members[i].Tag = tagOf(target, discriminator, r.mapping(discriminator))
	}
	r.tagged = append(r.tagged, members...)
	return members
}

// tagProperty reads OpenAPI 3's discriminator, or Swagger's, which is only a name.
func tagProperty(discriminator *source.Node) string {
	return cmp.Or(discriminator.Get("propertyName"), discriminator).Str()
}

// mapped is an entry of a discriminator's mapping. Its target is nil if it cannot be found.
type mapped struct {
	entry, target *source.Node
}

// mapping follows a discriminator's entries, which hold references or the names of schemas.
func (r *Reader) mapping(discriminator *source.Node) []mapped {
	entries, known := r.mappings[discriminator]
	if known {
		return entries
	}
	for _, entry := range discriminator.Get("mapping").Members() {
		target := cmp.Or(discriminator.Parent.Parent.Get(entry.Str()), entry.File.Root.Get("components").Get("schemas").Get(entry.Str()))
		if strings.ContainsAny(entry.Str(), "#/.") && target == nil {
			target, _ = r.loader.Resolve(entry) // an entry that leads nowhere means no member
		}
		entries = append(entries, mapped{entry, target})
	}
	r.mappings[discriminator] = entries
	return entries
}

// tagOf finds the values that mean a definition. One that the mapping leaves out is meant by its name, which a whole file lacks.
func tagOf(definition, discriminator *source.Node, mapping []mapped) *Tag {
	tag := &Tag{Property: tagProperty(discriminator), optional: discriminator.Get("defaultMapping") != nil}
	if definition == nil {
		return tag
	}
	for _, m := range mapping {
		if m.target == definition || m.target == nil && path.Base(m.entry.Str()) == definition.Key {
			tag.Values = append(tag.Values, m.entry.Key)
		}
	}
	switch stated := cmp.Or(definition.Get("x-discriminator-value"), definition.Get("x-ms-discriminator-value")); {
	case tag.Values != nil:
	case stated != nil:
		tag.Values = []string{stated.Str()}
	case definition.Parent != nil:
		tag.Values, tag.implied = []string{definition.Key}, true
	}
	return tag
}

// demandTag makes a member of a union require its tag, with one of its own values, unless it does already.
func (s *Schema) demandTag() {
	flat, tag := s.Flat(), s.Tag
	declared := flat.Property(tag.Property)
	closed := declared == nil && flat.Additional != nil && flat.Additional.Never
	if flat.Properties == nil && flat.AnyOf == nil || flat.Types != nil && !flat.Is("object") || closed {
		return
	}
	demand := &Schema{tagDemand: true}
	if !tag.optional && !s.alwaysRequires(tag.Property) {
		demand.Required = []string{tag.Property}
	}
	if values := tag.narrow(cmp.Or(declared, Of("string")).Flat()); values != nil && (flat.AnyOf == nil || tag.subtype) {
		demand.Properties = []Property{{tag.Property, values}}
	}
	if demand.Required != nil || demand.Properties != nil {
		s.AllOf, s.derived = append(s.AllOf, demand), derived{}
	}
}

func (s *Schema) alwaysRequires(name string) bool {
	flat := s.Flat()
	return flat.Requires(name) || flat.AnyOf != nil && !slices.ContainsFunc(flat.AnyOf, func(member *Schema) bool { return !member.alwaysRequires(name) })
}

// narrow returns what the tag adds to the property's own schema, or nil. Where the two disagree, the schema stands.
func (t *Tag) narrow(declared *Schema) *Schema {
	if t.Values == nil || declared.Types != nil && !declared.Is("string") {
		return nil
	}
	narrowed := Of("string")
	switch {
	case declared.Enum != nil:
		narrowed.Enum = slices.DeleteFunc(slices.Clone(declared.Enum), func(v any) bool {
			return !slices.ContainsFunc(t.Values, func(own string) bool { return strings.EqualFold(canonical(v), canonical(own)) })
		})
		if len(narrowed.Enum) == 0 || len(narrowed.Enum) == len(declared.Enum) {
			return nil
		}
	case t.implied && declared.Default != nil:
		return nil
	case t.implied:
		narrowed.Example, narrowed.Description = []any{t.Values[0]}, "Usually "+t.Values[0]+"."
	default:
		for _, v := range t.Values {
			narrowed.Enum = append(narrowed.Enum, v)
		}
	}
	return narrowed
}
