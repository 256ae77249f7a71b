package schema

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/internal/validate"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func read(text string) (*Schema, error) {
	file, err := source.Parse("s.yaml", "s.yaml", []byte(text))
	if err != nil {
		return nil, err
	}
	r := NewReader(source.NewLoader())
	s := r.Read(file.Root)
	return s, r.Problems(s).Err()
}

func compile(s *Schema, text catalog.JSON) (*validate.Schema, error) {
	return validate.NewCompiler(Definitions(s)).Compile(text)
}

// Each schema admits the first list of values and its own sample, and refuses the second.
var dialects = []struct{ schema, valid, invalid string }{
	{`{type: integer, nullable: true, minimum: 0, exclusiveMinimum: true}`, `[1, null]`, `[0, 1.5, "1"]`},
	{`{type: string, enum: [1.10, true, on]}`, `["1.10", "true", "on"]`, `[1.10, true, null]`},
	{`{type: integer, enum: ['1', 9007199254740993]}`, `[1, 9007199254740993]`, `[9007199254740992]`},
	{`{const: null}`, `[null]`, `[0]`},
	{`{anyOf: [{type: 'null'}]}`, `[null]`, `[0]`},
	{`{type: array, enum: [a, b], minItems: 1, items: {type: string}}`, `[["a", "b"]]`, `[["c"], "a"]`},
	{`{type: string, pattern: '^[A-Z\_\-]+\=\-\\_$'}`, `["A_-=-\\_"]`, `["a=-\\_", "A=-_"]`},
	{`{type: string, pattern: '^(?!x)[a-z]{3}$'}`, `["abc"]`, `["xbc"]`},
	{`{type: array, uniqueItems: true, minItems: 2, items: {type: string, pattern: '^(0|[1-9][0-9]*)$'}}`, `[["0", "1"]]`, `[["1", "1"]]`},
	{`{type: array, uniqueItems: true, minItems: 9, items: {type: string, pattern: '^[0-9]{4}$'}}`, `[]`, `[[]]`},
	{`{type: array, uniqueItems: true, minItems: 3, items: {required: [id], properties: {id: {type: string, format: uuid}}}}`, `[]`, `[[]]`},
	{`{type: array, items: [{type: string}], additionalItems: false}`, `[["a"]]`, `[["a", "b"], [1]]`},
	{`{type: number, exclusiveMinimum: 0.1, exclusiveMaximum: 0.2}`, `[0.15]`, `[0.1, 0.2]`},
	{`{allOf: [{properties: {id: {readOnly: true}, a: {}}}, {required: [id, a]}]}`, `[{"a": 1}]`, `[{}]`},
	{`{oneOf: [{properties: {a: {}}}, {properties: {b: {}}}]}`, `[{"a": 1}, {}]`, `[{"a": 1, "b": 1}]`},
	{`{properties: {a: {}, b: {}}, oneOf: [{required: [a]}, {required: [b]}]}`, `[{"b": 1}]`, `[{}, {"a": 1, "b": 1}]`},
	{
		`{$ref: '#/$defs/Pet', $defs: {Pet: {properties: {name: {type: string}}, oneOf: [{$ref: '#/$defs/Cat'}, {$ref: '#/$defs/Dog'}]},
		  Cat: {allOf: [{$ref: '#/$defs/Pet'}, {required: [lives]}]}, Dog: {allOf: [{$ref: '#/$defs/Pet'}, {required: [bark]}]}}}`,
		`[{"name": "a", "lives": 9}]`, `[{"name": 1, "lives": 9}, {"name": "a"}]`,
	},
	{
		`{$ref: '#/$defs/Pet', $defs: {Pet: {properties: {name: {type: string}}, oneOf: [{$ref: '#/$defs/Cat'}]},
		  Cat: {allOf: [{$ref: '#/$defs/Pet'}, {required: [lives]}]}}}`,
		`[{"name": "a", "lives": 9}]`, `[{"name": 1, "lives": 9}, {"name": "a"}]`,
	},
	{
		`{oneOf: [{$ref: '#/$defs/Cat'}, {$ref: '#/$defs/Dog'}, {properties: {kind: {const: fish}}}], discriminator: {propertyName: kind, mapping: {cat: '#/$defs/Cat'}},
		  $defs: {Cat: {properties: {kind: {type: string}, lives: {}}}, Dog: {properties: {bark: {}}}}}`,
		`[{"kind": "cat", "lives": 9}, {"kind": "hound", "bark": 1}, {"kind": "fish"}]`, `[{"lives": 9}, {"bark": 1}, {}, {"kind": "Dog", "lives": 9}]`,
	},
	{
		`{$ref: '#/$defs/Pet', $defs: {Pet: {discriminator: kind, required: [kind], properties: {kind: {type: string}}},
		  Cat: {discriminator: kind, allOf: [{$ref: '#/$defs/Pet'}, {required: [lives]}]}, Lion: {allOf: [{$ref: '#/$defs/Cat'}, {properties: {mane: {}}}]},
		  Dog: {x-ms-discriminator-value: dog, allOf: [{$ref: '#/$defs/Pet'}], properties: {bark: {type: boolean}}}}}`,
		`[{"kind": "Cat", "lives": 9}, {"kind": "Lion", "lives": 9, "mane": 1}, {"kind": "dog", "bark": true}, {"kind": "other"}]`,
		`[{"kind": "Cat"}, {"kind": "dog", "mane": 1}, {"kind": "dog", "bark": 1}, {"kind": "other", "bark": true}, {"bark": true}]`,
	},
	{
		`{$ref: '#/$defs/Pet', $defs: {Pet: {discriminator: {propertyName: kind, mapping: {cat: Cat}}, properties: {kind: {enum: [cat, dog, eel]}}},
		  Cat: {$ref: '#/$defs/Pet', properties: {lives: {}}}, Dog: {allOf: [{$ref: '#/$defs/Pet'}], properties: {bark: {}}}}}`,
		`[{"kind": "cat", "lives": 9}, {"kind": "dog", "bark": 1}, {"kind": "eel"}]`, `[{"kind": "cat", "bark": 1}, {"kind": "Dog"}]`,
	},
	{
		`{$ref: '#/$defs/Cat', $defs: {Pet: {properties: {name: {type: string}}, additionalProperties: false},
		  Cat: {allOf: [{$ref: '#/$defs/Pet'}], required: [lives], properties: {lives: {}, mother: {$ref: '#/$defs/Pet'}}, additionalProperties: false}}}`,
		`[{"name": "a", "lives": 9, "mother": {"name": "b"}}]`, `[{"name": 1, "lives": 9}, {"lives": 9, "bark": 1}, {"lives": 9, "mother": {"lives": 9}}]`,
	},
	{
		`{$ref: '#/$defs/Pet', $defs: {Pet: {discriminator: kind, required: [kind], properties: {kind: {type: string}}, additionalProperties: false},
		  Cat: {allOf: [{$ref: '#/$defs/Pet'}, {properties: {lives: {}}, additionalProperties: false}]}}}`,
		`[{"kind": "Cat", "lives": 9}, {"kind": "other"}]`, `[{"kind": "Cat", "bark": 1}, {"kind": "other", "lives": 9}]`,
	},
	{`{additionalProperties: false, oneOf: [{required: [a], properties: {a: {}}}, {properties: {b: {}}}]}`, `[{"a": 1}, {"b": 1}]`, `[{"c": 1}, {"a": 1, "b": 1}]`},
	{`{allOf: [{properties: {a: {}, b: {}}}], properties: {a: {}}, additionalProperties: false}`, `[{"a": 1}]`, `[{"b": 1}]`},
	{`{$ref: '#/$defs/A', type: string, $defs: {A: {$ref: '#/$defs/B'}, B: {properties: {a: {}}}}}`, `[{"a": 1}]`, `["a"]`},
	{`{$ref: '#/$defs/A', type: integer, $defs: {A: {type: number}}}`, `[1]`, `[1.5]`},
	{`{type: integer, enum: [low, high]}`, `["low", 1]`, `["middle", 1.5]`},
	{`{type: integer, enum: [2, low]}`, `[2]`, `[1]`},
	{`{type: string, format: date, pattern: dd/MM/yyyy}`, `["04/05/2031"]`, `[1]`},
	{`{type: string, format: date, pattern: YYYY-MM-DD}`, `["2031-05-04"]`, `["04/05/2031"]`},
	{`{type: string, format: date-time, pattern: "yyyy-MM-dd'T'HH:mm:ssXXX"}`, `["2031-05-04T08:00:00Z"]`, `["soon"]`},
	{`{type: string, pattern: date}`, `["2031-05-04"]`, `["date"]`},
	{`{type: string, pattern: letters and digits, example: a1}`, `["b2"]`, `[1]`},
	{`{type: string, pattern: 'Bearer ', example: Bearer 7}`, `["Bearer 8"]`, `["7"]`},
	{`{type: string, pattern: '/^[a-z]+$/gi'}`, `["aB"]`, `["a1"]`},
	{`{type: string, pattern: '/^(?!x)[a-z]+$/i'}`, `["aB"]`, `["Xa"]`},
	{`{type: string, pattern: '/^\d{3}$/'}`, `["123"]`, `["/123/"]`},
	{`{type: string, pattern: '/api/'}`, `["/api/x"]`, `["api"]`},
	{`{type: string, format: date-time, example: '2031-05-04T08:00:00+01:00'}`, `["2031-05-04T08:00:00Z"]`, `["2031-05-04T08:00:00"]`},
	{
		`{anyOf: [{type: string, format: date-time}, {type: 'null'}], examples: ['2031-05-04 08:00']}`,
		`["2031-05-04T08:00:00.5", "2031-05-04T08:00:00Z", "2031-05-04T08:00:00+0100"]`, `["soon", "2031-13-04T08:00:00", "2031-05-04T25:00"]`,
	},
}

func TestDialects(t *testing.T) {
	for _, c := range dialects {
		s, err := read(strings.ReplaceAll(c.schema, "\t", ""))
		if err != nil {
			t.Fatalf("%s: %v", c.schema, err)
		}
		strict, err := compile(s, Strict(s))
		if err != nil {
			t.Fatalf("%s: %v", c.schema, err)
		}
		valid, _ := value.Decode([]byte(c.valid))
		invalid, _ := value.Decode([]byte(c.invalid))
		for want, values := range map[bool][]any{true: append(valid.([]any), Sampler{}.Sample(s)), false: invalid.([]any)} {
			for _, v := range values {
				if _, problems := strict.Admit("$", v); (problems == nil) != want {
					t.Errorf("%s on %s: got %q, want valid = %v", c.schema, value.Append(nil, v), problems, want)
				}
			}
		}
	}
}

func TestReferenceChainsAreBounded(t *testing.T) {
	// Listing the far end first lets the reader meet the chain a link at a time.
	for length, wanted := range map[int]bool{source.MaxRefChain: true, source.MaxRefChain + 2: false} {
		links, uses := "S0: {type: string}", "{}"
		for i := range length {
			links += fmt.Sprintf(", S%d: {allOf: [{$ref: '#/$defs/S%d'}]}", i+1, i)
			uses += fmt.Sprintf(", {$ref: '#/$defs/S%d'}", i+1)
		}
		if _, err := read("{prefixItems: [" + uses + "], $defs: {" + links + "}}"); (err == nil) != wanted {
			t.Errorf("a chain of %d: got %v", length, err)
		}
	}
}

func TestLoopsAreProblems(t *testing.T) {
	for _, text := range []string{`{$ref: '#'}`, `{anyOf: [{$ref: '#'}, {$ref: '#'}]}`, `{allOf: [{$ref: '#'}], oneOf: [{$ref: '#'}, {}]}`} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), "references loop") {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestOnlyEqualDefinitionsBecomeOne(t *testing.T) {
	r := NewReader(source.NewLoader())
	var names []string
	for i, text := range []string{
		`{$ref: '#/$defs/A', $defs: {A: {type: array, items: {$ref: '#/$defs/B'}}, B: {type: string}}}`,
		`{$ref: '#/$defs/A', $defs: {B: {type: string}, A: {items: {$ref: '#/$defs/B'}, type: array}}}`,
		`{$ref: '#/$defs/A', $defs: {A: {type: array, items: {$ref: '#/$defs/B'}}, B: {type: integer}}}`,
	} {
		file, err := source.Parse(fmt.Sprintf("f%d.yaml", i), "f.yaml", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		names = append(names, r.Read(file.Root).Ref.Name)
	}
	if got := strings.Join(names, " "); got != "A A f2.A" {
		t.Errorf("got %s", got)
	}
}

// A schema that reads without a problem has every form.
func FuzzRead(f *testing.F) {
	for _, c := range dialects {
		f.Add(c.schema)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := read(text)
		if err != nil {
			return
		}
		rendered, _ := Advertise([]*Schema{s}, 4096)
		for _, form := range []catalog.JSON{Strict(s), rendered[0].JSON, catalog.JSON(value.Append(nil, Sampler{Depth: 2}.Sample(s)))} {
			if _, err := source.Parse("a.json", "a.json", []byte(form)); err != nil && !strings.Contains(err.Error(), "nested") {
				t.Fatalf("%s: %v", form, err)
			}
		}
	})
}
