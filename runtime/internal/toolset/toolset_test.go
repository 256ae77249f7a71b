package toolset_test

import (
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
)

func TestWhoMayCallWhat(t *testing.T) {
	read := catalog.Safety{Effect: catalog.EffectRead}
	d := toolset.New(call.NewServer(&catalog.Catalog{
		Toolsets: []catalog.Toolset{{Name: "billing", Groups: []string{"payments"}}},
		Tools: []*catalog.Tool{
			{Name: "get", Aliases: []string{"fetch"}, Group: "payments", Safety: read, Scopes: [][]string{{"a", "b"}, {"c"}}},
			{Name: "refund", Group: "payments", Safety: catalog.Safety{Effect: catalog.EffectWrite, Risks: []catalog.Risk{catalog.RiskMoneyMovement}}},
			{Name: "me", Group: "users", Safety: read, Principals: []string{"user"}},
		},
	}))
	admin := catalog.ProfileAdmin
	for _, c := range []struct {
		caller     call.Caller
		tool, want string
	}{
		{call.Caller{Profile: admin, Scopes: []string{"c"}}, "fetch", ""},
		{call.Caller{Profile: admin, Scopes: []string{"a"}}, "get", "there is no tool"},
		{call.Caller{Profile: admin}, "refnud", `did you mean "refund"`},
		{call.Caller{Profile: catalog.ProfileStandard}, "refund", "needs the admin profile"},
		{call.Caller{Profile: admin, Principal: "user"}, "me", ""},
		{call.Caller{Profile: admin, Principal: "app"}, "me", "there is no tool"},
		{call.Caller{Profile: admin, Principal: "user", Toolset: "billing"}, "me", "there is no tool"},
	} {
		_, err := d.Authorise(&c.caller, c.tool, nil)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v gave %v", c, err)
		}
	}
	if d.Add(&toolset.Tool{Tool: &catalog.Tool{Name: "fetch"}}) == nil {
		t.Error("a built-in tool took the name of another")
	}
}
