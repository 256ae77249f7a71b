package validate

import (
	"maps"
	"reflect"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/mcpgen/mcpgen/internal/value"
)

// outline is what reading a value's text can prove of a schema: types, required and unknown
// fields, and simple bounds. A schema that says anything else is left whole to the library.
type outline struct {
	schema *jsonschema.Schema
	kind   outlineKind
	// nullable is set if null is valid, whatever the kind.
	nullable bool

	// An object's fields are in the order of their names.
	fields []field
	index  map[string]int
	closed bool

	items *outline
}

type outlineKind int

const (
	forLibrary outlineKind = iota
	anObject
	aList
	aScalar
)

type field struct {
	name     string
	required bool
	*outline
	// label is the name as JSON, with its colon. fallback is the whole member that stands in for an absent one, if any.
	label, fallback []byte
}

// outliner outlines each schema once, so that a recursive one ends.
type outliner map[outlined]*outline

type outlined struct {
	schema   *jsonschema.Schema
	nullable bool
}

func (known outliner) of(s *jsonschema.Schema, nullable bool) *outline {
	s, nullable = skipWrappers(s, nullable)
	if o := known[outlined{s, nullable}]; o != nil {
		return o
	}
	o := &outline{schema: s, nullable: nullable}
	known[outlined{s, nullable}] = o
	allowsNull := slices.Contains(s.Types, "null")
	_, hasRest := s.AdditionalProperties.(*jsonschema.Schema)
	undeclared := slices.ContainsFunc(s.Required, func(name string) bool { return s.Properties[name] == nil })
	switch {
	case saysOnly(s, scalarKeywords...):
		o.kind = aScalar
	case slices.Contains(s.Types, "object") && !hasRest && !undeclared && saysOnly(s, "Types", "Properties", "Required", "AdditionalProperties"):
		o.kind, o.nullable, o.closed, o.index = anObject, nullable || allowsNull, s.AdditionalProperties == false, map[string]int{}
		for i, name := range slices.Sorted(maps.Keys(s.Properties)) {
			o.index[name], o.fields = i, append(o.fields, known.field(s, name))
		}
	case slices.Contains(s.Types, "array") && s.Items2020 != nil && saysOnly(s, "Types", "Items2020"):
		o.kind, o.nullable = aList, nullable || allowsNull
		o.items = known.of(s.Items2020, false)
	}
	return o
}

func (known outliner) field(s *jsonschema.Schema, name string) field {
	property := s.Properties[name]
	f := field{name: name, required: slices.Contains(s.Required, name), outline: known.of(property, false)}
	f.label = append(value.AppendString(nil, name), ':')
	if v, ok := fallback(property, 0); ok {
		f.fallback = value.Append(slices.Clone(f.label), v)
	}
	return f
}

// skipWrappers passes through references, and through unions that only add null.
func skipWrappers(s *jsonschema.Schema, nullable bool) (*jsonschema.Schema, bool) {
	isNull := func(s *jsonschema.Schema) bool {
		return slices.Equal(s.Types, []string{"null"}) && saysOnly(s, "Types")
	}
	for range value.MaxDepth {
		null := slices.IndexFunc(s.AnyOf, isNull)
		switch {
		case s.Ref != nil && saysOnly(s, "Ref"):
			s = s.Ref
		case len(s.AnyOf) == 2 && null >= 0 && saysOnly(s, "AnyOf"):
			s, nullable = s.AnyOf[1-null], true
		default:
			return s, nullable
		}
	}
	return s, nullable
}

// assertNothing are the fields of a compiled schema that no value can break.
var assertNothing = []string{"Location", "Draft", "Title", "Description", "Default", "Comment", "ReadOnly", "WriteOnly", "Examples", "Deprecated", "ContainsEval"}

// emptySchema has the values that the library gives to absent keywords.
var emptySchema = jsonschema.Schema{
	MinProperties: -1, MaxProperties: -1, MinItems: -1, MaxItems: -1, MinContains: 1, MaxContains: -1, MinLength: -1, MaxLength: -1,
}

// saysOnly reports whether s asserts nothing but the named fields. It looks at all the
// others, so that a keyword which this package has never heard of still goes to the library.
func saysOnly(s *jsonschema.Schema, names ...string) bool {
	given, empty := reflect.ValueOf(s).Elem(), reflect.ValueOf(&emptySchema).Elem()
	for i := range given.NumField() {
		f, v := given.Type().Field(i), given.Field(i)
		switch {
		case !f.IsExported(), slices.Contains(names, f.Name), slices.Contains(assertNothing, f.Name):
		case v.Kind() == reflect.Map && v.Len() == 0:
		case !reflect.DeepEqual(v.Interface(), empty.Field(i).Interface()):
			return false
		}
	}
	return true
}
