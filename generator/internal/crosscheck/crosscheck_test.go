package crosscheck

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/scaffold"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
	"github.com/mcpgen/mcpgen/internal/snapshot"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	check(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func load(t *testing.T, spec string) *Document {
	t.Helper()
	loader := source.NewLoader()
	file, err := loader.Open(spec)
	check(t, err)
	d, err := Load(loader, file)
	check(t, err)
	return d
}

// loadBoth returns the tools that init would propose for a document, and kin-openapi's reading of it.
func loadBoth(t *testing.T, spec string) (*surface.Surface, *Document) {
	t.Helper()
	proposal, err := scaffold.Propose(filepath.Dir(spec), spec, "greenhouse", nil)
	check(t, err)
	check(t, proposal.Project.Prove())
	return proposal.Project.Surface, load(t, spec)
}

const head = "openapi: 3.0.3\ninfo: {title: T, version: 1}\n"

func TestValidationPointsAtTheSource(t *testing.T) {
	const fine = "paths: {/ferns: {get: {responses: {200: {description: OK}}}}}\n"
	for name, c := range map[string]struct {
		document, other string
		want            []string
	}{
		"a valid document, with what YAML and Go's regexp refuse": {
			document: head + fine + `components: {schemas: {Fern: {type: string, description: "\u0085\u007f", pattern: "^(?!x)"}}}`,
		},
		"each fault once, however it is reached": {
			document: head + "paths:\n  /ferns/{id}:\n    get: {responses: {200: {description: OK, content: {a/b: {schema: {$ref: '#/components/schemas/Fern'}}}}}}\n" +
				"components:\n  schemas:\n    Fern: {type: text}\n",
			want: []string{`openapi.yaml:[45]:\d+: .*path parameters`, `openapi.yaml:8:5: .*"text"`},
		},
		"another file": {
			document: head + fine + "components: {schemas: {Fern: {$ref: 'other.yaml#/Fern'}}}",
			other:    "Fern:\n  properties:\n    child: {$ref: '#/Fern'}\n    height: {type: tall}\n",
			want:     []string{`other.yaml:4:5: .*"tall"`},
		},
		"past a dangling reference and a loop": {
			document: head + fine + "components:\n  schemas:\n    A: {$ref: '#/components/schemas/Gone'}\n    B: {$ref: '#/components/schemas/B'}\n    C: {type: tall}\n",
			want:     []string{`:6:\d+: .*points at nothing`, `:7:5: references loop`, `:8:5: .*"tall"`},
		},
		"past a value that cannot be read": {
			document: head + fine + "components:\n  schemas:\n    A:\n      type: string\n      required: true\n    C: {type: tall}\n",
			want:     []string{`:8:7: kin-openapi cannot read this`, `:9:5: .*"tall"`},
		},
		"Pydantic's own $defs, and a $ref that is data": {
			document: "openapi: 3.1.0\ninfo: {title: T, version: '1'}\n" + fine +
				"components: {schemas: {A: {properties: {default: {$ref: '#/$defs/B'}}, default: {$ref: nowhere}, $defs: {B: {type: tall}}}}}",
			want: []string{`:4:106: .*"tall"`},
		},
		"Swagger 2": {
			document: "swagger: 2.0\ninfo: {title: T, version: 1}\n" + fine + "definitions:\n  A:\n    type: object\n    properties:\n      b: {type: string, required: true}\n  C: {type: tall}\n",
			want:     []string{`:8:25: kin-openapi cannot read this`, `:9:3: .*"tall"`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			write(t, filepath.Join(dir, "other.yaml"), c.other)
			got := load(t, write(t, filepath.Join(dir, "openapi.yaml"), c.document)).Validate(t.Context())
			matches := func(p problem.Problem, want string) bool { return regexp.MustCompile(want).MatchString(p.Error()) }
			if !slices.EqualFunc(got, c.want, matches) {
				t.Errorf("want %q, got:\n%v", c.want, got)
			}
		})
	}
}

func TestReadsNothingThatTheProjectDoesNotAllow(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s was fetched", r.URL) }))
	defer server.Close()
	outside := filepath.ToSlash(write(t, filepath.Join(t.TempDir(), "outside.yaml"), "type: tall"))
	for _, version := range []string{"openapi: 3.0.3", "openapi: 3.1.0", "swagger: '2.0'"} {
		for _, target := range []string{server.URL + "/fern.yaml", outside} {
			schemas := "{A: {$ref: 'TARGET'}, B: {oneOf: [{type: object}], discriminator: {propertyName: kind, mapping: {a: 'TARGET'}}}}"
			holder := "components: {schemas: " + schemas + "}"
			if strings.HasPrefix(version, "swagger") {
				holder = "definitions: " + schemas
			}
			text := version + "\ninfo: {title: T, version: '1'}\npaths: {/a: {$ref: 'TARGET'}}\n" + holder
			d := load(t, write(t, filepath.Join(t.TempDir(), "openapi.yaml"), strings.ReplaceAll(text, "TARGET", target)))
			if got := d.Validate(t.Context()).Error(); !strings.Contains(got, "cannot follow") || strings.Contains(got, "tall") {
				t.Errorf("%s, %s: %s", version, target, got)
			}
		}
	}
}

const planting = `
paths:
  /beds/{bed}/ferns:
    parameters: [{name: bed, in: path, required: true, schema: {type: integer}}]
    post:
      parameters:
        - {name: light, in: query, required: true, schema: {type: string, enum: [shade]}}
        - {name: X-Gardener, in: header, required: true, schema: {type: string}}
        - {name: X-Api-Key, in: header, required: true, schema: {type: string}}
        - {name: Idempotency-Key, in: header, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json: {schema: {type: object, required: [fronds], properties: {fronds: {type: integer, minimum: 3, example: 7}}}}
      responses: {200: {description: OK}}
`

// Each change stands for a fault in the code that builds requests, which a golden test would record and pass.
func TestRefusesARequestThatDepartsFromTheDocument(t *testing.T) {
	for _, version := range []string{"3.0.3", "3.1.0"} {
		s, d := loadBoth(t, write(t, filepath.Join(t.TempDir(), "openapi.yaml"), strings.Replace(head, "3.0.3", version, 1)+planting))
		e := s.Tools()[0]
		if v := d.CheckSample(t.Context(), e); v.Refused != nil || v.Unchecked != nil {
			t.Fatalf("%s: the true sample: %+v", version, v)
		}
		sample := *e.Example.Request
		for _, c := range []struct{ pattern, with, want string }{
			{`/ferns`, "/fern", "does not match"},
			{`/beds/\d+`, "/beds/first", "the path parameter bed"},
			{`light=`, "lamp=", "the query parameter light: value is required"},
			{`=shade`, "=sun", "the query parameter light"},
			{`X-Gardener`, "X-Cook", "the header parameter X-Gardener"},
			{`application/json`, "text/plain", "the body: header Content-Type"},
			{`:7`, `:"7"`, "the body: at /fronds"},
			{`:7`, `:2`, "the body: at /fronds"},
			{`:7`, `:null`, "the body: at /fronds"},
			{`\}$`, "", "the body"},
			{`^\{.*`, "", "the body: value is required"},
		} {
			change := func(text string) string { return regexp.MustCompile(c.pattern).ReplaceAllString(text, c.with) }
			e.Example.Request = &snapshot.Request{Line: change(sample.Line), Body: change(sample.Body)}
			for _, header := range sample.Headers {
				e.Example.Request.Headers = append(e.Example.Request.Headers, change(header))
			}
			if v := d.CheckSample(t.Context(), e); len(v.Refused) != 1 || !strings.Contains(v.Refused[0], c.want) {
				t.Errorf("%s, %s as %q: want %q, got %+v", version, c.pattern, c.with, c.want, v)
			}
		}
	}
}

func TestAnOddPathIsNoRefusal(t *testing.T) {
	const parameters = "[{name: a, in: path, required: true, schema: {enum: [fern]}}, {name: b, in: path, required: true, schema: {enum: [.json]}}]"
	for path, unchecked := range map[string]int{"/f/{a}?x={b}&y=1": 0, "//f/{a}/{b}": 0, "/f/{a}{b}": 2} {
		text := head + "paths: {'" + path + "': {get: {parameters: " + parameters + ", responses: {200: {description: OK}}}}}"
		s, d := loadBoth(t, write(t, filepath.Join(t.TempDir(), "openapi.yaml"), text))
		if v := d.CheckSample(t.Context(), s.Tools()[0]); v.Refused != nil || len(v.Unchecked) != unchecked {
			t.Errorf("%s: got %+v", path, v)
		}
	}
}

func TestSaysWhatItCannotDecode(t *testing.T) {
	const fern = "{$ref: '#/components/schemas/Fern'}"
	const plant = "components: {schemas: {Plant: {type: object, oneOf: [" + fern + ", {required: [moss]}]}, Fern: {allOf: [{$ref: '#/components/schemas/Plant'}, {properties: {name: {type: string}}}]}}}"
	for want, members := range map[string]string{
		"the query parameter q":             "parameters: [{name: q, in: query, style: deepObject, explode: true, schema: {type: array, items: {type: string}}}]",
		"the body: unsupported content":     "requestBody: {required: true, content: {application/xml: {schema: {type: string}}}}",
		"the body: its schema includes its": "requestBody: {required: true, content: {application/x-www-form-urlencoded: {schema: " + fern + "}}}",
	} {
		text := head + "paths: {/ferns: {post: {" + members + ", responses: {200: {description: OK}}}}}\n" + plant
		s, d := loadBoth(t, write(t, filepath.Join(t.TempDir(), "openapi.yaml"), text))
		check(t, s.Entries[0].Operation.Problems.Err())
		if v := d.CheckSample(t.Context(), s.Tools()[0]); v.Refused != nil || len(v.Unchecked) != 1 || !strings.HasPrefix(v.Unchecked[0], want) {
			t.Errorf("want %q unchecked, got %+v", want, v)
		}
	}
}

// Whatever the document, the bundle is JSON whose lines are all known, and all that is reported has a place.
func FuzzBundle(f *testing.F) {
	f.Add(head + planting)
	f.Add("swagger: 2\npaths: {/a: {$ref: '#/x-a'}}\nx-a: {get: {parameters: [{$ref: '#/x-a'}, null]}}\ndefinitions: {A: {items: [{$ref: '#'}]}}")
	f.Add(head + "paths: {/a: {post: {callbacks: {c: {u: {$ref: '#/paths/~1a'}}}}}}\ncomponents: {$ref: '#/components'}")
	f.Add(head + "components: {schemas: {A: {default: 1, allOf: [{$ref: '#/components/schemas/A'}]}, B: {$ref: '#/info/title'}}}")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := source.Parse(filepath.Join(t.TempDir(), "openapi.yaml"), "openapi.yaml", []byte(text))
		if err != nil {
			return
		}
		b := newBundle(source.NewLoader(), file.Root, nil)
		if !json.Valid(b.text.Bytes()) || bytes.Count(b.text.Bytes(), []byte("\n")) != len(b.lines)-1 {
			t.Fatalf("%d lines:\n%s", len(b.lines), b.text.Bytes())
		}
		for _, p := range Report(t.Context(), source.NewLoader(), file, nil) {
			if p.Pos.File == "" {
				t.Errorf("%q has no place", p.Message)
			}
		}
	})
}
