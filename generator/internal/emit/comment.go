package emit

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/internal/spell"
)

const (
	commentWidth = 96
	maxComment   = 600
)

// comment wraps paragraphs of any text as line comments, in which nothing can become code or a directive.
func comment(paragraphs ...string) *jen.Statement {
	code := jen.Null()
	gap := false
	for _, paragraph := range paragraphs {
		words := strings.FieldsFunc(unquoted(spell.Clip(schema.Prose(paragraph), maxComment)), func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) })
		if len(words) > 0 && gap {
			code.Comment("//").Line()
		}
		for gap = gap || len(words) > 0; len(words) > 0; {
			line, n := "// "+words[0], 1
			if strings.HasPrefix(words[0], "+build") {
				line = `// \` + words[0]
			}
			for ; n < len(words) && len(line)+len(words[n]) < commentWidth; n++ {
				line += " " + words[n]
			}
			code.Comment(line).Line()
			words = words[n:]
		}
	}
	return code
}

var backticks = regexp.MustCompile("``+")

// unquoted replaces the doubled quotes that gofmt would curl, though only on a second run.
func unquoted(text string) string {
	return backticks.ReplaceAllString(strings.ReplaceAll(text, "''", `""`), "`")
}
