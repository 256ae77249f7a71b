package api

import (
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/generator/internal/source"
)

func read(t *testing.T, text string) (*Document, error) {
	t.Helper()
	file, err := source.Parse("api", "api", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	loader := source.NewLoader()
	return Read(loader, schema.NewReader(loader), file, config.Source{})
}

func TestARepeatedRouteIsAnErrorWithBothPositions(t *testing.T) {
	const start = "openapi: 3.1.0\npaths:\n  /a:\n    get: {}\n"
	for text, want := range map[string]string{
		start + "  /a:\n    post: {}\n":   `api:5:3: "/a" is also given at api:3:3`,
		start + "  '/a':\n    get: {}\n":  `api:5:3: "/a" is also given at api:3:3`,
		start + "    get: {summary: b}\n": `api:5:5: "get" is also given at api:4:5`,
		start + "    GET: {}\n":           `api:5:5: GET /a is also given at api:4:5`,
		start + "  a:\n    get: {}\n":     `api:6:5: GET /a is also given at api:4:5`,
		start + "paths: {/b: {get: {}}}":  `api:5:1: "paths" is also given at api:2:1`,

		`{"swagger":"2.0","paths":{"/a":{"get":{}},"/a":{"put":{}}}}`: `api:1:43: "/a" is also given at api:1:27`,
	} {
		if _, err := read(t, text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestWhatOnlyLooksRepeatedIsRead(t *testing.T) {
	document, err := read(t, `openapi: 3.1.0
paths:
  /a: &item
    get: {summary: one, summary: two}
  /b: *item
  /c: {<<: *item, get: {}}
`)
	if err != nil || len(document.Operations) != 3 {
		t.Errorf("got %v, %v", document, err)
	}
}

func TestHTTPSWinsOverItsTwin(t *testing.T) {
	for servers, want := range map[string]string{
		"[{url: 'http://a.example/v1'}, {url: 'https://a.example/v1/'}]":                             "https://a.example/v1",
		"[{url: 'http://{r}.example', variables: {r: {default: eu}}}, {url: 'https://{r}.example'}]": "https://eu.example",
		"[{url: 'http://test.example'}, {url: 'https://live.example'}]":                              "http://test.example",
		"[{url: 'http://a.example/test'}, {url: 'https://a.example/live'}]":                          "http://a.example/test",
		"[{url: 'http://localhost:8080'}, {url: 'https://localhost:8080'}]":                          "http://localhost:8080",
	} {
		document, err := read(t, "openapi: 3.0.0\npaths: {/a: {get: {}}}\nservers: "+servers)
		if err != nil || document.Server != want {
			t.Errorf("%s: got %s, %v, want %s", servers, document.Server, err, want)
		}
	}
}

func TestAKeyThatNoSchemeDeclaresIsNoArgument(t *testing.T) {
	const basic = "components: {securitySchemes: {basic: {type: http, scheme: basic}}}"
	const others = "  /b: {get: {}}\n  /c: {get: {}}\n"
	for _, c := range []struct {
		parameter, rest string
		withheld        bool
	}{
		{"name: X-Kiln-Api-Key, in: header", "", true},
		{"name: KILN.ACCESS_TOKEN, in: header", basic, true},
		{"name: api_key, in: query", "", true},
		{"name: key, in: query, description: Your licence key.", "", true},
		{"name: X-Kiln-Api-Key, in: header", others, false},
		{"name: api_key, in: query", others, false},
		{"name: api_key, in: query", basic, false},
		{"name: key, in: query, description: The key of the record.", "", false},
		{"name: page_token, in: query", "", false},
	} {
		document, err := read(t, "openapi: 3.0.0\npaths:\n  /a: {get: {parameters: [{"+c.parameter+"}]}}\n"+c.rest)
		if err != nil {
			t.Fatal(err)
		}
		op, last := document.Operations[0], document.Schemes[len(document.Schemes)-1]
		sent := last.Wire != "" && strings.Contains(c.parameter, last.Wire) && slices.Contains(op.Security[0], last.Name)
		if withheld := len(op.Params) == 0; withheld != c.withheld || sent != c.withheld {
			t.Errorf("%+v: got the parameters %v and the schemes %v", c, op.Params, document.Schemes)
		}
	}
}

func TestOnlyABlankOptionalParameterIsPassedOver(t *testing.T) {
	for parameter, problems := range map[string]int{"name: '', in: query": 0, "name: '', in: query, required: true": 1, "in: query": 1} {
		document, err := read(t, "openapi: 3.0.0\npaths: {/a: {get: {parameters: [{"+parameter+"}]}}}")
		if op := document.Operations[0]; err != nil || len(op.Problems) != problems || len(op.Params) != 0 {
			t.Errorf("%s: got %v, %v", parameter, op.Problems, err)
		}
	}
}

func TestAPathThatAFragmentWouldCutIsAProblem(t *testing.T) {
	for path, problems := range map[string]int{"/send/#stage/v1/{id}": 1, "/#Action=Send": 0, "/#Type=image/png": 0, "/a/{id}#tags": 0} {
		document, err := read(t, "openapi: 3.0.0\npaths: {'"+path+"': {get: {}}}")
		if op := document.Operations[0]; err != nil || len(op.Problems) != problems {
			t.Errorf("%s: got %v, %v", path, op.Problems, err)
		}
	}
}
