package account_test

import (
	"testing"

	"github.com/mcpgen/mcpgen/internal/validate"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/account"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
)

var guard = account.NewGuard(&catalog.AccountRule{Fields: []string{"shop_id"}, Pattern: `^\d+$`, Shared: []string{"global"}})

func TestOwnersAreReadWhereTheSchemaHasThem(t *testing.T) {
	tool := &catalog.Tool{Owners: []string{"shop.id", "data.shop.id"}}
	for body, want := range map[string]string{
		`{"shop":{"id":"1"}}`:                          "owned",
		`[{"shop_id":1},{"shop":{"id":1}}]`:            "owned",
		`{"shop":{"id":2}}`:                            "refused",
		`{"data":[{"shop":null},{"shop":{"id":"2"}}]}`: "refused",
		`{"shop_id":"2"}`:                              "refused",
		`{"shop_id":"global"}`:                         "unknown",
		`{"referrer":{"shop":{"id":"2"}}}`:             "unknown",
		`"2"`:                                          "unknown",
	} {
		got := "unknown"
		if owned, err := guard.Owned(tool, result.Result{MediaType: result.JSON, Body: []byte(body)}, "1"); err != nil {
			got = "refused"
		} else if owned {
			got = "owned"
		}
		if got != want {
			t.Errorf("%s is %s, want %s", body, got, want)
		}
	}
}

func TestArgumentsNameOnlyTheBoundAccount(t *testing.T) {
	tool := &catalog.Tool{Account: "shop_id", AccountPaths: []string{"shop_id", "items.shop_id"}, Args: []catalog.Arg{{Name: "shop_id", Required: true}}}
	for _, c := range [][3]string{
		{"1", `{}`, ""}, {"", `{}`, "account_required"}, {"", `{"shop_id":"global"}`, ""}, {"", `{"shop_id":"x"}`, "invalid_input"},
		{"1", `{"shop_id":"2"}`, "account_mismatch"}, {"1", `{"items":[{"shop_id":"1"},{"shop_id":"2"}]}`, "account_mismatch"},
	} {
		args, _ := toolset.DecodeArguments([]byte(c[1]))
		err := guard.Bind(nil, tool, args, c[0])
		if err == nil {
			_, err = guard.Check(tool, args, c[0])
		}
		if (err == nil) != (c[2] == "") || err != nil && string(fault.From(err).Code) != c[2] {
			t.Errorf("%v gave %v", c, err)
		}
	}
}

func TestTheAccountGoesWhereAUnionsMemberTakesIt(t *testing.T) {
	const plan = `{"type":"object","properties":{"shop_id":{},"price":{}}}`
	tool := &catalog.Tool{
		Account: "shop_id", AccountPaths: []string{"shop_id", "plan.shop_id"},
		Args: []catalog.Arg{
			{Name: "shop_id", In: catalog.InField, Schema: `{"maxLength":1}`}, {Name: "mode", In: catalog.InField, Schema: `{}`},
			{Name: "plan", In: catalog.InField, Schema: plan}, {Name: "plan_id", In: catalog.InField, Schema: `{}`},
		},
		Constraint: `{"x-exclusive":true,"anyOf":[{"required":["plan"],"properties":{"plan":` + plan + `}},
			{"required":["plan_id"],"properties":{"plan_id":{}}},{"required":["mode"],"properties":{"mode":{},"shop_id":{}}}]}`,
	}
	for _, c := range [][3]string{
		{"1", `{"mode":"a"}`, `{"mode":"a","shop_id":"1"}`},
		{"1", `{"plan":{"price":1.50}}`, `{"plan":{"price":1.50,"shop_id":"1"}}`},
		{"1", `{"plan":{"shop_id":"2"}}`, `{"plan":{"shop_id":"2"}}`}, // which Check refuses
		{"1", `{"plan_id":"p"}`, `{"plan_id":"p"}`},
		{"11", `{"mode":"a"}`, `{"mode":"a","shop_id":"11"}`},
	} {
		args, _ := toolset.DecodeArguments([]byte(c[1]))
		err := guard.Bind(validate.NewCompiler(nil), tool, args, c[0])
		if got := string(value.Append(nil, args)); err != nil || got != c[2] {
			t.Errorf("%v gave %s, %v", c, got, err)
		}
	}
}
