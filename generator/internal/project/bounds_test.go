package project_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// layers writes the schemas S0 to Sn. In layer, NEXT stands for a reference to the one below.
func layers(n int, layer, last string) string {
	var text strings.Builder
	for i := range n {
		next := fmt.Sprintf("{$ref: '#/components/schemas/S%d'}", i+1)
		fmt.Fprintf(&text, "    S%d: %s\n", i, strings.NewReplacer("NEXT", next, "NTH", fmt.Sprint(i)).Replace(layer))
	}
	return text.String() + fmt.Sprintf("    S%d: %s\n", n, last)
}

const (
	self          = "{$ref: '#/components/schemas/S0'}"
	boundedHeader = `openapi: 3.1.0
paths:
  /things:
    post:
      requestBody:
        content: {application/json: {schema: {properties: {thing: ` + self + `}}}}
      responses:
        '200':
          content: {application/json: {schema: ` + self + `}}
components:
  schemas:
`
)

// Each of these would take exponential time or space, or never end, if it were unfolded.
func TestSchemasStayBounded(t *testing.T) {
	t.Parallel()
	const leaf = "{type: object, properties: {a: {type: string}}}"
	for name, schemas := range map[string]string{
		"properties":        layers(60, "{properties: {l: NEXT, r: NEXT}, required: [l, r]}", leaf),
		"long chain":        layers(1500, "{properties: {next: NEXT}}", leaf),
		"unions":            layers(40, "{anyOf: [NEXT, NEXT]}", "{minimum: 1}"),
		"unions with field": layers(16, "{properties: {pNTH: {type: string}}, oneOf: [NEXT, NEXT]}", leaf),
		"parts":             layers(40, "{allOf: [NEXT, NEXT]}", "{type: [integer, number], not: {const: 0}}"),
		"product of unions": layers(30, "{allOf: [NEXT, {oneOf: [{properties: {aNTH: {}}}, {properties: {bNTH: {}}}]}]}", leaf),
		"untyped list":      layers(0, "", "{allOf: [{}], items: "+self+"}"),
		"tuple":             layers(0, "", "{type: array, prefixItems: ["+self+", "+self+"]}"),
		"inherited link":    layers(1, "{allOf: [NEXT, {properties: {up: "+self+"}}]}", "{properties: {up: {$ref: '#/components/schemas/S1'}}}"),
		"joined cycles":     layers(20, "{properties: {l: {allOf: [NEXT, "+self+"]}, r: NEXT}}", leaf),
		"empty repeats":     layers(0, "", "{type: string, minLength: 4000, pattern: '^(((x{0})*y{0})*z{0})*$'}"),
		"huge numbers":      layers(0, "", "{type: number, default: 1e99999999999, default: 2, maximum: 1e-99999999, enum: [1, 1e999999]}"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			writeFile(t, filepath.Join(dir, "api.yaml"), boundedHeader+schemas)
			project := propose(t, dir, filepath.Join(dir, "api.yaml"))
			files, err := project.Files()
			check(t, err)
			check(t, project.Findings().Err())
			checkListing(t, project.Surface.Catalog.Tools[0])
			size := 0
			for _, content := range files {
				size += len(content)
			}
			if size > 2<<20 {
				t.Errorf("the output has %d bytes", size)
			}
		})
	}
}
