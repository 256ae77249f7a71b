package schema

import (
	"encoding/json"
	"flag"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/mcpgen/mcpgen/internal/value"
)

func init() { _, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "1000") }

var (
	scalars = rapid.SampledFrom([]any{nil, true, "a", "b", json.Number("1"), json.Number("2.5")})
	keys    = rapid.SampledFrom([]string{"a", "b"})
	kinds   = rapid.SampledFrom([]any{"string", "integer", "number", "object", "array", "null"})
)

func values(depth int) *rapid.Generator[any] {
	if depth == 0 {
		return scalars
	}
	inner := values(depth - 1)
	return rapid.OneOf(scalars, rapid.SliceOfN(inner, 0, 3).AsAny(), rapid.MapOfN(keys, inner, 0, 2).AsAny())
}

func schemas(depth int) *rapid.Generator[any] {
	keywords := map[string]*rapid.Generator[any]{
		"type":     rapid.OneOf(kinds, rapid.SliceOfN(kinds, 1, 3).AsAny()),
		"nullable": rapid.Bool().AsAny(), "readOnly": rapid.Bool().AsAny(),
		"enum":     rapid.SliceOfN(scalars, 1, 3).AsAny(),
		"required": rapid.SliceOfN(keys.AsAny(), 1, 2).AsAny(),
		"minimum":  rapid.Just[any](json.Number("2")), "maxItems": rapid.Just[any](json.Number("1")),
		"$ref": rapid.SampledFrom([]any{"#/$defs/A", "#/$defs/B"}),
	}
	if depth > 0 {
		inner := schemas(depth - 1)
		list := rapid.SliceOfN(inner, 1, 3).AsAny()
		keywords["allOf"], keywords["anyOf"], keywords["oneOf"], keywords["prefixItems"] = list, list, list, list
		keywords["items"], keywords["additionalProperties"], keywords["properties"] = inner, inner, rapid.MapOfN(keys, inner, 1, 2).AsAny()
	}
	names := rapid.SampledFrom(slices.Sorted(maps.Keys(keywords)))
	return rapid.Custom(func(t *rapid.T) any {
		s := value.Object{}
		for _, name := range rapid.SliceOfN(names, 0, 3).Draw(t, "keywords") {
			s[name] = keywords[name].Draw(t, name)
		}
		return s
	})
}

// A client that validates must never refuse what the server would take, and
// where the advertised schema is marked exact, it is all that the server checks.
func TestAdvertisedAdmitsAllThatStrictAdmits(t *testing.T) {
	roots, definitions, candidates := schemas(3), schemas(2), rapid.SliceOfN(values(2), 20, 20)
	rapid.Check(t, func(t *rapid.T) {
		root := roots.Draw(t, "schema").(value.Object)
		root["$defs"] = value.Object{"A": definitions.Draw(t, "A"), "B": definitions.Draw(t, "B")}
		text := value.Append(nil, root)
		s, err := read(string(text))
		if err != nil {
			return // the references loop
		}
		strict, err := compile(s, Strict(s))
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		rendered, _ := Advertise([]*Schema{s}, rapid.SampledFrom([]int{24 << 10, 300}).Draw(t, "budget"))
		advertised, err := compile(s, rendered[0].JSON)
		if err != nil {
			t.Fatalf("%s is advertised as %s: %v", text, rendered[0].JSON, err)
		}
		for _, v := range append(candidates.Draw(t, "values"), Sampler{Depth: 2}.Sample(s), Sampler{Variant: 1, Depth: 1, Reply: true}.Sample(s)) {
			if taken, shown := strict.Check("$", v) == nil, advertised.Check("$", v) == nil; taken && !shown || rendered[0].Exact && taken != shown {
				t.Fatalf("%s\nis advertised as %s\nand they disagree on %s", text, rendered[0].JSON, value.Append(nil, v))
			}
		}
	})
}
