package api

import (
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
