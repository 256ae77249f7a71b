package surface

import (
	"cmp"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/naming"
)

// noun spells a name so that its singular and plural, in any style, compare equal.
func noun(name string) string { return strings.Join(singularWords(name), "_") }

// singularWords splits a name into at least one lower-case word, each without a plural's ending or a number.
func singularWords(name string) []string {
	words := strings.Split(naming.Snake(name), "_")
	for i, word := range words {
		words[i] = singular(cmp.Or(strings.TrimRight(word, "0123456789"), word))
	}
	return words
}

func singular(word string) string {
	switch {
	case strings.HasSuffix(word, "ies"):
		return strings.TrimSuffix(word, "ies") + "y"
	case strings.HasSuffix(word, "sses"), strings.HasSuffix(word, "xes"), strings.HasSuffix(word, "ches"), strings.HasSuffix(word, "shes"), strings.HasSuffix(word, "uses"):
		return strings.TrimSuffix(word, "es")
	case strings.HasSuffix(word, "ss"), strings.HasSuffix(word, "us") && len(word) > len("skus"):
		return word
	}
	return strings.TrimSuffix(word, "s")
}
