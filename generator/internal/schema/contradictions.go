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
	dateLayout     = regexp.MustCompile(`(?i)^[ymdhstzxa'/:., -]*yyyy[ymdhstzxa'/:., -]*$`)
	zonedLayout    = regexp.MustCompile(`(?i)^yyyy-mm-dd'?t.*[zx]'?$`)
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
	s.readPatternAsFormat(examples)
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

// readPatternAsFormat handles a pattern that only describes the value, as dd/MM/yyyy does, so that no real value matches it.
func (s *Schema) readPatternAsFormat(examples []any) {
	if s.Pattern == "" || strings.ContainsAny(s.Pattern, `\^$[(+*?|{`) {
		return
	}
	refutes := func(example any) bool {
		text, isText := example.(string)
		return isText && !strings.Contains(text, s.Pattern)
	}
	isProse := strings.Contains(s.Pattern, " ") && slices.ContainsFunc(examples, refutes)
	if !isProse && !dateLayout.MatchString(s.Pattern) && !slices.Contains(validate.Formats, s.Pattern) {
		return
	}
	agrees := s.Format == "date" && strings.EqualFold(s.Pattern, "yyyy-mm-dd") || s.Format == "date-time" && zonedLayout.MatchString(s.Pattern)
	if s.Format == "" || strings.HasPrefix(s.Format, "date") && !agrees {
		s.Format = s.Pattern
	}
	s.Pattern = ""
}

// admitEnum handles an enum none of whose values has the schema's type. Either may be the truth, so both are allowed.
func (s *Schema) admitEnum() {
	fits := func(v any) bool { return allowsType(s.Types, typeOf(v)) }
	if s.Enum == nil || s.Types == nil || s.AnyOf != nil || slices.ContainsFunc(s.Enum, fits) {
		return
	}
	listed := &Schema{Enum: s.Enum}
	listed.Types = impliedTypes(listed)
	s.Types, s.Enum, s.AnyOf = nil, nil, []*Schema{listed, {Types: s.Types}}
}

// yieldToTarget drops a type beside a $ref that the target's type rules out. Before OpenAPI 3.1, nothing there counted.
func (s *Schema) yieldToTarget() {
	target := s.Ref
	for target != nil && target.Types == nil {
		target = target.Ref
	}
	shared := func(kind string) bool { return allowsType(s.Types, kind) && allowsType(target.Types, kind) }
	if target != nil && !slices.ContainsFunc(slices.Concat(s.Types, target.Types), shared) {
		s.Types = nil
	}
}
