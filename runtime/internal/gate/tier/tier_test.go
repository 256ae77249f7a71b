package tier_test

import (
	"testing"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/tier"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
)

func TestARuleCanDependOnAnArgument(t *testing.T) {
	nobody := catalog.ApproverUnattended
	with := []catalog.Tier{{With: []string{"price.amount"}, Approver: catalog.ApproverRequester}, {Approver: nobody}}
	only := []catalog.Tier{{Only: []string{"title"}, Approver: nobody}}
	for _, c := range []struct {
		tiers []catalog.Tier
		args  string
		want  tier.Level
	}{
		{with, `{"id":"a","title":"x"}`, tier.Unattended},
		{with, `{"id":"a","price":{"label":"x"}}`, tier.Unattended},
		{with, `{"id":"a","price":{"amount":0}}`, tier.Requester},
		{with, `{"id":"a","price":[{},{"amount":null}]}`, tier.Requester},
		{with, `{"id":"a","price":null}`, tier.Requester},
		{only, `{"id":"a","title":"x"}`, tier.Unattended},
		{only, `{"id":"a","title":"x","price":null}`, tier.Token},
		{[]catalog.Tier{{UpTo: "5", Approver: nobody}}, `{}`, tier.Token},
		{[]catalog.Tier{{Approver: catalog.ApproverSecond}}, `{}`, tier.Refused},
		{[]catalog.Tier{{Approver: "anyone"}}, `{}`, tier.Refused},
	} {
		tool := &catalog.Tool{Safety: catalog.Safety{Tiers: c.tiers}, Args: []catalog.Arg{{Name: "id", In: catalog.InPath}}}
		args, _ := toolset.DecodeArguments([]byte(c.args))
		if got := tier.Of(tool, args, nil, false); got.Level != c.want {
			t.Errorf("%s under %+v is at level %d, want %d", c.args, c.tiers, got.Level, c.want)
		}
	}
}
