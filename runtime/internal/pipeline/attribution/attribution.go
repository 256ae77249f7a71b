// Package attribution is the stage that tells the API who calls, and why.
package attribution

import (
	"net/http"
	"strings"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/control"
)

const maxValue = 128

// Call is what the headers can say.
type Call struct {
	Catalog *catalog.Catalog
	Caller  *call.Caller
	Tool    string
}

// Add sets the catalog's call headers, and the one that carries the intent if there is one.
func (c Call) Add(header http.Header, intent control.Intent) {
	for _, h := range c.Catalog.CallHeaders {
		if text := c.Expand(h.Value); text != "" {
			header.Set(h.Name, text)
		}
	}
	if intent.Text != "" {
		header.Set(c.Catalog.IntentHeader, c.encodeIntent(intent))
	}
}

// Expand fills in a header's {facts}, and keeps only printable ASCII.
func (c Call) Expand(template string) string {
	printable := strings.TrimSpace(strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' {
			return -1
		}
		return r
	}, spell.Fill(template, c.fact)))
	return printable[:min(len(printable), maxValue)]
}

func (c Call) fact(name string) string {
	switch name {
	case "tool":
		return c.Tool
	case "version":
		return c.Catalog.Version
	case "profile":
		return string(c.Caller.Profile)
	case "transport":
		return c.Caller.Transport
	case "client":
		return c.Caller.ClientName
	}
	return c.Caller.Header.Get(strings.TrimPrefix(name, "header:"))
}
