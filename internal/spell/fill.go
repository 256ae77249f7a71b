package spell

import (
	"strconv"
	"strings"
)

// Fill replaces each {name} in a template with what fact gives for the name.
func Fill(template string, fact func(name string) string) string {
	var text strings.Builder
	for {
		literal, rest, _ := strings.Cut(template, "{")
		name, after, closed := strings.Cut(rest, "}")
		text.WriteString(literal)
		if !closed {
			return text.String()
		}
		text.WriteString(fact(name))
		template = after
	}
}

// Count is a number with its noun, such as "1 step" or "2 steps".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
