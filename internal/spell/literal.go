package spell

import (
	"strings"
	"unicode"
)

// Literal makes any text one line that reads the same as plain text and as
// Markdown. Text that Markdown could take for markup goes in a code span.
func Literal(text string) string {
	if line := oneLine(text); isProse(line) {
		return line
	}
	return Code(text)
}

// Code puts any text in a Markdown code span, on one line.
func Code(text string) string {
	text, fence := oneLine(text), "`"
	for strings.Contains(text, fence) {
		fence += fence
	}
	if len(fence) > 1 {
		return fence + " " + text + " " + fence
	}
	return fence + text + fence
}

var (
	breaks = strings.NewReplacer("\n", " ", "\t", " ")
	// An underscore within a word is no markup, and is common in names.
	markup = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "[", `\[`, "<", `\<`, "~", `\~`, "$", `\$`, "&", `\&`)
)

// Escape makes words safe to stand beside a code span, within a line of Markdown.
func Escape(words string) string { return markup.Replace(oneLine(words)) }

func oneLine(text string) string { return Visible(breaks.Replace(text)) }

// isProse admits a full stop or a colon only where it cannot be part of a link.
func isProse(text string) bool {
	for word := range strings.FieldsSeq(text) {
		word = strings.TrimRight(word, ".,:?")
		isMarkup := func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-'_", r)
		}
		if strings.ContainsFunc(word, isMarkup) || strings.Trim(word, "_-") != word {
			return false
		}
	}
	return true
}
