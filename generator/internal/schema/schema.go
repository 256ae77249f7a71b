// Package schema is one model for the schemas of every OpenAPI dialect and of
// JSON Schema, and the forms that are made from it: strict, advertised and sample.
package schema

import (
	"iter"
	"slices"

	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Schema is a normalised schema. The zero Schema allows anything.
type Schema struct {
	// Name is set on a definition, which is what Ref points at. It is unique, even as a file name.
	Name string
	Ref  *Schema

	// Types leaves out "null", which is Nullable. Nullable admits null whatever else the schema says.
	Types    []string
	Nullable bool
	Never    bool
	Enum     []any
	Format   string
	Pattern  string
	// Limits are the keywords with a plain value, such as minimum.
	Limits []Limit

	Properties []Property
	Required   []string
	// Additional is nil if the schema does not say.
	Additional *Schema
	Items      *Schema
	Prefix     []*Schema

	AllOf, AnyOf []*Schema
	// Exclusive marks an AnyOf that was a oneOf.
	Exclusive bool
	// Tag is set on a member of a union that has a discriminator.
	Tag *Tag
	// Conditions are the other keywords that hold schemas. They matter only to validation.
	Conditions []Condition

	Title, Description string
	// Default and Example hold one value, or none.
	Default, Example             []any
	ReadOnly, Deprecated, Secret bool
	// WriteOnly is a weaker Secret: documents also put it on ordinary inputs.
	WriteOnly bool
	// Binary is content that is not text, given as base64.
	Binary bool
	// Fixed is x-mcp-fixed, or catalog.Omitted for x-mcp-hidden.
	Fixed catalog.JSON
	XML   *XML

	problems problem.List
	derived
	// gathered marks a union made of what several variants say about one property.
	gathered bool
	// combined marks an AllOf made of what several parts say about one place.
	combined bool
	// soleVariant marks a part of an AllOf that was the only member of a union.
	soleVariant bool
	// tagDemand marks the part of an AllOf that a discriminator has added.
	tagDemand bool
	// reopened marks a part whose additionalProperties: false would refuse the fields of the other parts.
	reopened bool
	// loosened marks what Loosened made.
	loosened bool
}

// derived remembers what has been worked out about a schema. A copy that is changed must drop it.
type derived struct {
	flat     *Schema
	variants []*Schema
	strict   catalog.JSON
	record   *Schema
	nullable *bool
	// combinedWith holds what both has made of this schema and each other one.
	combinedWith map[*Schema]*Schema
}

// Property is a named member of an object.
type Property struct {
	Name   string
	Schema *Schema
}

// Limit is a keyword and its value.
type Limit struct {
	Keyword string
	Value   any
}

// Condition is a keyword that holds a schema, or a list or mapping of them.
type Condition struct {
	Keyword string
	// Members have names if the keyword holds a mapping.
	Members []Property
}

// Of returns a schema of one type.
func Of(kind string) *Schema { return &Schema{Types: []string{kind}} }

// Is reports whether the schema has exactly this type, null aside.
func (s *Schema) Is(kind string) bool { return len(s.Types) == 1 && s.Types[0] == kind }

// Property finds a property by name.
func (s *Schema) Property(name string) *Schema {
	for _, p := range s.Properties {
		if p.Name == name {
			return p.Schema
		}
	}
	return nil
}

// Requires reports whether the property is required.
func (s *Schema) Requires(name string) bool { return slices.Contains(s.Required, name) }

// Limit returns the value of a keyword, or nil.
func (s *Schema) Limit(keyword string) any {
	for _, l := range s.Limits {
		if l.Keyword == keyword {
			return l.Value
		}
	}
	return nil
}

// Open reports whether the schema says outright that an object may have further properties.
func (s *Schema) Open() bool {
	patterned := slices.ContainsFunc(s.Conditions, func(c Condition) bool { return c.Keyword == "patternProperties" })
	return patterned || s.Additional != nil && !s.Additional.Never
}

// children yields the schemas that s holds or refers to.
func (s *Schema) children(yield func(*Schema) bool) {
	all := slices.Concat([]*Schema{s.Ref, s.Additional, s.Items}, s.Prefix, s.AllOf, s.AnyOf)
	for _, p := range s.Properties {
		all = append(all, p.Schema)
	}
	for _, c := range s.Conditions {
		for _, member := range c.Members {
			all = append(all, member.Schema)
		}
	}
	for _, child := range all {
		if child != nil && !yield(child) {
			return
		}
	}
}

// Visited is the schemas that walks have passed.
type Visited map[*Schema]bool

// Walk yields, once each, the schemas that can be reached from the roots and have not been visited.
func (v Visited) Walk(roots ...*Schema) iter.Seq[*Schema] {
	return func(yield func(*Schema) bool) {
		for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
			if s := queue[0]; s != nil && !v[s] {
				v[s] = true
				if !yield(s) {
					return
				}
				queue = slices.AppendSeq(queue, s.children)
			}
		}
	}
}

// Mark visits all that can be reached from the roots.
func (v Visited) Mark(roots ...*Schema) {
	for range v.Walk(roots...) {
		continue
	}
}
