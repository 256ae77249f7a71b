package wire

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mcpgen/mcpgen/internal/value"
)

// appendYAML writes a value where it follows a key or a dash, so it starts with a space or a line break.
// Every string is quoted, so that no version of YAML reads it as anything else.
func appendYAML(b []byte, v any, indent string) []byte {
	switch v := v.(type) {
	case string:
		return append(strconv.AppendQuote(append(b, ' '), v), '\n') // YAML has all of Go's escapes
	case json.Number:
		return append(b, " "+text(v)+"\n"...)
	case []any:
		if len(v) > 0 {
			b = append(b, '\n')
			for _, item := range v {
				b = appendYAML(append(b, indent+"-"...), item, indent+"  ")
			}
			return b
		}
	case value.Object:
		if len(v) > 0 {
			b = append(b, '\n')
			for _, name := range value.Names(v) {
				b = appendYAML(append(b, indent+yamlKey(name)+":"...), v[name], indent+"  ")
			}
			return b
		}
	}
	return append(value.Append(append(b, ' '), v), '\n')
}

var (
	plainKey  = regexp.MustCompile(`^[A-Za-z][\w-]*$`)
	yamlWords = strings.Fields("y n yes no on off true false null")
)

func yamlKey(name string) string {
	if plainKey.MatchString(name) && !slices.Contains(yamlWords, strings.ToLower(name)) {
		return name
	}
	return strconv.Quote(name)
}
