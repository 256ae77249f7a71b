package infer

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/mcpgen/mcpgen/internal/test/shared"
)

// object is a JSON object. The tests read documents by themselves, so that the
// figures depend on this package alone.
type object = map[string]any

// sharedFile reads a file that belongs to another party and is not in the repository.
func sharedFile(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(shared.Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	if !strings.HasSuffix(name, ".gz") {
		return data
	}
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		data, err = io.ReadAll(r)
	}
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// operations returns a document's operations by "METHOD /path".
func operations(t testing.TB, name string) map[string]Operation {
	t.Helper()
	unmarshal := json.Unmarshal
	if strings.Contains(name, ".yaml") {
		unmarshal = func(data []byte, v any) error { return yaml.Unmarshal(data, v) }
	}
	var root object
	if err := unmarshal(sharedFile(t, name), &root); err != nil {
		t.Fatal(err)
	}
	d := document{root}
	ops := map[string]Operation{}
	for path, item := range d.object(root["paths"]) {
		for _, method := range []string{"GET", "POST", "PUT", "PATCH", "DELETE"} {
			if op := d.object(d.object(item)[strings.ToLower(method)]); op != nil {
				ops[method+" "+path] = d.operation(method, path, d.object(item), op)
			}
		}
	}
	return ops
}

type document struct{ root object }

// object returns v as an object, following local references.
func (d document) object(v any) object {
	o, _ := v.(object)
	for range 10 {
		ref, ok := o["$ref"].(string)
		if !ok {
			break
		}
		o = d.root
		for _, key := range strings.Split(ref, "/")[1:] {
			o, _ = o[key].(object)
		}
	}
	return o
}

func (d document) operation(method, path string, item, o object) Operation {
	op := Operation{Method: method, Path: path, ID: text(o["operationId"]), Summary: text(o["summary"]), Description: text(o["description"])}
	for _, tag := range list(o["tags"]) {
		op.Tags = append(op.Tags, text(tag))
	}
	for _, requirement := range list(o["security"]) {
		for _, scopes := range d.object(requirement) {
			for _, scope := range list(scopes) {
				op.Scopes = append(op.Scopes, text(scope))
			}
		}
	}
	for _, v := range slices.Concat(list(item["parameters"]), list(o["parameters"])) {
		switch p := d.object(v); p["in"] {
		case "header":
			op.Headers = append(op.Headers, text(p["name"]))
		case "body":
			op.Fields = append(op.Fields, d.names(p["schema"], 2)...)
		default:
			op.Fields = append(op.Fields, text(p["name"]))
		}
	}
	op.Fields = append(op.Fields, d.content(o["requestBody"], 2)...)
	for status, response := range d.object(o["responses"]) {
		if strings.HasPrefix(status, "2") {
			op.ResultFields = append(op.ResultFields, d.content(response, 1)...)
		}
	}
	for _, names := range []*[]string{&op.Scopes, &op.Fields, &op.ResultFields} {
		slices.Sort(*names)
		*names = slices.Compact(*names)
	}
	return op
}

func (d document) content(body any, levels int) []string {
	names := d.names(d.object(body)["schema"], levels)
	for _, media := range d.object(d.object(body)["content"]) {
		names = append(names, d.names(d.object(media)["schema"], levels)...)
	}
	return names
}

func (d document) names(schema any, levels int) []string {
	var names []string
	for name, property := range d.properties(schema, 4) {
		names = append(names, name)
		if levels > 1 {
			for _, inner := range d.names(property, levels-1) {
				names = append(names, name+"."+inner)
			}
		}
	}
	return names
}

func (d document) properties(schema any, depth int) object {
	all := object{}
	if depth == 0 {
		return all
	}
	s := d.object(schema)
	for _, part := range slices.Concat(list(s["allOf"]), list(s["oneOf"]), list(s["anyOf"])) {
		maps.Copy(all, d.properties(part, depth-1))
	}
	maps.Copy(all, d.object(s["properties"]))
	return all
}

func text(v any) string { s, _ := v.(string); return s }
func list(v any) []any  { l, _ := v.([]any); return l }
