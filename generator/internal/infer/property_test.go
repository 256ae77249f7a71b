package infer

import (
	"maps"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// anyOperation mixes the vocabulary's words with markup and arbitrary text.
func anyOperation() *rapid.Generator[Operation] {
	word := rapid.OneOf(
		rapid.SampledFrom(slices.Sorted(maps.Keys(builtin()))),
		rapid.SampledFrom([]string{"get", "search", "widgets", "{id}", "<p>", "](", "<", ". ", "\n", ""}),
		rapid.StringN(0, 6, -1),
	)
	joined := func(separator string) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(word, 0, 3), func(words []string) string { return strings.Join(words, separator) })
	}
	names := rapid.SliceOfN(joined("_"), 0, 2)
	extents := rapid.SampledFrom([]Extent{Little, Much, Most})
	return rapid.Custom(func(t *rapid.T) Operation {
		return Operation{
			Method:       rapid.SampledFrom([]string{"POST", "GET", "PUT", "PATCH", "DELETE", "HEAD"}).Draw(t, "method"),
			Path:         "/" + joined("/").Draw(t, "path"),
			ID:           joined("_").Draw(t, "id"),
			Summary:      joined(" ").Draw(t, "summary"),
			Description:  joined(" ").Draw(t, "description"),
			Tags:         names.Draw(t, "tags"),
			Scopes:       names.Draw(t, "scopes"),
			Headers:      names.Draw(t, "headers"),
			Fields:       names.Draw(t, "fields"),
			ResultFields: names.Draw(t, "results"),
			Money:        extents.Draw(t, "money"),
			Access:       extents.Draw(t, "access"),
		}
	})
}

var anyExtensions = rapid.MapOf(
	rapid.SampledFrom([]string{"x-mcp-effect", "x-mcp-risks", "x-openai-isConsequential"}),
	rapid.SampledFrom([]string{"read", "write", "destructive", "true", "false", "[]", `["credential","financial"]`, "a\nb"}),
)

var safeEvidence = regexp.MustCompile(`^(method [A-Z]+|API is mostly about (money|access)|[a-zA-Z-]+ (has|is) ("[\w.\[\]-]+"|true))$`)

func TestProperties(t *testing.T) {
	operations := anyOperation()
	for seed := range 5000 {
		op := operations.Example(seed)
		plain := Propose(op)
		op.Extensions = anyExtensions.Example(seed)
		extended := Propose(op)
		check := func(holds bool, property string) {
			t.Helper()
			if !holds {
				t.Fatalf("seed %d: %s\n%#v\nwithout extensions %+v\nwith them %+v", seed, property, op, plain, extended)
			}
		}

		check(reflect.DeepEqual(extended, Propose(op)), "the same input gives the same proposal")
		check(!plain.Effect.Exceeds(extended.Effect), "extensions never lower the effect")
		check(plain.Lookup || !extended.Lookup, "extensions never make a lookup")
		for _, risk := range plain.Risks {
			check(slices.Contains(extended.Risks, risk), "extensions never remove a risk")
		}
		for _, p := range []Proposal{plain, extended} {
			check(p.Effect != catalog.EffectRead || op.Method == http.MethodGet || op.Method == http.MethodHead, "a writing method is never a read")
			check(p.Effect == catalog.EffectDestructive || op.Method != http.MethodDelete, "DELETE is destructive")
			check(!p.Lookup || op.Method == http.MethodPost && verdict(p) == "write lookup", "a lookup is a POST without risks")
			check(p.KeyHeader == "" || slices.Contains(op.Headers, p.KeyHeader), "the key header is a parameter")
			ordered := slices.DeleteFunc(slices.Clone(catalog.Risks), func(r catalog.Risk) bool { return !slices.Contains(p.Risks, r) })
			check(slices.Equal(p.Risks, ordered), "risks are in order, once each")
			check(len(p.Risks) == 0 && !p.Lookup || len(p.Evidence) > 1, "a finding has evidence")
			for _, evidence := range p.Evidence {
				check(safeEvidence.MatchString(evidence), "evidence quotes at most one word or plain name")
			}
		}
	}
}
