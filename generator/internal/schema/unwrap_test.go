package schema

import (
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/source"
)

func readText(t *testing.T, text string) *Schema {
	file, err := source.Parse("s.yaml", "s.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return NewReader(source.NewLoader()).Read(file.Root)
}

func TestStrictDropsLayersThatSayNothing(t *testing.T) {
	for text, want := range map[string]string{
		`{anyOf: [{type: integer, minimum: 1}, {type: "null"}], default: 2}`: `{"type":["integer","null"],"minimum":1,"default":2}`,
		`{anyOf: [{type: number}, {type: string}, {type: "null"}]}`:          `{"type":["number","string","null"]}`,
		`{anyOf: [{type: number, minimum: 0}, {type: string}]}`:              `{"anyOf":[{"type":"number","minimum":0},{"type":"string"}]}`,
		`{allOf: [{type: string}], maxLength: 3}`:                            `{"maxLength":3,"allOf":[{"type":"string"}]}`,
	} {
		if got := string(Strict(readText(t, text))); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}
