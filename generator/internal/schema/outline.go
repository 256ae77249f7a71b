package schema

import (
	"slices"

	"github.com/mcpgen/mcpgen/internal/typescript"
)

const (
	// OutlineBudget is about the most bytes that an outline takes.
	OutlineBudget = 3000
	outlineDepth  = 3
	// An enum with more values is only a type, and so is a list nested deeper.
	outlineValues, outlineLists = 12, 4
	// envelopeFields is the most fields of an object that only wraps the real result. It does not count as a level.
	envelopeFields = 4
)

// Outline is the TypeScript type of a result, without prose, as deep as fits its budget.
func Outline(s *Schema) string {
	depth := outlineDepth
	for {
		o := outliner{room: OutlineBudget}
		text := o.of(s, depth, true)
		if o.room >= 0 || depth == 1 {
			return text
		}
		depth--
	}
}

type outliner struct {
	room int
	// lists counts those that are open with no object between them.
	lists int
}

func (o *outliner) spend(text string) string {
	o.room -= len(text) + len(" | ")
	return text
}

func (o *outliner) of(s *Schema, depth int, outermost bool) string {
	if s == nil || o.room < 0 {
		return o.spend(typescript.Unknown)
	}
	var types []string
	variants := merged(s.Variants())
	if record := s.Record(); record != nil {
		variants = []*Schema{record}
	}
	for _, v := range variants {
		switch {
		case o.room < 0:
			return typescript.Unknown
		case v.Never:
		case v.Enum != nil && len(v.Enum) <= outlineValues && len(typescript.Enum(v.Enum, outlineValues)) < OutlineBudget/10:
			types = append(types, o.spend(typescript.Enum(v.Enum, outlineValues)))
		case len(v.Properties) > 0 && depth > 0:
			types = append(types, o.object(v, depth, outermost))
		case v.Items != nil && v.Prefix == nil && o.lists < outlineLists:
			o.lists++
			types = append(types, typescript.List(o.of(v.Items, depth, false)))
			o.lists--
			o.spend("Array")
		case v.Types == nil:
			types = append(types, o.spend(typescript.Unknown))
		default:
			for _, kind := range v.Types {
				types = append(types, o.spend(typescript.Primitive(kind)))
			}
		}
	}
	if s.AllowsNull() {
		types = append(types, o.spend("null"))
	}
	return typescript.Union(types)
}

func (o *outliner) object(s *Schema, depth int, outermost bool) string {
	if !outermost || len(s.Properties) > envelopeFields {
		depth--
	}
	properties := slices.DeleteFunc(slices.Clone(s.Properties), func(p Property) bool { return p.Schema.Flat().Never && !p.Schema.AllowsNull() })
	inner := outliner{room: o.room}
	var members []string
	for i, p := range properties {
		inner.spend(typescript.Member(p.Name, false, ""))
		if inner.room < 0 {
			members = append(members, typescript.More(len(properties)-i))
			break
		}
		members = append(members, typescript.Member(p.Name, s.Requires(p.Name), inner.of(p.Schema, depth, false)))
	}
	o.room = inner.room
	return typescript.Object(members)
}
