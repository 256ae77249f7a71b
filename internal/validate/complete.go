package validate

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Complete rewrites a valid value, in place, as Pydantic writes a model: absent
// fields get their default, sets are sorted, and times have one spelling.
func (s *Schema) Complete(v any) any { return complete(s.root, v) }

func complete(s *jsonschema.Schema, v any) any {
	if s == nil || v == nil {
		return v
	}
	for _, part := range s.AllOf {
		v = complete(part, v)
	}
	v = complete(memberFor(s.AnyOf, v), complete(s.Ref, v))
	switch v := v.(type) {
	case string:
		if s.Format == "date-time" {
			return respell(v)
		}
	case []any:
		for i := range v {
			v[i] = complete(s.Items2020, v[i])
		}
		if s.UniqueItems {
			slices.SortFunc(v, compareMembers)
		}
	case value.Object:
		for name, property := range s.Properties {
			if member, present := v[name]; present {
				v[name] = complete(property, member)
			} else if member, ok := fallback(property, 0); ok {
				v[name] = member
			}
		}
	}
	return v
}

// compareMembers orders strings by code point and numbers by size, which their JSON would not.
func compareMembers(a, b any) int {
	key := func(v any) (size float64, text string) {
		if text, ok := v.(string); ok {
			return math.Inf(-1), text
		}
		text = string(value.Append(nil, v))
		size, _ = strconv.ParseFloat(text, 64)
		return size, text
	}
	sizeA, textA := key(a)
	sizeB, textB := key(b)
	return cmp.Or(cmp.Compare(sizeA, sizeB), cmp.Compare(textA, textB))
}

func memberFor(union []*jsonschema.Schema, v any) *jsonschema.Schema {
	for i, member := range union {
		// The value is valid and not null, so the last member that could fit needs no check.
		last := i == len(union)-1 || i == len(union)-2 && slices.Equal(union[i+1].Types, []string{"null"})
		if last || member.Validate(v) == nil {
			return member
		}
	}
	return nil
}

// fallback is what an absent value stands for, if anything.
func fallback(s *jsonschema.Schema, depth int) (any, bool) {
	nullable := func(s *jsonschema.Schema) bool { return slices.Contains(s.Types, "null") }
	switch {
	case depth > value.MaxDepth:
	case s.Default != nil:
		// A copy, since the caller may change it.
		v, err := value.Decode(value.Append(nil, s.Default))
		return v, err == nil
	case nullable(s) || slices.ContainsFunc(s.AnyOf, nullable):
		for _, member := range s.AnyOf {
			if member.Default != nil {
				return fallback(member, depth+1)
			}
		}
		return nil, true
	case s.Ref != nil:
		return fallback(s.Ref, depth+1)
	// Pydantic leaves a default_factory out of the schema. It is nearly always the empty value.
	case slices.Contains(s.Types, "array"):
		return []any{}, s.MinItems <= 0
	case slices.Contains(s.Types, "object") && len(s.Required) == 0:
		object := value.Object{}
		for name, property := range s.Properties {
			if member, ok := fallback(property, depth+value.MaxDepth/4); ok {
				object[name] = member
			}
		}
		return object, true
	}
	return nil, false
}

// shortestTime has the form in which a time needs no respelling.
const shortestTime = "2006-01-02T15:04:05Z"

func respell(text string) string {
	if len(text) == len(shortestTime) {
		return text
	}
	t, err := time.Parse(time.RFC3339, text)
	switch {
	case err != nil:
		return text
	case t.Nanosecond() < int(time.Microsecond):
		return t.Format(time.RFC3339)
	}
	return t.Format("2006-01-02T15:04:05.000000Z07:00")
}

// WithDefaults completes valid arguments, if the tool asks for that.
func (c *Compiler) WithDefaults(tool *catalog.Tool, args value.Object) (value.Object, error) {
	if !tool.Complete {
		return args, nil
	}
	args = maps.Clone(args)
	for i := range tool.Args {
		arg := &tool.Args[i]
		if arg.Fixed != "" || arg.In == catalog.InRest {
			continue
		}
		schema, err := c.Compile(cmp.Or(arg.Strict, arg.Schema))
		if err != nil {
			return nil, err
		}
		if given, present := args[arg.Name]; present {
			args[arg.Name] = schema.Complete(given)
		} else if v, ok := fallback(schema.root, 0); ok {
			args[arg.Name] = v
		}
	}
	return args, nil
}
