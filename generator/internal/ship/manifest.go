package ship

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/mcpgen/mcpgen/internal/scheme"
)

// serveArguments name the transport, as the project's default may be HTTP.
var serveArguments = []string{"serve", "--transport", "stdio"}

// setting is a variable that whoever installs the server is asked for.
type setting struct {
	variable, title, description string
	secret                       bool
}

// settings lists each backend's key, and its URL if the document gives none.
func (r *Release) settings() (all []setting) {
	c := r.Catalog
	for _, backend := range c.Backends {
		table, api := scheme.Table(backend.Name), cmp.Or(backend.Name, r.title())
		if len(backend.Schemes) > 0 {
			all = append(all, setting{c.Variable(table, "api_key"), api + " API key", "The server sends this key to the API. The model never sees it.", true})
		}
		if backend.URL == "" && c.Calls(backend.Name) {
			all = append(all, setting{c.Variable(table, "url"), api + " URL", "The API's base URL.", false})
		}
	}
	return all
}

// title is cut so that the description fits the registry's 100 characters.
func (r *Release) title() string {
	return fmt.Sprintf("%.80s", cmp.Or(strings.TrimSpace(r.Catalog.Title), r.Catalog.Name))
}

func (r *Release) description() string { return "The MCP server for " + r.title() }

type author struct {
	Name string `json:"name"`
}

func marshal(manifest any) []byte {
	text, _ := json.MarshalIndent(manifest, "", "  ") // a manifest holds only strings and booleans
	return append(text, '\n')
}
