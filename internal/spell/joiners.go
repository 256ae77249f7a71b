package spell

import (
	"strings"
	"unicode"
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

// Readable is Visible for a person's eyes: it keeps the joiners without which a name would look wrong.
func Readable(text string) string {
	var shown strings.Builder
	runes := []rune(text)
	for i, r := range runes {
		if IsHidden(runes, i) {
			shown.WriteString(Visible(string(r)))
		} else {
			shown.WriteRune(r)
		}
	}
	return shown.String()
}

// HasHidden reports whether a text has a character that IsHidden.
func HasHidden(text string) bool {
	return strings.ContainsFunc(text, IsInvisible) && Readable(text) != text
}

// IsHidden reports whether a person would see neither the character at i nor its effect.
func IsHidden(runes []rune, i int) bool {
	return IsInvisible(runes[i]) && (i == 0 || i == len(runes)-1 || !joins(runes[i-1], runes[i], runes[i+1]))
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
