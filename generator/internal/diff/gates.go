package diff

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// guards reports whether a tool was reviewed with money, a credential or a limit at stake.
func (s *Surface) guards(t *tool) bool {
	safety, inferred := &t.Plan.Safety, catalog.Safety{Risks: s.overruled[t.Plan.Name].Risks}
	return isPrivileged(safety) || isPrivileged(&inferred) || safety.Limit != nil || safety.PersonOnly || safety.Tiers != nil
}

// isPrivileged holds for money and credentials, even where a rule opens the tool to a wider profile.
func isPrivileged(s *catalog.Safety) bool {
	byRisks := catalog.Safety{Risks: s.Risks}
	return s.Profile() == catalog.ProfileAdmin || byRisks.Profile() == catalog.ProfileAdmin
}

// addInput adds an edit that lets callers send something new. On a guarded tool
// that may be a second amount or another payee, which no limit or preview knows of.
func (c *comparison) addInput(edit Edit, tools ...string) {
	for _, tool := range tools {
		if c.guarded[tool] {
			c.add(Edit{Class: Safety, Schema: edit.Schema, Path: edit.Path, What: edit.What + ", on a guarded tool"}, tool)
		}
		if !c.guarded[tool] || edit.Class == Breaking {
			c.add(edit, tool)
		}
	}
}

// isLostGate reports whether a change of class Safety at a path in a tool's plan weakens a protection.
func isLostGate(path string, was, is *catalog.Safety) bool {
	switch path {
	case "safety.effect":
		return was.Effect.Exceeds(is.Effect)
	case "safety.risks":
		return len(without(was.Risks, is.Risks)) > 0
	}
	return isUnder(path, "safety.consequential", "safety.person_only", "safety.limit", "safety.lookup", "safety.idempotency", "safety.waiver",
		"safety.model_may_confirm", "account", "account_paths", "owners", "owner_lookups", "principals")
}

func isUnder(path string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return path == root || strings.HasPrefix(path, root+".") })
}
