// Package typescript writes short TypeScript types, for a model to read. Whatever a document says stays text in them.
package typescript

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mcpgen/mcpgen/internal/value"
)

// Unknown is the type of which nothing is said.
const Unknown = "unknown"

// Primitive is the TypeScript for one of JSON Schema's types, without its parts.
func Primitive(kind string) string {
	switch kind {
	case "string", "number", "boolean", "null", "object":
		return kind
	case "integer":
		return "number"
	case "array":
		return List(Unknown)
	}
	return Unknown
}

// Union is any of the types. It names each once.
func Union(types []string) string {
	if len(types) == 0 || slices.Contains(types, Unknown) {
		return Unknown
	}
	seen := map[string]bool{}
	return strings.Join(slices.DeleteFunc(slices.Clone(types), func(t string) bool {
		repeated := seen[t]
		seen[t] = true
		return repeated
	}), " | ")
}

// Enum is the union of JSON values. Past the most, it only counts them.
func Enum(values []any, most int) string {
	var literals []string
	for _, v := range values[:min(most, len(values))] {
		literals = append(literals, string(value.Append(nil, v)))
	}
	if len(values) > most {
		return Union(literals) + " " + More(len(values)-most)
	}
	return Union(literals)
}

// List is an array of a type.
func List(item string) string {
	if strings.ContainsAny(item, "|{") {
		return "Array<" + item + ">"
	}
	return item + "[]"
}

// Object has the members that Member wrote.
func Object(members []string) string { return "{" + strings.Join(members, "; ") + "}" }

// Member is a property of an object.
func Member(name string, required bool, of string) string {
	if !isIdentifier(name) {
		name = quote(name)
	}
	if !required {
		name += "?"
	}
	return name + ": " + of
}

// Access is the expression for an object's property.
func Access(object, name string) string {
	if isIdentifier(name) {
		return object + "." + name
	}
	return object + "[" + quote(name) + "]"
}

// Comment is text on one line, which cannot end its comment. It is empty if the text is.
func Comment(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	if text == "" {
		return ""
	}
	return "/* " + strings.ReplaceAll(text, "*/", "* /") + " */"
}

// More stands for what was left out.
func More(count int) string { return Comment("and " + strconv.Itoa(count) + " more") }

func quote(text string) string { return string(value.AppendString(nil, text)) }

func isIdentifier(name string) bool {
	for i, r := range name {
		if r != '_' && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (i == 0 || r < '0' || r > '9') {
			return false
		}
	}
	return name != ""
}
