package schema

import (
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode/utf8"

	"github.com/mcpgen/mcpgen/internal/validate"
)

var (
	lookaround  = regexp.MustCompile(`\(\?<?[=!](?:\\.|\[(?:\\.|[^\]])*\]|\([^()]*\)|[^()\\])*\)`)
	unicodeCode = regexp.MustCompile(`\\u([0-9a-fA-F]{4})`)
	longRepeat  = regexp.MustCompile(`\{(\d+),\d{4,}\}`)
)

// matching looks for text of a length that matches an ECMAScript pattern,
// starting with the preferred text. Where the pattern allows, each nth differs.
func matching(pattern, preferred string, shortest, longest, nth int) string {
	check, err := validate.CompilePattern(pattern)
	fits := func(text string) bool {
		length := utf8.RuneCountInString(text)
		if length < max(shortest, 1) || length > longest {
			return false
		}
		if err != nil {
			return true
		}
		matched, _ := check.MatchString(text)
		return matched
	}
	for _, text := range []string{preferred, "sample" + strings.Repeat("x", nth)} {
		if fits(text) {
			return text
		}
	}
	// Go parses what is left, and the candidates are checked against the whole.
	plain := longRepeat.ReplaceAllString(unicodeCode.ReplaceAllString(lookaround.ReplaceAllString(pattern, ""), `\x{$1}`), "{$1,}")
	tree, parseErr := syntax.Parse(plain, syntax.Perl)
	if parseErr != nil {
		return preferred
	}
	for _, repeats := range []int{1, 0, 4, shortest, shortest - 1, shortest / 2, 12} {
		for _, alphabet := range []string{"a1A", "1aA", "A1a"} {
			for _, mixed := range []bool{false, true} {
				w := witness{repeats: repeats, alphabet: alphabet, mixed: mixed, shift: nth}
				w.write(tree)
				if fits(w.String()) {
					return w.String()
				}
			}
		}
	}
	return preferred
}

// witness spells one string that an expression matches.
type witness struct {
	strings.Builder
	repeats  int
	alphabet string
	// mixed takes the alphabet in turn, for patterns that want one of each.
	mixed bool
	// shift is spent on later alternatives and characters than the first choice.
	shift int
	steps int
}

func (w *witness) write(re *syntax.Regexp) {
	w.steps++
	if w.steps > 4*maxSampleLength || w.Len() > maxSampleLength {
		return
	}
	least, most := re.Min, re.Max
	switch re.Op {
	case syntax.OpLiteral:
		w.WriteString(string(re.Rune))
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		w.pick([]rune{'!', '~'})
	case syntax.OpCharClass:
		w.pick(re.Rune)
	case syntax.OpAlternate:
		w.write(re.Sub[w.choose(min(len(re.Sub)-1, strings.IndexByte(w.alphabet, 'a')), len(re.Sub))])
	case syntax.OpCapture, syntax.OpConcat:
		for _, sub := range re.Sub {
			w.write(sub)
		}
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		if re.Op == syntax.OpPlus {
			least = 1
		}
		if re.Op == syntax.OpQuest {
			most = 1
		} else if re.Op != syntax.OpRepeat || most < 0 {
			most = maxSampleLength
		}
		for range max(least, min(most, w.repeats)) {
			w.write(re.Sub[0])
		}
	}
}

// choose moves on from the usual one of some choices, as far as the shift goes.
func (w *witness) choose(usual, choices int) int {
	chosen := (usual + w.shift) % choices
	w.shift /= choices
	return chosen
}

// pick writes a character from pairs of bounds.
func (w *witness) pick(ranges []rune) {
	wanted := w.alphabet
	if w.mixed {
		wanted = wanted[w.Len()%len(wanted):] + wanted
	}
	for _, r := range wanted + "0_-" {
		for i := 0; i < len(ranges); i += 2 {
			if ranges[i] <= r && r <= ranges[i+1] {
				w.WriteRune(ranges[i] + rune(w.choose(int(r-ranges[i]), int(min(ranges[i+1], '~')-ranges[i])+1)))
				return
			}
		}
	}
	if len(ranges) > 0 {
		w.WriteRune(max(ranges[0], min(ranges[1], '!')))
	}
}
