// Package spell finds the name that someone probably meant.
package spell

import (
	"fmt"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxLength keeps the comparison cheap: nothing longer is a mistyped name.
const maxLength = 200

// Hint is a sentence that offers the nearest of the names, or is empty.
func Hint(typed string, names iter.Seq[string]) string {
	if name := Nearest(typed, names); name != "" {
		return fmt.Sprintf("; did you mean %q?", name)
	}
	return ""
}

// Nearest returns the name most like typed, or "" if none is close.
func Nearest(typed string, names iter.Seq[string]) string {
	if len(typed) > maxLength {
		return ""
	}
	typed = Fold(typed)
	best, least := "", max(1, len(typed)/3)+2
	for name := range names {
		folded := Fold(name)
		d := distance(typed, folded)
		// A missing word ("amount" for "partial_amount") counts as barely close.
		if min(len(typed), len(folded)) > 2 && (strings.Contains(folded, typed) || strings.Contains(typed, folded)) {
			d = min(d, max(1, len(typed)/3)+1)
		}
		if d < least && d < len(typed) || d == least && best != "" && name < best {
			best, least = name, d
		}
	}
	return best
}

// Fold drops case and punctuation, so that apiKey and api_key are one name.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Clip shortens text to at most limit bytes, between characters, marking the cut.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	const mark = "…"
	end := limit - len(mark)
	if end < 0 {
		return ""
	}
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + mark
}

func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
