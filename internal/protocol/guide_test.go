package protocol_test

import (
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/internal/protocol"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func TestTheGuideHasOnlyTheRulesThatTheToolsNeed(t *testing.T) {
	guideOf := func(s catalog.Safety) *catalog.Guide {
		return protocol.Guide(&catalog.Catalog{Name: "shop", Tools: []*catalog.Tool{{Safety: s}}})
	}
	if g := guideOf(catalog.Safety{Effect: catalog.EffectRead}); g != nil {
		t.Errorf("a server of reads has %s", g.Text)
	}
	for _, gated := range []bool{false, true} {
		text := guideOf(catalog.Safety{Effect: catalog.EffectWrite, Consequential: gated}).Text
		if !strings.Contains(text, "\n- After outcome_unknown") || strings.Contains(text, catalog.TokenArg) != gated {
			t.Errorf("gated %v: %s", gated, text)
		}
	}
}
