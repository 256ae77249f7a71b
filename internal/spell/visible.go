package spell

import (
	"fmt"
	"strings"
	"unicode"
)

// Visible spells out the characters that a terminal would obey or hide.
func Visible(text string) string {
	if !strings.ContainsFunc(text, IsInvisible) {
		return text
	}
	var shown strings.Builder
	for _, r := range text {
		if IsInvisible(r) {
			fmt.Fprintf(&shown, "<U+%04X>", r)
		} else {
			shown.WriteRune(r)
		}
	}
	return shown.String()
}

// IsInvisible reports whether a reader would not see the character, though a model would.
func IsInvisible(r rune) bool {
	if r < unicode.MaxASCII {
		return r < ' ' && r != '\n' && r != '\t'
	}
	return !unicode.IsGraphic(r) || r != emojiStyle && unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}
