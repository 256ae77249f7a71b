package scheme

import (
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

var backend = &catalog.Backend{Schemes: []catalog.Scheme{
	{Name: "basic", Auth: catalog.AuthBasic},
	{Name: "query", Auth: catalog.AuthKey, In: catalog.InQuery, Wire: "token"},
	{Name: "cookie", Auth: catalog.AuthKey, In: catalog.InCookie, Wire: "session"},
	{Name: "header", Auth: catalog.AuthKey, In: catalog.InHeader, Wire: "X-Key"},
	{Name: "token", Auth: catalog.AuthKey, In: catalog.InHeader, Wire: "Authorization", Prefix: "Token"},
}}

func TestAKeyHasOneScheme(t *testing.T) {
	// Commas part the tools, spaces their alternatives, and + joins the schemes that go together.
	for _, c := range []struct{ tools, key, filled, want string }{
		{"basic query cookie header", "k", "", "in the header `X-Key: KEY`"},
		{"basic query cookie", "k", "", "in the cookie `session`"},
		{"basic query", "k", "", "in the URL, as `token=KEY`"},
		{"basic query header", "u:p", "", "as basic authentication"},
		{"query token", "k", "", "in the header `Authorization: Token KEY`"},
		{"cookie header token", "Token k", "", "in the header `Authorization: KEY`"},
		{"query header,query header,query", "k", "", "in the header `X-Key: KEY`"},
		{"query,query,query,header", "k", "", "in the URL, as `token=KEY`"},
		{"header+cookie query", "k", "", "in the URL, as `token=KEY`"},
		{"header+cookie", "k", "header", "in the cookie `session`"},
		{"cookie+header", "k", "", "in the cookie `session`"},
	} {
		var tools []*catalog.Tool
		for tool := range strings.SplitSeq(c.tools, ",") {
			request := new(catalog.Request)
			for alternative := range strings.FieldsSeq(tool) {
				request.Security = append(request.Security, strings.Split(alternative, "+"))
			}
			tools = append(tools, &catalog.Tool{Request: request})
		}
		if got := Describe(ForKey(backend, tools, ShapeOf(c.key), []string{c.filled}), ShapeOf(c.key)); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
