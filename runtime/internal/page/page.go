// Package page is what all pages for people share: one style, one set of headers, and a safe way to show others' text.
package page

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"html/template"
	"net/http"
	"sync"
)

const policyHeader = "Content-Security-Policy"

const head = `{{define "head" -}}
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>{{style}}</style>
{{- end}}`

// Set is a file of templates. They can call the template "head" and the functions "text" and "script".
type Set struct {
	Source string
	// Script is the one script that the pages may run. They must work without it.
	Script template.JS

	parse     sync.Once
	templates *template.Template
}

// Show answers with one of the templates.
func (s *Set) Show(w http.ResponseWriter, status int, name string, data any) {
	s.parse.Do(func() {
		functions := template.FuncMap{"style": func() template.CSS { return style }, "script": func() template.JS { return s.Script }, "text": Text}
		s.templates = template.Must(template.New("").Funcs(functions).Parse(head + s.Source))
	})
	Protect(w.Header())
	if s.Script != "" {
		w.Header().Set(policyHeader, w.Header().Get(policyHeader)+"; script-src "+hashSource(string(s.Script)))
	}
	// Half a page could leave out what the person must see.
	var whole bytes.Buffer
	if err := s.templates.ExecuteTemplate(&whole, name, data); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = whole.WriteTo(w)
}

// Redirect sends the browser on.
func Redirect(w http.ResponseWriter, location string) {
	Protect(w.Header())
	w.Header().Set("Location", location)
	w.WriteHeader(http.StatusSeeOther)
}

// Protect forbids scripts, framing and caching.
func Protect(h http.Header) {
	// There is no form-action: browsers apply it to every redirect that follows, and those of a sign-in are unknown.
	h.Set(policyHeader, "default-src 'none'; style-src "+hashSource(style)+"; base-uri 'none'; frame-ancestors 'none'")
	h.Set("X-Frame-Options", "DENY")
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Cache-Control", "no-store")
	// With no-referrer, a form's Origin would be null.
	h.Set("Referrer-Policy", "same-origin")
}

func hashSource(inline string) string {
	sum := sha256.Sum256([]byte(inline))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
