package oauth

import (
	"cmp"
	_ "embed"
	"html/template"
	"net/http"

	"github.com/mcpgen/mcpgen/runtime/internal/page"
)

//go:embed page.html
var source string

// keepChoice makes the chosen level survive a reload, which would otherwise select the requested one again.
const keepChoice = `const levels = document.forms[0].elements.profile;
if (history.state) levels.value = history.state;
addEventListener("change", () => history.replaceState(levels.value, ""));`

var templates = page.Set{Source: source, Script: keepChoice}

type consentPage struct {
	// Client is the name that the client gave itself, and Publisher the host of its metadata document.
	Client, Publisher string
	// Place is where the code will go. Local is set if that is the user's own device.
	Place   string
	Local   bool
	SignIn  string
	Choices []level
	Request string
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
