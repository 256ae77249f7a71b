package validate

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/value"
)

// facets are all the schemas that describe one place in a value.
type facets []*jsonschema.Schema

// expand adds s and the schemas that it is composed of. Of a union, it adds
// the members that choose returns.
func (f facets) expand(s *jsonschema.Schema, choose chooser) facets {
	if s == nil || slices.Contains(f, s) {
		return f
	}
	f = append(f, s)
	for _, part := range slices.Concat([]*jsonschema.Schema{s.Ref, s.Then, s.Else}, s.AllOf, s.OneOf) {
		f = f.expand(part, choose)
	}
	for _, part := range s.DependentSchemas {
		f = f.expand(part, choose)
	}
	for _, member := range choose(s) {
		f = f.expand(member, choose)
	}
	return f
}

type chooser func(*jsonschema.Schema) []*jsonschema.Schema

func everyMember(s *jsonschema.Schema) []*jsonschema.Schema { return s.AnyOf }

func expandAll(schemas []*jsonschema.Schema, choose chooser) (f facets) {
	for _, s := range schemas {
		f = f.expand(s, choose)
	}
	return f
}

func (f facets) field(name string) (schemas []*jsonschema.Schema) {
	for _, s := range f {
		before := len(schemas)
		if property := s.Properties[name]; property != nil {
			schemas = append(schemas, property)
		}
		for pattern, property := range s.PatternProperties {
			if pattern.MatchString(name) {
				schemas = append(schemas, property)
			}
		}
		if rest, ok := s.AdditionalProperties.(*jsonschema.Schema); ok && len(schemas) == before {
			schemas = append(schemas, rest)
		}
	}
	return schemas
}

func (f facets) item(index int) (schemas []*jsonschema.Schema) {
	for _, s := range f {
		if index < len(s.PrefixItems) {
			schemas = append(schemas, s.PrefixItems[index])
		} else if s.Items2020 != nil {
			schemas = append(schemas, s.Items2020)
		}
	}
	return schemas
}

// unknown lists the fields of object that no facet names. An object that names
// no field at all, or that allows others outright, has none.
func (f facets) unknown(object value.Object) (names []string) {
	declares := slices.ContainsFunc(f, func(s *jsonschema.Schema) bool { return len(s.Properties) > 0 })
	open := slices.ContainsFunc(f, func(s *jsonschema.Schema) bool { return s.AdditionalProperties == true })
	if !declares || open {
		return nil
	}
	for name := range object {
		required := func(s *jsonschema.Schema) bool { return slices.Contains(s.Required, name) }
		if f.field(name) == nil && !slices.ContainsFunc(f, required) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func (f facets) fieldNames(yield func(string) bool) {
	for _, s := range f {
		for name := range maps.Keys(s.Properties) {
			if !yield(name) {
				return
			}
		}
	}
}

// decodeStrings decodes JSON text where the schemas want an object or list and allow no string.
// It also rewrites a time as RFC 3339 where they allow no other string.
func (c *checker) decodeStrings(schemas []*jsonschema.Schema, v any, depth int) any {
	if len(schemas) == 0 || depth > value.MaxDepth {
		return v
	}
	switch v := v.(type) {
	case string:
		if instant, ok := asRFC3339(v); ok && wantTime(schemas) {
			return instant
		}
		text := strings.TrimSpace(v)
		if !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") || slices.ContainsFunc(schemas, allowsString) {
			return v
		}
		c.decoded += value.Count([]byte(text))
		if c.decoded > value.MaxValues {
			c.halted = fmt.Sprintf("holds more than %d values; send fewer in each call", value.MaxValues)
			return v
		}
		if decoded, err := value.Decode([]byte(text)); err == nil {
			return c.decodeStrings(schemas, decoded, depth+1)
		}
	case value.Object:
		f := expandAll(schemas, everyMember)
		for name, member := range v {
			v[name] = c.decodeStrings(f.field(name), member, depth+1)
		}
	case []any:
		f := expandAll(schemas, everyMember)
		for i, item := range v {
			v[i] = c.decodeStrings(f.item(i), item, depth+1)
		}
	}
	return v
}

func allowsString(s *jsonschema.Schema) bool {
	refuses := func(s *jsonschema.Schema) bool { return !allowsString(s) }
	return (len(s.Types) == 0 || slices.Contains(s.Types, "string")) &&
		(s.Ref == nil || allowsString(s.Ref)) &&
		!slices.ContainsFunc(s.AllOf, refuses) &&
		(len(s.AnyOf) == 0 || slices.ContainsFunc(s.AnyOf, allowsString))
}

// unknownFields adds the fields that no schema names, at any depth. APIs ignore
// such fields, which is how a mistyped amount becomes a full refund.
func (c *checker) unknownFields(problems Problems, schemas []*jsonschema.Schema, path string, v any) Problems {
	if len(schemas) == 0 || len(problems) >= maxProblems || c.halted != "" {
		return problems
	}
	switch v := v.(type) {
	case value.Object:
		f := expandAll(schemas, c.fitting(v))
		unknown := f.unknown(v)
		for _, name := range unknown[:min(len(unknown), maxProblems)] {
			name, hint := spell.Clip(name, maxName), ""
			if len(problems) < maxShown {
				hint = spell.Hint(name, f.fieldNames)
			}
			problems = append(problems, Problem{path + "." + name, "unknown field" + hint})
		}
		for _, name := range value.Names(v) {
			if hasMembers(v[name]) {
				problems = c.unknownFields(problems, f.field(name), path+"."+spell.Clip(name, maxName), v[name])
			}
		}
	case []any:
		f := expandAll(schemas, c.fitting(v))
		for i, item := range v {
			if hasMembers(item) {
				problems = c.unknownFields(problems, f.item(i), path+"["+strconv.Itoa(i)+"]", item)
			}
		}
	}
	return problems
}

func hasMembers(v any) bool {
	switch v.(type) {
	case value.Object, []any:
		return true
	}
	return false
}

// fitting chooses the members of a union that v fits, or all if it fits none.
func (c *checker) fitting(v any) chooser {
	return func(union *jsonschema.Schema) []*jsonschema.Schema {
		fit := slices.DeleteFunc(slices.Clone(union.AnyOf), func(s *jsonschema.Schema) bool { return c.validate(s, v) != nil })
		if len(fit) == 0 {
			return union.AnyOf
		}
		object, isObject := v.(value.Object)
		if !isObject || len(fit) == 1 {
			return fit
		}
		// The union's own fields count for each member.
		own := facets{}.expand(union, func(*jsonschema.Schema) []*jsonschema.Schema { return nil })
		unexplained := map[*jsonschema.Schema]int{}
		for _, s := range fit {
			unexplained[s] = len(slices.Clone(own).expand(s, c.fitting(v)).unknown(object))
		}
		best := slices.MinFunc(fit, func(a, b *jsonschema.Schema) int { return unexplained[a] - unexplained[b] })
		switch {
		case unexplained[best] == 0:
			return slices.DeleteFunc(fit, func(s *jsonschema.Schema) bool { return unexplained[s] > 0 })
		case union.Extensions[ExclusiveKeyword] != nil:
			return []*jsonschema.Schema{best}
		}
		return fit
	}
}
