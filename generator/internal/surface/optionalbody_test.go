package surface_test

import (
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/internal/validate"
	"github.com/mcpgen/mcpgen/internal/value"
)

func TestAnOptionalBodyWithRequiredFields(t *testing.T) {
	const (
		refund = "{required: [amount], properties: {amount: {type: integer, description: In cents.}, note: {type: string}}}"
		either = "{oneOf: [{required: [amount], properties: {amount: {type: integer}}}, {required: [lines], properties: {lines: {type: array}}}]}"
		keyed  = "{required: [amount], properties: {amount: {type: integer}, idempotency_key: {type: string}}}"
	)
	for name, c := range map[string]struct {
		body, settings string
		mayBeEmpty     bool
		listed         []string
	}{
		"money":     {refund, payRule("risks: money-movement"), false, []string{`"required":["amount"]`}},
		"financial": {refund, payRule("risks: financial"), false, []string{`"required":["amount"]`}},
		"capped":    {refund, payRule("limit: {name: all, calls_per_day: 3}"), false, []string{`"required":["amount"]`}},
		"keyed":     {keyed, payRule(""), false, []string{`"required":["amount"]`}},
		"a union":   {either, payRule("risks: money-movement"), false, nil},
		"routine":   {refund, payRule(""), true, []string{"Required if note is given. In cents.", "Required once any body field is given: amount."}},
		"hidden":    {refund, payRule("risks: money-movement") + "overrides: [{operations: pay, hide: [amount, note]}]", true, nil},
	} {
		t.Run(name, func(t *testing.T) {
			p := mustLoad(t, strings.Replace(pay("", c.body), "required: true, ", "", 1), c.settings)
			tool := entry(t, p, "pay").Tool
			problems, err := validate.NewCompiler(p.Surface.Catalog.Definitions).Arguments(tool, value.Object{})
			if err != nil || (problems == nil) != c.mayBeEmpty {
				t.Errorf("a call without arguments gives %v, %v", problems, err)
			}
			for _, part := range c.listed {
				if listing := string(tool.AppendListing(nil)); !strings.Contains(listing, part) {
					t.Errorf("want %s in %s", part, listing)
				}
			}
		})
	}
}
