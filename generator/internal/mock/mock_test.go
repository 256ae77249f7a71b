package mock_test

import (
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/mock"
	"github.com/mcpgen/mcpgen/generator/internal/scaffold"
)

const document = `
openapi: 3.1.0
info: {title: Greenhouse, version: '1'}
servers: [{url: 'https://greenhouse.example/v1'}]
paths:
  /ferns/{id}:
    get: {responses: {200: {$ref: '#/components/responses/Fern'}}}
    put: {responses: {201: {$ref: '#/components/responses/Fern'}}}
  /ferns/tallest:
    get: {responses: {200: {content: {application/json: {schema: {properties: {tallest: {const: true}}}}}}}}
  /labels:
    get: {responses: {200: {content: {text/csv: {}}}}}
  /seeds:
    get:
      parameters: [{name: cursor, in: query, schema: {type: string}}]
      responses:
        200:
          content:
            application/json:
              schema: {type: object, properties: {data: {type: array, items: {type: string}}, has_more: {type: boolean}, next_cursor: {type: string}}}
  /pots:
    get:
      parameters: [{name: offset, in: query, schema: {type: integer}}, {name: limit, in: query, schema: {type: integer}}]
      responses: {200: {content: {application/json: {schema: {type: array, items: {type: string}}}}}}
components:
  responses:
    Fern: {content: {application/json: {schema: {type: object}, example: {id: fern_1, height: 30}}}}
`

func TestAnswersFromTheDocument(t *testing.T) {
	spec := filepath.Join(t.TempDir(), "openapi.yaml")
	if err := os.WriteFile(spec, []byte(document), 0o600); err != nil {
		t.Fatal(err)
	}
	proposal, err := scaffold.Propose(filepath.Dir(spec), spec, "greenhouse", nil)
	if err != nil {
		t.Fatal(err)
	}
	handler := mock.Handler(proposal.Project.Surface.Entries)
	for _, c := range []struct {
		name, method, path, body string
		status                   int
		want                     string
	}{
		{"the path's value shows in the example", "GET", "/ferns/a%2Fb", "", 200, `{"height":30,"id":"a/b"}`},
		{"the base path is optional", "GET", "/v1/ferns/a", "", 200, `{"height":30,"id":"a"}`},
		{"the body's values show too", "PUT", "/ferns/a", `{"height":45,"other":1}`, 201, `{"height":45,"id":"a"}`},
		{"but not those of another kind", "PUT", "/ferns/a", `{"height":"tall"}`, 201, `{"height":30,"id":"a"}`},
		{"a fixed path wins, and its schema is sampled", "GET", "/ferns/tallest", "", 200, `{"tallest":true}`},
		{"a reply that is not JSON", "GET", "/labels", "", 200, "sample\n"},
		{"a list has no next page", "GET", "/seeds", "", 200, `{"data":["sample"],"has_more":false,"next_cursor":null}`},
		{"a list that cannot say so has one page", "GET", "/pots?offset=0", "", 200, `["sample"]`},
		{"and then an empty one", "GET", "/pots?offset=1", "", 200, `[]`},
		{"another method", "DELETE", "/ferns/a", "", 405, `{"message":"the document has no such operation"}`},
		{"another path", "GET", "/mosses", "", 404, `{"message":"the document has no such operation"}`},
	} {
		reply := httptest.NewRecorder()
		handler.ServeHTTP(reply, httptest.NewRequest(c.method, c.path, strings.NewReader(c.body)))
		if reply.Code != c.status || reply.Body.String() != c.want {
			t.Errorf("%s: got %d %s, want %d %s", c.name, reply.Code, reply.Body, c.status, c.want)
		}
	}
}
