package policy

import (
	"slices"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func TestOnlyANewArgumentsRiskIsHeld(t *testing.T) {
	took := func(names ...string) func(string) bool {
		return func(name string) bool { return slices.Contains(names, name) }
	}
	money := Finding{catalog.EffectWrite, []catalog.Risk{catalog.RiskMoneyMovement}}
	for name, c := range map[string]struct {
		last     *Reviewed
		accepted []string
		held     bool
	}{
		"new argument":        {last: &Reviewed{Took: took("text")}, held: true},
		"another is accepted": {last: &Reviewed{Took: took()}, accepted: []string{"text", "payment"}, held: true},
		"accepted":            {last: &Reviewed{Took: took("text")}, accepted: []string{"payment_method_id"}},
		"overruled before":    {last: &Reviewed{Overruled: money, Took: took("text")}},
		"better inference":    {last: &Reviewed{Took: took("payment_method_id")}},
		"never a tool":        {},
	} {
		op := operations("POST /notes")[0]
		for _, argument := range []string{"text", "payment_method_id"} {
			op.Params = append(op.Params, api.Param{Wire: catalog.Arg{Name: argument, In: catalog.InQuery}, Schema: schema.Of("string")})
		}
		rule := config.Rule{Effect: catalog.EffectWrite, AcceptArguments: c.accepted}
		rule.Operations = []config.Text{{Value: op.Key()}}
		decisions, err := Decide(&config.Config{Policy: []config.Rule{rule}}, NewMatcher([]*api.Operation{op}), func(*api.Operation) *Reviewed { return c.last })
		if err != nil {
			t.Fatal(err)
		}
		if d := decisions[0]; (d.Status == Pending) != c.held || d.Overruled == c.held || slices.Equal(d.RiskyArguments, []string{"payment_method_id"}) != c.held {
			t.Errorf("%s: %+v", name, d)
		}
	}
}
