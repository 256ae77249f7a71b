package schema

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/validate"
)

var (
	patternLiteral = regexp.MustCompile(`(?s)^/(.*[\\^$\[(+*?|].*)/([dgimsuy]*)$`)
	patternFlags   = regexp.MustCompile(`^\(\?[ims]+\)`)
)

// withoutDelimiters reads a pattern that was written as a JavaScript literal, such as /^a+$/i.
// If the slashes were meant as text after all, the result still matches all that the pattern did.
func withoutDelimiters(pattern string) string {
	match := patternLiteral.FindStringSubmatch(pattern)
	if match == nil || !usablePattern(match[1]) {
		return pattern
	}
	flags := strings.Map(func(flag rune) rune {
		if strings.ContainsRune("ims", flag) {
			return flag
		}
		return -1
	}, match[2])
	if flags == "" {
		return match[1]
	}
	return "(?" + flags + ")" + match[1]
}

// Exemplify gives s an example, unless it has one.
func (s *Schema) Exemplify(example any) {
	if s.Example == nil {
		s.Example = []any{example}
	}
	s.followExamples([]any{example})
}

// followExamples lets a date-time be written as the document itself writes it, where that is not RFC 3339.
func (s *Schema) followExamples(examples []any) {
	if s.Format == "date-time" && slices.ContainsFunc(examples, validate.IsOnlyLooseTime) {
		s.Format = validate.LooseTime
	}
	// The example of a list or an optional field stands outside the schema that has the format.
	for _, part := range slices.Concat(s.AllOf, s.AnyOf) {
		part.followExamples(examples)
	}
	for _, example := range examples {
		if items, isList := example.([]any); isList && s.Items != nil {
			s.Items.followExamples(items)
		}
	}
}
