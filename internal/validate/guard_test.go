package validate

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func mustCompile(t *testing.T, schema string) *Schema {
	t.Helper()
	compiled, err := NewCompiler([]catalog.Definition{{Name: "Self", Schema: catalog.JSON(schema)}}).Compile(`{"$ref":"Self"}`)
	if err != nil {
		t.Fatal(err)
	}
	return compiled
}

func randomSchema(r *rand.Rand, depth int) string {
	leaves := []string{`{}`, `false`, `{"type":"string"}`, `{"type":"integer"}`, `{"x-pattern":"^(?!b)"}`, `{"required":["a"]}`, `{"maxItems":1}`}
	if depth == 0 {
		return leaves[r.IntN(len(leaves))]
	}
	forms := []string{
		`{"items":%s,"prefixItems":[%s]}`, `{"properties":{"a":%s},"additionalProperties":%s}`, `{"patternProperties":{"^b":%s},"propertyNames":%s}`,
		`{"anyOf":[%s,%s]}`, `{"oneOf":[%s,%s]}`, `{"allOf":[%s],"not":%s}`, `{"if":%s,"else":%s}`, `{"contains":%s,"maxContains":1,"items":%s}`,
		`{"dependentSchemas":{"a":%s},"properties":{"b/~":%s}}`,
	}
	return fmt.Sprintf(forms[r.IntN(len(forms))], randomSchema(r, r.IntN(depth)), randomSchema(r, r.IntN(depth)))
}

func randomValue(r *rand.Rand, depth int) any {
	switch kind := r.IntN(5); {
	case depth == 0 || kind == 0:
		return []any{"a", "b", json.Number("1"), nil}[r.IntN(4)]
	case kind < 3:
		return []any{randomValue(r, depth-1), randomValue(r, depth-1)}[:r.IntN(3)]
	}
	names := []string{"a", "b/~", "c"}
	return value.Object{names[r.IntN(3)]: randomValue(r, depth-1), names[r.IntN(3)]: randomValue(r, depth-1)}
}

func TestAGuardChangesNoVerdict(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		text := randomSchema(r, 4)
		schema := mustCompile(t, text).root
		for range 30 {
			v, c := randomValue(r, 3), checker{ctx: t.Context()}
			c.guard()
			if plain, guarded := schema.Validate(v), c.validate(schema, v); (plain == nil) != (guarded == nil) {
				t.Fatalf("%s against %s: %v, but with a guard %v", value.Append(nil, v), text, plain, guarded)
			}
		}
	}
}

func TestACheckStopsCollectingProblems(t *testing.T) {
	const many = 20_000
	zero := any(json.Number("0"))
	wide, tree := value.Object{}, zero
	for i := range many {
		wide[fmt.Sprint("n", i)] = zero
	}
	for range 14 {
		tree = value.Object{"a": tree, "b": tree}
	}
	for schema, v := range map[string]any{
		`{"items":{"type":"string"}}`:                                              slices.Repeat([]any{zero}, many),
		`{"anyOf":[{"items":{"items":{"type":"string"}}},{"type":"null"}]}`:        slices.Repeat([]any{slices.Repeat([]any{zero}, 90)}, 300),
		`{"additionalProperties":{"type":"string"}}`:                               wide,
		`{"propertyNames":{"maxLength":1}}`:                                        wide,
		`{"properties":{"a":{}}}`:                                                  wide,
		`{"items":{"properties":{"a":{}}}}`:                                        slices.Repeat([]any{value.Object{"b": zero}}, many),
		`{"type":"object","properties":{"a":{"$ref":"Self"},"b":{"$ref":"Self"}}}`: tree,
	} {
		_, problems := mustCompile(t, schema).Admit("$", v)
		if len(problems) > 3*maxProblems || !strings.HasSuffix(problems.String(), "and many more") {
			t.Errorf("%s: %d problems: %s", schema, len(problems), problems)
		}
	}
}

func TestALongNameIsNotCopiedForEachItem(t *testing.T) {
	v := value.Object{strings.Repeat("n", 1<<20): []any{true}}
	if _, problems := mustCompile(t, `{"additionalProperties":{"items":{"type":"string"}}}`).Admit("$", v); len(problems) != 1 || len(problems[0].Path) > 2*maxName {
		t.Errorf("got %s", problems)
	}
}

func TestPatternsShareOneBudget(t *testing.T) {
	const notes = `{"items":{"x-pattern":"^(?!\\s)([a-zA-Z0-9]+\\s?)*$"}}`
	schema := mustCompile(t, notes)
	c := checker{ctx: t.Context()}
	_, problems := c.admit(schema, "$", slices.Repeat([]any{"Quarterly invoice for consulting services rendered!"}, 4000))
	if len(problems) != 1 || !strings.Contains(problems.String(), "takes too long") {
		t.Errorf("slow strings: %s", problems)
	}
	c = checker{ctx: t.Context(), inPattern: patternBudget + 1}
	if _, problems := c.admit(schema, "$", []any{"quick"}); !strings.Contains(problems.String(), "takes too long") {
		t.Errorf("after the budget is spent: %s", problems)
	}
	left, leave := context.WithCancel(t.Context())
	leave()
	tool := &catalog.Tool{Args: []catalog.Arg{{Name: "notes", Schema: notes}}}
	if problems, _ := NewCompiler(nil).ArgumentsContext(left, tool, value.Object{"notes": []any{"quick"}}); !strings.Contains(problems.String(), "cancelled") {
		t.Errorf("after the client left: %s", problems)
	}
}

func TestValuesInsideStringsAreCounted(t *testing.T) {
	_, problems := mustCompile(t, `{"type":"array"}`).Admit("$", "["+strings.Repeat("0,", value.MaxValues)+"0]")
	if !strings.Contains(problems.String(), "holds more than") {
		t.Errorf("got %s", problems)
	}
}
