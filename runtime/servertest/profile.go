package servertest

import (
	"slices"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

// proveProfile wants the profile that a rule states to be enough, and the one below it not to be.
func (t *trial) proveProfile() {
	a := t.usual
	a.profile = t.plan.Safety.LowestProfile
	if a.profile == "" {
		return
	}
	t.wantRun("with the profile "+string(a.profile), t.try(a))
	if i := slices.Index(catalog.Profiles, a.profile); i > 0 {
		a.profile = catalog.Profiles[i-1]
		t.wantRefusal("with the profile "+string(a.profile), t.try(a), fault.ToolNotFound)
	}
}
