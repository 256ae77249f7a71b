package validate

import (
	"testing"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func TestNoOtherSpellingGetsPastALimitOrATier(t *testing.T) {
	tool := &catalog.Tool{Args: []catalog.Arg{
		{Name: "payee_id", In: catalog.InField, Schema: `{}`},
		{Name: "items", In: catalog.InField, Schema: `{}`},
		{Name: "plan", In: catalog.InField, Schema: `{}`},
		{Name: "rest", In: catalog.InRest, Schema: `{"type":"object"}`},
	}, Safety: catalog.Safety{Consequential: true, Limit: &catalog.Limit{Amount: "items.amount"}, Tiers: []catalog.Tier{{With: []string{"plan.price"}}}}}
	for arguments, path := range map[string]string{
		`{"items":[{"amount":5}],"plan":{"price":1,"prices":2},"rest":{"payee":1}}`: "",

		`{"rest":{"payeeId":"b"}}`:                           "$.rest.payeeId",
		`{"rest":{"itemſ":[]}}`:                              "$.rest.itemſ",
		`{"rest":{"items[0][amount]":999}}`:                  "$.rest.items[0][amount]",
		`{"items":[{"amount":1},{"amount":5,"Amount":999}]}`: "$.items.Amount",
		`{"plan":{"PRICE":0}}`:                               "$.plan.PRICE",
	} {
		args, _ := value.Decode([]byte(arguments))
		problems, err := NewCompiler(nil).Arguments(tool, args.(value.Object))
		if err != nil || (problems != nil) != (path != "") || problems != nil && problems[0].Path != path {
			t.Errorf("%s gave %q and %v", arguments, problems, err)
		}
	}
}
