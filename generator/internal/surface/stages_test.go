package surface_test

import (
	"fmt"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/policy"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
)

func TestBuildLeavesTheDocumentAsItWas(t *testing.T) {
	p := mustLoad(t, `  /pay:
    post:
      operationId: pay
      parameters: [{name: Idempotency-Key, in: header}, {name: dry, in: query}]
      requestBody:
        content:
          application/json: {schema: {properties: {a: {}}}}
          multipart/form-data: {schema: {properties: {b: {}}}}
`, payRule("consequential: true")+"overrides: [{operations: pay, media_type: multipart/form-data}]")
	first := entry(t, p, "pay")
	document := first.Operation.Document
	op := document.Operations[0]
	if got := fmt.Sprintln(len(op.Params), op.Bodies[0].MediaType, op.Notes); got != "2 application/json []\n" {
		t.Errorf("the operation has become %s", got)
	}
	again, err := surface.Build(p.Config, []*api.Document{document}, new(surface.Earlier))
	if err != nil {
		t.Fatal(err)
	}
	second := again.Tools()[0]
	if len(first.Operation.Notes) != 2 || fmt.Sprint(first.Tool.Args, first.Operation.Notes) != fmt.Sprint(second.Tool.Args, second.Operation.Notes) {
		t.Errorf("one build gave %v, and the next %v", first.Operation.Notes, second.Operation.Notes)
	}
}

func TestProofAddsExamplesToACopy(t *testing.T) {
	built := mustLoad(t, pay("", "{}"), payRule("")).Surface
	proven, err := built.Prove()
	if err != nil {
		t.Fatal(err)
	}
	if before, after := built.Entries[0], proven.Entries[0]; before.Example != nil || after.Example == nil || after.Tool != before.Tool {
		t.Errorf("%+v has become %+v", before, after)
	}
}

// Only generation compiles schemas, so what the validator refuses must be known without it.
func TestWhatCannotBeEnforcedIsKnownBeforeProof(t *testing.T) {
	const self = "{$ref: '#/components/schemas/Odd'}"
	for odd, want := range map[string]policy.Status{
		"{not: " + self + "}":                       policy.Excluded,
		"{if: {required: [a]}, then: " + self + "}": policy.Excluded,
		"{dependentSchemas: {a: " + self + "}}":     policy.Excluded,
		"{contains: " + self + "}":                  policy.Exposed,
		"{dependentRequired: {a: [b, b]}}":          policy.Exposed,
		"{enum: [a, a], required: [a, a]}":          policy.Exposed,
		"{type: [string, string], pattern: '(?<'}":  policy.Exposed,
		"{multipleOf: 0, minLength: -1, oneOf: []}": policy.Exposed,
		"{prefixItems: [], allOf: [], enum: []}":    policy.Exposed,
	} {
		p := mustLoad(t, pay("", "{properties: {odd: "+self+"}}")+"components: {schemas: {Odd: "+odd+"}}\n", payRule(""))
		if got := p.Surface.Entries[0].Status; got != want {
			t.Errorf("%s: the operation is %s, want %s", odd, got, want)
		}
		if _, err := p.Files(); err != nil {
			t.Errorf("%s: %v", odd, err)
		}
	}
}
