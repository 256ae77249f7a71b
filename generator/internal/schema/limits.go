package schema

import (
	"encoding/json"
	"regexp"
	"strings"
	"sync"

	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/internal/validate"
	"github.com/mcpgen/mcpgen/internal/value"
)

var exclusiveOf = map[string]string{"minimum": "exclusiveMinimum", "maximum": "exclusiveMaximum"}

func (r *Reader) readLimit(s *Schema, n *source.Node) {
	keyword, count := n.Key, false
	switch keyword {
	case "uniqueItems":
		if n.True() {
			s.Limits = append(s.Limits, Limit{keyword, true})
		}
		return
	case "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties", "minContains", "maxContains":
		count = true
	case "minimum", "maximum":
		if n.Parent.Get(exclusiveOf[keyword]).True() { // OpenAPI 3.0
			keyword = exclusiveOf[keyword]
		}
	case "exclusiveMinimum", "exclusiveMaximum", "multipleOf":
	default:
		return
	}
	if n.Is(source.Bool) || n.Is(source.Null) {
		return
	}
	var number json.Number
	if values := literals(Of("number"), n); values != nil {
		number, _ = values[0].(json.Number)
	}
	switch plain := value.Plain(number); {
	case number == "":
		r.ignore(n, "it is not a number of a usable size")
	case count && strings.ContainsAny(plain, "-."), keyword == "multipleOf" && (plain == "0" || plain[0] == '-'):
		r.ignore(n, "it is out of range")
	case count && len(plain) > 9: // past any request
	case count:
		s.Limits = append(s.Limits, Limit{keyword, json.Number(plain)})
	default:
		s.Limits = append(s.Limits, Limit{keyword, number})
	}
}

// plainEscapes drops the backslash from \_ and the like, which older engines
// overlook and those in Unicode mode, as clients' are, refuse.
func plainEscapes(pattern string) string {
	var plain []byte
	inClass := false
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\' && i+1 < len(pattern):
			i++
			if strings.IndexByte(" !\"#%&',:;<=>@_`~", pattern[i]) < 0 && (inClass || pattern[i] != '-') {
				plain = append(plain, c)
			}
		case c == '[', c == ']':
			inClass = c == '['
		}
		plain = append(plain, pattern[i])
	}
	return string(plain)
}

func usablePattern(pattern string) bool {
	if isRE2(pattern) {
		return true
	}
	_, err := validate.CompilePattern(pattern)
	return err == nil
}

var re2 sync.Map

// isRE2 reports whether Go's regexp takes the pattern. Strict clients take the same ones.
func isRE2(pattern string) bool {
	known, ok := re2.Load(pattern)
	if !ok {
		_, err := regexp.Compile(pattern)
		known = err == nil
		re2.Store(pattern, known)
	}
	return known.(bool)
}
