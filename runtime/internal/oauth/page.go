package oauth

import (
	"cmp"
	_ "embed"
	"html/template"
	"net/http"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/page"
)

//go:embed page.html
var source string

var templates = page.Set{Source: source}

type consentPage struct {
	// Client is the name that the client gave itself, and Publisher the host of its metadata document.
	Client, Publisher string
	// Place is where the code will go. Local is set if that is the user's own device.
	Place   string
	Local   bool
	SignIn  string
	Choices []choice
	Request string
}

type choice struct {
	Profile catalog.Profile
	Checked bool
}

func choices(requested catalog.Profile) (all []choice) {
	for _, profile := range upTo(requested) {
		all = append(all, choice{profile, profile == requested})
	}
	return all
}

type problemPage struct {
	Why, Place string
	// Back has passed mayRedirect, which knows more schemes than the template does.
	Back template.URL
}

func (b *broker) show(w http.ResponseWriter, status int, name string, content any) {
	templates.Show(w, status, name, struct {
		Title string
		Page  any
	}{cmp.Or(b.Catalog.Title, b.Catalog.Name), content})
}
