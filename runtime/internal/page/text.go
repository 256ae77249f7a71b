package page

import (
	"fmt"
	"html/template"
	"strings"
	"unicode"

	"github.com/mcpgen/mcpgen/internal/spell"
)

const (
	nonJoiner  = '\u200C'
	joiner     = '\u200D'
	emojiStyle = '\uFE0F'
)

// joinedScripts are spelt with joiners.
var joinedScripts = []*unicode.RangeTable{
	unicode.Arabic, unicode.Syriac, unicode.Mongolian, unicode.Devanagari, unicode.Bengali, unicode.Gurmukhi, unicode.Gujarati,
	unicode.Oriya, unicode.Tamil, unicode.Telugu, unicode.Kannada, unicode.Malayalam, unicode.Sinhala, unicode.Khmer, unicode.Myanmar,
}

// Text shows what a model, an API or another person wrote. Its direction cannot
// reorder the words around it, and each character that would be unseen is spelt out.
func Text(text string) template.HTML {
	var html strings.Builder
	runes := []rune(strings.ReplaceAll(text, "\r\n", "\n"))
	for i, r := range runes {
		if spell.IsInvisible(r) && (i == 0 || i == len(runes)-1 || !joins(runes[i-1], r, runes[i+1])) {
			fmt.Fprintf(&html, `<mark dir="ltr" title="An invisible character">U+%04X</mark>`, r)
		} else {
			html.WriteString(template.HTMLEscapeString(string(r)))
		}
	}
	return template.HTML("<bdi>" + html.String() + "</bdi>")
}

// joins reports whether r shapes its neighbours, as in a Persian name or an emoji of a family.
func joins(before, r, after rune) bool {
	if r != joiner && r != nonJoiner {
		return false
	}
	return unicode.In(before, joinedScripts...) && unicode.In(after, joinedScripts...) || r == joiner && inEmoji(before) && inEmoji(after)
}

func inEmoji(r rune) bool {
	return r == emojiStyle || r > joiner && unicode.In(r, unicode.So, unicode.Sk)
}
