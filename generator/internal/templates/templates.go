// Package templates renders the generated text that is not Go, from the files in templates/.
package templates

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"text/template"

	"github.com/mcpgen/mcpgen"
)

var parsed = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{"markdown": Markdown, "yaml": YAML, "join": strings.Join}
	return template.Must(template.New("").Funcs(functions).ParseFS(mcpgen.Source, "templates/*.tmpl"))
})

// Render fills in the template for a file, such as "README.md".
func Render(name string, data any) ([]byte, error) {
	var text bytes.Buffer
	err := parsed().ExecuteTemplate(&text, name+".tmpl", data)
	return text.Bytes(), err
}

// The zero-width joiner keeps a forge from turning @name and #1 into links.
var markup = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "@", "@&zwj;", "#", `\#&zwj;`, "://", ":&zwj;//", "www.", "www&zwj;.",
)

// Markdown makes any text one line that shows as it is.
func Markdown(text string) string { return markup.Replace(strings.Join(strings.Fields(text), " ")) }

var (
	plainYAML    = regexp.MustCompile(`^[A-Za-z./][\w./{}-]*( [\w./{}-]+)*$`)
	reservedYAML = regexp.MustCompile(`(?i)^(true|false|null|\.\d.*)$`)
)

// YAML makes any text one scalar, in quotes only if it needs them.
func YAML(text string) string {
	if plainYAML.MatchString(text) && !reservedYAML.MatchString(text) {
		return text
	}
	return strconv.Quote(text)
}
