package schema

import (
	"fmt"
	"strings"
	"testing"
)

func objectOf(properties ...Property) *Schema {
	return &Schema{Types: []string{"object"}, Properties: properties, Required: []string{"id"}}
}

func TestAnOutlineIsShortWhateverTheSchema(t *testing.T) {
	id, list := Property{"id", Of("integer")}, func(s *Schema) *Schema { return &Schema{Types: []string{"array"}, Items: s} }
	node := objectOf(id, Property{"a-b", &Schema{Types: []string{"string"}, Enum: []any{"x", "y"}, Nullable: true}})
	node.Properties = append(node.Properties, Property{"up", node})
	lists := list(nil)
	lists.Items = lists
	const fields = `id: number; "a-b"?: "x" | "y" | null; up?: `
	for s, want := range map[*Schema]string{
		nil: "unknown", lists: "unknown[][][][][]", {AnyOf: []*Schema{Of("string"), Of("number")}}: "string | number",
		list(node): "Array<{" + fields + "{" + fields + "{" + fields + "object}}}>",
	} {
		if got := Outline(s); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	wide := objectOf(id)
	for n := range 2000 {
		wide.Properties = append(wide.Properties, Property{fmt.Sprint("field", n), wide})
	}
	got := Outline(objectOf(Property{"data", list(wide)}))
	if !strings.HasPrefix(got, "{data?: Array<{id: number; field0?: object;") || !strings.Contains(got, " more */") || len(got) > OutlineBudget+100 {
		t.Errorf("got %d bytes: %s", len(got), got)
	}
}
