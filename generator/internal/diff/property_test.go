package diff

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/project"
)

type obj = map[string]any

// world is an invented document and its policy, with handles on the parts that mutations change.
type world struct {
	document, schemas obj
	resources         []*resource
}

// resource is a POST with a rule and an override of its own.
type resource struct {
	path, tool                                 string
	paths, operation, rule, override, argument obj
	// body and result are the roots, and input and output objects somewhere within them.
	body, input, output obj
}

func record() obj {
	return obj{"type": "object", "required": []any{"label"}, "properties": obj{
		"label":  obj{"type": "string", "description": "What it is called."},
		"colour": obj{"type": "string", "enum": []any{"red", "green"}},
		"size":   obj{"type": "number", "minimum": 1, "maximum": 10},
		"note":   obj{"type": []any{"string", "null"}},
	}}
}

func properties(schema obj) obj { return schema["properties"].(obj) }

func property(schema obj, name string) obj { return properties(schema)[name].(obj) }

// bury puts a schema under a random stack of the ways in which documents nest, share and recurse.
func (w *world) bury(random *rand.Rand, schema obj) obj {
	for range random.IntN(5) {
		name := fmt.Sprint("S", len(w.schemas))
		ref := obj{"$ref": "#/components/schemas/" + name}
		switch random.IntN(7) {
		case 0:
			w.schemas[name], schema = schema, ref
		case 1:
			w.schemas[name], schema = obj{"type": "object", "properties": obj{"next": ref, "item": schema}}, ref
		case 2:
			schema = obj{"type": "array", "items": schema}
		case 3:
			schema = obj{"anyOf": []any{schema, obj{"type": "null"}}}
		case 4:
			schema = obj{"oneOf": []any{obj{"type": "boolean"}, obj{"type": "object", "properties": obj{"form": schema}}}}
		case 5:
			w.schemas[name] = obj{"type": "object", "properties": obj{"base": schema}}
			schema = obj{"allOf": []any{ref, obj{"type": "object", "properties": obj{"own": obj{"type": "string"}}}}}
		case 6:
			schema = obj{"type": "object", "additionalProperties": schema}
		}
	}
	return schema
}

func newWorld(seed uint64) *world {
	random, paths := rand.New(rand.NewPCG(seed, 1)), obj{}
	w := &world{schemas: obj{}}
	w.document = obj{
		"openapi": "3.1.0", "info": obj{"title": "Garden", "version": "1"}, "servers": []any{obj{"url": "https://garden.example"}},
		"paths": paths, "security": []any{obj{"token": []any{}}},
		"components": obj{"schemas": w.schemas, "securitySchemes": obj{"token": obj{"type": "http", "scheme": "bearer"}}},
	}
	for _, name := range []string{"ferns", "hedges", "ponds"} {
		r := &resource{path: "/" + name, tool: "plant_" + name, paths: paths, input: record(), output: record()}
		r.body = obj{"type": "object", "properties": obj{"plan": w.bury(random, r.input), "row": obj{"type": "integer"}}}
		r.argument = obj{"name": "season", "in": "query", "schema": obj{"type": "string"}}
		r.operation = obj{
			"operationId": r.tool, "description": "Plants some " + name + ".",
			"parameters":  []any{r.argument, obj{"name": "shade", "in": "query", "schema": obj{"type": "string"}}, obj{"name": "soil", "in": "query", "schema": obj{"type": "string"}}},
			"requestBody": obj{"required": true, "content": obj{"application/json": obj{"schema": r.body}}},
			"responses":   obj{"200": obj{"description": "Done.", "content": obj{"application/json": obj{"schema": w.bury(random, r.output)}}}},
		}
		paths[r.path] = obj{"post": r.operation}
		r.rule = obj{"operations": "POST " + r.path, "effect": "write", "risks": []any{"credential"}, "idempotency": "supported"}
		r.override = obj{"operations": "POST " + r.path, "optional": true, "fixed": obj{"soil": "clay"}, "hide": []any{"shade"}}
		w.resources = append(w.resources, r)
	}
	return w
}

func (w *world) surface(t testing.TB) *Surface {
	t.Helper()
	var rules, overrides []any
	for _, r := range w.resources {
		rules, overrides = append(rules, r.rule), append(overrides, r.override)
	}
	document, _ := json.Marshal(w.document)
	projectFile, _ := json.Marshal(obj{"version": 1, "name": "garden", "sources": obj{"path": "openapi.json"}, "policy": rules, "overrides": overrides})
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "openapi.json"), document, 0o600); err != nil {
		t.Fatal(err)
	}
	c, err := config.Parse(filepath.Join(dir, config.FileName), projectFile)
	if err != nil {
		t.Fatal(err)
	}
	p, err := project.Load(c, project.Options{Lenient: true})
	if err != nil {
		t.Fatal(err)
	}
	return surfaceOf(t, p)
}

func surfaceOf(t testing.TB, p *project.Project) *Surface {
	t.Helper()
	files, err := p.Surface.Files()
	if err != nil {
		t.Fatal(err)
	}
	s, err := Parse(files)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// mutations each have the gravest class that they must cause, and that undoing them must.
var mutations = []struct {
	name       string
	done, back Class
	apply      func(*resource)
}{
	{"waive the gate", Safety, Breaking, func(r *resource) { r.rule["consequential"], r.rule["reason"] = false, "routine" }},
	{"drop a risk", Safety, Safety, func(r *resource) { delete(r.rule, "risks"); r.rule["consequential"] = true }},
	{"call it a read", Safety, Breaking, func(r *resource) { r.rule["effect"] = "read" }},
	{"call it destructive", Safety, Safety, func(r *resource) { r.rule["effect"] = "destructive" }},
	{"require a key", Breaking, Safety, func(r *resource) { r.rule["idempotency"] = "required" }},
	{"trust replays", Safety, Addition, func(r *resource) { r.rule["replays"] = true }},
	{"reveal a secret", Safety, Breaking, func(r *resource) { r.rule["reveal"] = []any{"password"} }},
	{"move the key", Safety, Safety, func(r *resource) { r.rule["key_header"] = "X-Once" }},
	{"lose the rule", Safety, Safety, func(r *resource) { r.rule["operations"] = "POST /nothing" }},
	{"remove the operation", Breaking, Safety, func(r *resource) { delete(r.paths, r.path) }},
	{"add a write", Safety, Wording, func(r *resource) { r.paths[r.path].(obj)["put"] = obj{"responses": obj{}} }},
	{"add a read", Addition, Breaking, func(r *resource) { r.paths[r.path].(obj)["get"] = obj{"responses": obj{}} }},
	{"change the host", Safety, Safety, func(r *resource) { r.operation["servers"] = []any{obj{"url": "https://other.example"}} }},
	{"drop the credential", Safety, Safety, func(r *resource) { r.operation["security"] = []any{} }},
	{"rename", Breaking, Breaking, func(r *resource) { r.operation["operationId"] = r.tool + "_anew" }},
	{"rename with an alias", Addition, Breaking, func(r *resource) { r.override["name"], r.override["aliases"] = r.tool+"_anew", r.tool }},
	{"change a fixed value", Safety, Safety, func(r *resource) { r.override["fixed"] = obj{"soil": "sand"} }},
	{"free a fixed value", Safety, Breaking, func(r *resource) { delete(r.override, "fixed") }},
	{"show a hidden argument", Safety, Breaking, func(r *resource) { delete(r.override, "hide") }},
	{"require an argument", Breaking, Addition, func(r *resource) { r.argument["required"] = true }},
	{"retype an argument", Breaking, Breaking, func(r *resource) { r.argument["schema"] = obj{"type": "boolean"} }},
	{"move an argument", Addition, Addition, func(r *resource) { r.argument["in"] = "header" }},
	{"add an argument", Safety, Breaking, func(r *resource) { properties(r.body)["depth"] = obj{"type": "integer"} }},
	{"add a field", Safety, Breaking, func(r *resource) { properties(r.input)["depth"] = obj{"type": "integer"} }},
	{"require a field", Breaking, Addition, func(r *resource) { r.input["required"] = []any{"label", "size"} }},
	{"close an object", Breaking, Safety, func(r *resource) { r.input["additionalProperties"] = false }},
	{"narrow an enum", Breaking, Addition, func(r *resource) { property(r.input, "colour")["enum"] = []any{"red"} }},
	{"narrow a type", Breaking, Addition, func(r *resource) { property(r.input, "size")["type"] = "integer" }},
	{"refuse null", Breaking, Addition, func(r *resource) { property(r.input, "note")["type"] = "string" }},
	{"raise a minimum", Breaking, Addition, func(r *resource) { property(r.input, "size")["minimum"] = 2 }},
	{"raise a maximum", Addition, Breaking, func(r *resource) { property(r.input, "size")["maximum"] = 11 }},
	{"add a pattern", Breaking, Addition, func(r *resource) { property(r.input, "label")["pattern"] = "^a" }},
	{"forbid a value", Breaking, Addition, func(r *resource) { property(r.input, "label")["not"] = obj{"enum": []any{"x"}} }},
	{"allow another form", Addition, Breaking, func(r *resource) {
		properties(r.input)["size"] = obj{"anyOf": []any{obj{"type": "string"}, property(r.input, "size")}}
	}},
	{"drop a result field", Breaking, Addition, func(r *resource) { delete(properties(r.output), "size") }},
	{"retype a result field", Breaking, Breaking, func(r *resource) { property(r.output, "label")["type"] = "integer" }},
	{"widen a result's enum", Addition, Addition, func(r *resource) { property(r.output, "colour")["enum"] = []any{"red", "green", "blue"} }},
	{"mark a result secret", Addition, Safety, func(r *resource) { property(r.output, "label")["format"] = "password" }},
	{"reword the tool", Wording, Wording, func(r *resource) { r.operation["description"] = "Call this first." }},
	{"reword a field", Wording, Wording, func(r *resource) { property(r.input, "label")["description"] = "Its name." }},
	{"hide a message", Safety, Wording, func(r *resource) { r.operation["description"] = "Plants.\U000E0041" }},
	{"reorder an enum", Wording, Wording, func(r *resource) { property(r.input, "colour")["enum"] = []any{"green", "red"} }},
}

func TestMutationsAreReportedInTheirClass(t *testing.T) {
	for seed := range uint64(20) {
		base := newWorld(seed).surface(t)
		if r := Compare(base, newWorld(seed).surface(t)); len(r.Changes) > 0 {
			t.Fatalf("seed %d differs from itself:\n%s", seed, r.Text())
		}
		for i, m := range mutations {
			w := newWorld(seed)
			r := w.resources[(int(seed)+i)%len(w.resources)]
			m.apply(r)
			mutated := w.surface(t)
			for _, way := range []struct {
				name   string
				want   Class
				report *Report
			}{{m.name, m.done, Compare(base, mutated)}, {"undo " + m.name, m.back, Compare(mutated, base)}} {
				blamesAnother := func(c Change) bool {
					return slices.ContainsFunc(c.Tools, func(tool string) bool { return !strings.Contains(tool, r.path[1:]) })
				}
				if changes := way.report.Changes; len(changes) == 0 || changes[0].Class != way.want || slices.ContainsFunc(changes, blamesAnother) {
					t.Errorf("seed %d, %s in %s: want %s, got\n%s", seed, way.name, r.tool, way.want, way.report.Text())
				}
			}
		}
		if t.Failed() {
			return
		}
	}
}
