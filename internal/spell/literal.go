package spell

import (
	"strings"
	"unicode"
)

// Literal makes any text one line that reads the same as plain text and as
// Markdown. Text that Markdown could take for markup goes in a code span.
func Literal(text string) string {
	text = Visible(strings.NewReplacer("\n", " ", "\t", " ").Replace(text))
	if isProse(text) {
		return text
	}
	fence := "`"
	for strings.Contains(text, fence) {
		fence += fence
	}
	if len(fence) > 1 {
		return fence + " " + text + " " + fence
	}
	return fence + text + fence
}

// isProse admits a full stop or a colon only where it cannot be part of a link.
func isProse(text string) bool {
	for word := range strings.FieldsSeq(text) {
		markup := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '\'' }
		if strings.ContainsFunc(strings.TrimRight(word, ".,:?"), markup) {
			return false
		}
	}
	return true
}
