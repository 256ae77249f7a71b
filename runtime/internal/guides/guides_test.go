package guides_test

import (
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/guides"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
)

func TestAGuideNeedsAllOfItsTools(t *testing.T) {
	s := call.NewServer(&catalog.Catalog{
		Tools: []*catalog.Tool{
			{Name: "get", Group: "reports", Safety: catalog.Safety{Effect: catalog.EffectRead}},
			{Name: "note", Group: "notes", Safety: catalog.Safety{Effect: catalog.EffectWrite}, Scopes: [][]string{{"write"}}},
		},
		Toolsets: []catalog.Toolset{{Name: "notes", Groups: []string{"notes"}}},
		Guides: []catalog.Guide{
			{Name: "general"}, {Name: "read", Tools: []string{"get"}}, {Name: "both", Tools: []string{"get", "note"}}, {Name: "gone", Tools: []string{"dropped"}},
		},
	})
	library := guides.New(&s.Catalog, toolset.New(s))
	for _, c := range []struct {
		caller call.Caller
		want   string
	}{
		{call.Caller{Profile: catalog.ProfileAdmin}, "general read both safety"},
		{call.Caller{Profile: catalog.ProfileReadOnly}, "general read"},
		{call.Caller{Profile: catalog.ProfileAdmin, Scopes: []string{"read"}}, "general read"},
		{call.Caller{Profile: catalog.ProfileAdmin, Toolset: "notes"}, "general safety"},
	} {
		var names []string
		for _, g := range library.For(&c.caller) {
			names = append(names, g.Name)
		}
		if got := strings.Join(names, " "); got != c.want {
			t.Errorf("%+v is offered %q", c.caller, got)
		}
		_, err := library.Find(&c.caller, "guide:boht")
		if hinted := strings.Contains(err.Error(), `"both"`); hinted != strings.Contains(c.want, "both") {
			t.Errorf("%+v is told: %v", c.caller, err)
		}
	}
}
