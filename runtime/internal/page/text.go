package page

import (
	"fmt"
	"html/template"
	"strings"

	"github.com/mcpgen/mcpgen/internal/spell"
)

// Text shows what a model, an API or another person wrote. Its direction cannot
// reorder the words around it, and each character that would be unseen is spelt out.
func Text(text string) template.HTML {
	var html strings.Builder
	runes := []rune(strings.ReplaceAll(text, "\r\n", "\n"))
	for i, r := range runes {
		if spell.IsHidden(runes, i) {
			fmt.Fprintf(&html, `<mark dir="ltr" title="An invisible character">U+%04X</mark>`, r)
		} else {
			html.WriteString(template.HTMLEscapeString(string(r)))
		}
	}
	return template.HTML("<bdi>" + html.String() + "</bdi>")
}
