package oauth

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"net/http"
	"sync"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

var (
	//go:embed page.html
	pageText string

	parsePages sync.Once
	pages      *template.Template
)

// pageStyle is in Go so that its line endings, and thus its hash, are the same in every checkout.
const pageStyle = `
:root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif; }
main { max-width: 34rem; margin: 2.5rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { font-size: 1.5rem; line-height: 1.25; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .5rem 1.25rem; }
dd { margin: 0; font-weight: 600; overflow: hidden; }
small { display: block; font-size: .875rem; font-weight: 400; opacity: .8; }
code { font-family: ui-monospace, monospace; font-size: .95em; }
fieldset { margin: 1.25rem 0; padding: .25rem 1rem .5rem; border: 1px solid GrayText; border-radius: .375rem; }
label { display: flex; gap: .625rem; align-items: baseline; padding: .375rem 0; }
button { margin-right: .5rem; padding: .5rem 1.75rem; font: inherit; }
.warning { padding: .5rem .75rem; border-left: .25rem solid #c77700; background: #c7770022; }
`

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

func (b *broker) show(w http.ResponseWriter, status int, name string, page any) {
	parsePages.Do(func() { pages = template.Must(template.New("").Parse(pageText)) })
	protect(w.Header())
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_ = pages.ExecuteTemplate(w, name, struct {
		Title string
		Style template.CSS
		Page  any
	}{cmp.Or(b.Catalog.Title, b.Catalog.Name), template.CSS(pageStyle), page})
}

func protect(h http.Header) {
	// There is no form-action: browsers apply it to every redirect that follows, and the API's are unknown.
	style := sha256.Sum256([]byte(pageStyle))
	h.Set("Content-Security-Policy", "default-src 'none'; style-src 'sha256-"+base64.StdEncoding.EncodeToString(style[:])+"'; base-uri 'none'; frame-ancestors 'none'")
	h.Set("X-Frame-Options", "DENY")
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Cache-Control", "no-store")
	// With no-referrer, the form's Origin would be null.
	h.Set("Referrer-Policy", "same-origin")
}
