package wire

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// text spells a value outside JSON. Only lists and objects stay JSON.
func text(v any) string {
	switch v := v.(type) {
	case nil:
		return ""
	case string:
		return v
	case json.Number:
		// Parsers of integers refuse 1e3 and 5.0, but 10.50 is left as written.
		if plain := value.Plain(v); strings.ContainsAny(string(v), "eE") || !strings.Contains(plain, ".") {
			return plain
		}
	}
	return string(value.Append(nil, v))
}

// encoder turns text into what may stand in one place of a request.
type encoder func(string) string

func verbatim(s string) string { return s }

// pieces flattens a value by one level. An object gives name=value pieces when
// exploded, and otherwise names and values in turn.
func pieces(v any, explode bool, encode encoder) (parts []string) {
	switch v := v.(type) {
	case []any:
		for _, item := range v {
			parts = append(parts, encode(text(item)))
		}
	case value.Object:
		for _, name := range value.Names(v) {
			if explode {
				parts = append(parts, encode(name)+"="+encode(text(v[name])))
			} else {
				parts = append(parts, encode(name), encode(text(v[name])))
			}
		}
	default:
		parts = []string{encode(text(v))}
	}
	return parts
}

// expand writes a path or header value.
func expand(arg *catalog.Arg, v any, encode encoder) string {
	parts := pieces(v, arg.Explode, encode)
	_, isObject := v.(value.Object)
	prefix, separator := "", ","
	switch arg.Style {
	case catalog.StyleJSON:
		return encode(string(value.Append(nil, v)))
	case catalog.StyleSpaceDelimited, catalog.StylePipeDelimited, catalog.StyleTabDelimited: // as Swagger 2 allows
		separator = encode(delimiters[arg.Style])
	case catalog.StyleLabel:
		prefix = "."
	case catalog.StyleMatrix:
		prefix = ";" + encode(arg.WireName()) + "="
		if isObject && arg.Explode {
			prefix = ";"
		} else if v == "" {
			prefix = strings.TrimSuffix(prefix, "=")
		}
	}
	if arg.Explode && prefix != "" {
		separator = prefix
	}
	return prefix + strings.Join(parts, separator)
}

// pair is an encoded name and value of a query, a form or a cookie.
type pair struct{ name, value string }

var delimiters = map[catalog.Style]string{
	catalog.StyleSpaceDelimited: " ", catalog.StylePipeDelimited: "|", catalog.StyleTabDelimited: "\t",
}

// pairs writes a value as the named fields that its style calls for.
func pairs(style catalog.Style, name string, v any, encodeName, encode encoder) (out []pair) {
	add := func(name string, v any) { out = append(out, pair{encodeName(name), encode(text(v))}) }
	switch style {
	case catalog.StyleJSON:
		add(name, string(value.Append(nil, v)))
	case catalog.StyleComma:
		out = []pair{{encodeName(name), strings.Join(pieces(v, false, encode), ",")}}
	case catalog.StyleSpaceDelimited, catalog.StylePipeDelimited, catalog.StyleTabDelimited:
		add(name, strings.Join(pieces(v, false, verbatim), delimiters[style]))
	case catalog.StyleDeepObject, catalog.StyleBrackets:
		nest(name, v, style == catalog.StyleDeepObject, add)
	default:
		spread(name, v, add)
	}
	return out
}

// spread is OpenAPI's exploded form: a list repeats its name, and an object's
// members stand under their own.
func spread(name string, v any, add func(string, any)) {
	switch v := v.(type) {
	case []any:
		for _, item := range v {
			add(name, item)
		}
	case value.Object:
		for _, member := range value.Names(v) {
			if list, ok := v[member].([]any); ok {
				spread(member, list, add)
			} else if v[member] != nil {
				nest(member, v[member], true, add)
			}
		}
	default:
		add(name, v)
	}
}

// nest writes a[b][c] for objects, and a[0] or a[] for lists.
func nest(name string, v any, numbered bool, add func(string, any)) {
	switch v := v.(type) {
	case []any:
		name = strings.TrimSuffix(name, "[]")
		if len(v) == 0 && numbered {
			add(name, nil) // how such APIs are told to empty a list
		}
		for i, item := range v {
			index := ""
			if _, isObject := item.(value.Object); numbered || isObject {
				index = strconv.Itoa(i)
			}
			nest(name+"["+index+"]", item, numbered, add)
		}
	case value.Object:
		for _, member := range value.Names(v) {
			nest(name+"["+member+"]", v[member], numbered, add)
		}
	default:
		add(name, v)
	}
}

func join(pairs []pair, separator string) []byte {
	size := 0
	for _, p := range pairs {
		size += len(separator) + len(p.name) + len("=") + len(p.value)
	}
	joined := make([]byte, 0, size)
	for i, p := range pairs {
		if i > 0 {
			joined = append(joined, separator...)
		}
		joined = append(append(append(joined, p.name...), '='), p.value...)
	}
	return joined
}
