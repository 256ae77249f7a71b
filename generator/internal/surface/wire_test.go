package surface_test

import (
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/project"
	"github.com/mcpgen/mcpgen/internal/validate"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/internal/wire"
)

// send returns the target, media type and body of a call, or else its refusal.
func send(t *testing.T, p *project.Project, name, arguments string) string {
	t.Helper()
	tool := entry(t, p, name).Tool
	args, _ := value.Decode([]byte(arguments))
	problems, err := validate.NewCompiler(p.Surface.Catalog.Definitions).Arguments(tool, args.(value.Object))
	if err != nil {
		t.Fatal(err)
	}
	if problems != nil {
		return problems.String()
	}
	r, err := wire.Build(tool, args.(value.Object))
	if err == nil {
		err = wire.NewRoutes(&p.Surface.Catalog).Check(r)
	}
	if err != nil {
		return strings.TrimPrefix(err.Error(), "invalid_input: ")
	}
	return strings.TrimSpace(r.Target + " " + r.Header.Get("Content-Type") + " " + string(r.Body))
}

func getter(path, name, parameter string) string {
	if parameter != "" {
		parameter = "{name: p, in: path, " + parameter + "}"
	}
	return "  '" + path + "': {get: {operationId: " + name + ", parameters: [" + parameter + "]}}\n"
}

func TestSpellingsOfAPathValue(t *testing.T) {
	const kept, escaped = "/f/a/b%20%3F", "/f/a%2Fb%20%3F"
	for _, c := range [][3]string{
		{"{+p}", "", kept}, {"{p+}", "", kept}, {"{*p}", "", kept}, {"{**p}", "", kept}, {"{p*}", "", kept}, {"{p...}", "", kept},
		{"{p:path}", "", kept}, {"{p:.*}", "", kept}, {"{p: .+}", "", kept}, {"{p=**}", "", kept}, {"{p=a/*}", "", kept}, {"{/p*}", "", kept},
		{"**", "schema: {type: string}", kept}, {"{p}", "x-multi-segment: true", kept}, {"{p}", "x-ms-skip-url-encoding: true", kept},
		{"{p}", "allowReserved: true", kept}, {"{p}", "schema: {type: string, format: path}", kept},
		{"{p}", "schema: {pattern: '^[^/]+/[^/]+$'}", kept}, {"{p}", "schema: {pattern: '^a/'}", kept}, {"{p}", "schema: {pattern: '^(a/.+|c/d)$'}", kept},
		{"{p}", "", escaped}, {"{p=*}", "", escaped}, {"{p:[^/]+}", "", escaped}, {"{p}", "schema: {pattern: '^[^/]+(/[^/]+)?$'}", escaped},
		{"{p}{?q,r*}", "", escaped},
	} {
		want := c[2]
		if got := send(t, mustLoad(t, getter("/f/"+c[0], "read", c[1]), ""), "read", `{"p":"a/b ?"}`); got != want {
			t.Errorf("%s with %s: got %s, want %s", c[0], c[1], got, want)
		}
	}
}

func TestPathsThatAreNotPlainTemplates(t *testing.T) {
	const q = "{name: q, in: query}"
	for _, c := range [][4]string{
		{"/f/:id/raw", "", `{"id":"a b"}`, "/f/a%20b/raw"},
		{"/f/:file-id.json", "{name: file-id, in: path, schema: {type: integer}}", `{"file-id":7}`, "/f/7.json"},
		{"/f/{id}/g/:id", "", `{"id":"1","id2":"2"}`, "/f/1/g/2"},
		{"/f/{id}:cancel", "", `{"id":"1"}`, "/f/1:cancel"},
		{"/f?q={q}", q, `{"q":"a&b"}`, "/f?q=a%26b"},
		{"/f?q={q}", q, `{}`, "/f"},
		{"/f?q=", q, `{"q":"a"}`, "/f?q=a"},
		{"/f?v=2&text={q}", q, `{"text":"a"}`, "/f?v=2&text=a"},
		{"/f?q={q}", "{name: q, in: path}", `{"q":"a&b"}`, "/f?q=a%26b"},
		{"/f?q=list", q, `{}`, "/f?q=list"},
		{"/f?q=list", q, `{"q":"erase"}`, `$.q: unknown argument; the arguments are []`},
	} {
		// The second operation differs from the first only in its query.
		paths := "  '" + c[0] + "': {get: {operationId: read, parameters: [" + c[1] + "]}}\n  '/f?r={r}': {get: {parameters: [{name: r, in: query}]}}\n"
		p := mustLoad(t, paths, "overrides: [{operations: 'GET "+c[0]+"', name: named}]")
		if got := send(t, p, "named", c[2]); got != c[3] {
			t.Errorf("%s with %s: got %s, want %s", c[0], c[2], got, c[3])
		}
	}
}

func TestAPathValueReachesNoOtherOperation(t *testing.T) {
	p := mustLoad(t, getter("/files/{+p}", "file", "")+getter("/files/{id}/delete", "remove", "")+getter("/files/{+p}/meta", "meta", "")+
		"  /files/{id}/share: {post: {}}\n"+getter("/jobs/{p}", "job", "")+getter("/jobs/{p}:log", "log", "")+getter("/jobs/{p}/steps", "steps", "")+
		getter("/v1/{p=shelves/*}", "shelf", "")+getter("/v1/{p=books/*}", "book", ""), "exclude: [{operations: remove, reason: r}]")
	const other = "$.p: cannot be sent, as the API could take the path for that of another operation"
	for _, c := range [][3]string{
		{"file", "a/b/", "/files/a/b/"}, {"file", "a/b/delete", "/files/a/b/delete"}, {"file", "a/share", "/files/a/share"}, {"meta", "a/b", "/files/a/b/meta"},
		{"file", "7/delete", other}, {"file", "7/DELETE/", other}, {"file", `7\\delete`, other}, {"file", "7/delete.json", other}, {"file", "a/b/meta", other},
		{"file", "7//delete", "$.p: must not start with a slash"}, {"file", "/7", "$.p: must not start"}, {"file", "a/../../x", "$.p: must not be or hold"},
		{"file", "7/%64elete", "/files/7/%2564elete"}, {"file", "", "$.p: must not be empty"},
		{"job", "a/b", "/jobs/a%2Fb"}, {"job", "a:b", "/jobs/a:b"}, {"log", "a:b", "/jobs/a:b:log"}, {"job", "7:log", other}, {"job", "7/steps", other},
		{"shelf", "shelves/1", "/v1/shelves/1"}, {"shelf", "books/1", "$.p: does not match"}, {"shelf", "shelves/1/x", "$.p: does not match"},
	} {
		if got := send(t, p, c[0], `{"p":"`+c[1]+`"}`); !strings.HasPrefix(got, c[2]) {
			t.Errorf("%s with %s: got %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestBodiesAreBuiltFromArguments(t *testing.T) {
	const prolog = `/pay application/xml <?xml version="1.0" encoding="UTF-8"?>` + "\n"
	const definitions = `components: {schemas: {Tree: {properties: {id: {type: integer, xml: {attribute: true}}, sub: {type: array, items: {$ref: '#/components/schemas/Tree'}}}}}}`
	for _, c := range [][3]string{
		{`application/xml: {schema: {$ref: '#/components/schemas/Tree'}}`, `{"id":1,"sub":[{"id":2,"sub":[{}]},{}]}`, prolog + `<Tree id="1"><sub id="2"><sub></sub></sub><sub></sub></Tree>`},
		{`application/xml: {schema: {xml: {name: o, prefix: s, namespace: 'urn:s'}, properties: {z: {xml: {name: Z}}, n: {},
			a: {type: array, xml: {wrapped: true}, items: {xml: {name: i}, properties: {v: {xml: {nodeType: text}}}}}}}}`,
			`{"a":[{"v":"<"}],"z":1.50,"n":null}`, prolog + `<s:o xmlns:s="urn:s"><Z>1.50</Z><a><i>&lt;</i></a></s:o>`},
		{`application/xml: {schema: {properties: {Tags: {properties: {k: {}}}}}}`, `{"Tags":{"k":"v"}}`, prolog + `<Tags><k>v</k></Tags>`},
		{`application/xml: {schema: {xml: {name: all}, items: {$ref: '#/components/schemas/Tree'}}}`, `{"body":[{"id":1}]}`, prolog + `<all><Tree id="1"></Tree></all>`},
		{`'': {schema: {properties: {a: {}}}}`, `{"a":1}`, `/pay application/json {"a":1}`},
		{`examples: {}, application/x-www-form-urlencoded: {schema: {properties: {a: {}}}}`, `{"a":1}`, `/pay application/x-www-form-urlencoded a=1`},
		{`multipart/form-data: {schema: &s {type: object, format: file}}, application/octet-stream: {schema: *s}`, `{"body":"aGk="}`, `/pay application/octet-stream hi`},
		{`text/xml: {schema: {properties: {a: {}, b: {}}}}`, `{"body":"<x/>"}`, `/pay text/xml <x/>`},
		{`application/x-yaml: {schema: {properties: {a: {}}}}`, `{"a":["no",1e3]}`, "/pay application/x-yaml a:\n  - \"no\"\n  - 1000"},
		{`application/jsonl: {itemSchema: {type: object}}`, `{"body":[{"a":"\n"},{}]}`, "/pay application/jsonl {\"a\":\"\\n\"}\n{}"},
		{`application/x-ndjson: {schema: {properties: {a: {}}}}`, `{"body":[{"a":1}]}`, `/pay application/x-ndjson {"a":1}`},
		{`application/json-patch+json: {schema: {type: array}}, application/merge-patch+json: {schema: {properties: {a: {}}}}`, `{"a":1}`, `/pay application/merge-patch+json {"a":1}`},
		{`image/jpeg: {}, image/png: {}`, `{"body":"data:image/png;base64,YQ=="}`, `/pay image/png a`},
	} {
		paths := "  /pay: {post: {operationId: pay, requestBody: {required: true, content: {" + strings.ReplaceAll(c[0], "\n\t\t\t", " ") + "}}}}\n"
		if got := send(t, mustLoad(t, paths+definitions, payRule("")), "pay", c[1]); got != c[2] {
			t.Errorf("%s:\n got %s\nwant %s", c[0], got, c[2])
		}
	}
}

func TestAnOverrideLoosensOnlyItsArguments(t *testing.T) {
	const fields = "{required: [a, b], properties: {a: {properties: {x: {type: string}}}, b: {type: integer}}}"
	for _, body := range []string{fields, "{oneOf: [" + fields + ", {required: [c], properties: {c: {}}}]}"} {
		p := mustLoad(t, pay("parameters: [{name: 'q[x]', in: query, required: true, schema: {enum: [1]}}],", body),
			payRule("")+"overrides:\n  - {operations: 'POST /pay', loose: [a, 'q[x]']}\n")
		for arguments, want := range map[string]string{
			`{"b":1}`: `/pay application/json {"b":1}`, `{"a":{"y":1},"b":1}`: `/pay application/json {"a":{"y":1},"b":1}`,
			`{"a":5,"b":1,"q_x":"z"}`: `/pay?q%5Bx%5D=z application/json {"a":5,"b":1}`, `{"b":"x"}`: "$.b: expected integer, but got string",
		} {
			if got := send(t, p, "pay", arguments); got != want {
				t.Errorf("%s: got %s, want %s", arguments, got, want)
			}
		}
	}
	p := mustLoad(t, getter("/f/{p}", "read", ""), "overrides: [{operations: read, loose: p, segments: p}]")
	if root, deep := send(t, p, "read", `{"p":""}`), send(t, p, "read", `{"p":"a/b"}`); root != "/f/" || deep != "/f/a/b" {
		t.Errorf("got %s and %s", root, deep)
	}
}
