package page

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/internal/value"
)

// plain is a JSON value as a query would hold it. Null and nothing are empty.
func plain(raw []byte) string {
	switch {
	case len(raw) == 0 || string(raw) == "null":
		return ""
	case raw[0] == '"':
		text, _ := jsontext.AppendUnquote(nil, raw)
		return string(text)
	}
	return string(raw)
}

// steps splits the path of an argument, whose own name may have dots.
func (c Call) steps(path string) []string {
	if c.Tool.Arg(path) != nil {
		return []string{path}
	}
	return strings.Split(path, ".")
}

// given is the argument at a path, as plain text.
func (c Call) given(path string) string {
	var v any = c.Given
	for _, name := range c.steps(path) {
		object, _ := v.(value.Object)
		v = object[name]
	}
	return plain(value.AppendCanonical(nil, v))
}

// set returns a copy of the arguments with one value replaced.
func set(args value.Object, steps []string, v any) value.Object {
	changed := make(value.Object, len(args)+1)
	maps.Copy(changed, args)
	if len(steps) > 1 {
		inner, _ := args[steps[0]].(value.Object)
		v = set(inner, steps[1:], v)
	}
	changed[steps[0]] = v
	return changed
}

// typed gives a value the type that its argument takes. APIs return as a number what they take as a string, and the reverse.
func (c Call) typed(path string, v any) any {
	steps := c.steps(path)
	arg := c.Tool.Arg(steps[0])
	if arg == nil {
		return v
	}
	schema, _ := value.Decode([]byte(arg.Schema))
	types := typesAt(schema, steps[1:])
	takes := func(kind string) bool { return slices.Contains(types, any(kind)) }
	switch v := v.(type) {
	case json.Number:
		if takes("string") && !takes("integer") && !takes("number") {
			return string(v)
		}
	case string:
		if parsed, err := value.Decode([]byte(v)); err == nil && types != nil && !takes("string") {
			return parsed
		}
	}
	return v
}

// typesAt lists the types that a schema, or any of its variants, gives to a nested property.
func typesAt(schema any, steps []string) (types []any) {
	object, _ := schema.(value.Object)
	for _, variant := range append(value.At(object, "anyOf"), value.At(object, "oneOf")...) {
		types = append(types, typesAt(variant, steps)...)
	}
	if len(steps) == 0 {
		return append(types, value.At(object, "type")...)
	}
	properties, _ := object["properties"].(value.Object)
	return append(types, typesAt(properties[steps[0]], steps[1:])...)
}
