package surface

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Rules is the safety protocol that a model must follow with these tools, a rule a line.
func Rules(c *catalog.Catalog) (rules []string) {
	some := func(test func(*catalog.Safety) bool) bool {
		return slices.ContainsFunc(c.Tools, func(t *catalog.Tool) bool { return test(&t.Safety) })
	}
	if some(func(s *catalog.Safety) bool { return s.Consequential }) {
		rules = append(rules,
			"A tool that needs approval runs in two calls. The first returns a preview and an "+catalog.TokenArg+", and does nothing: do not report it as done.",
			"Show the user that preview. Only if they approve it, repeat the call with the same arguments, the token and an "+catalog.KeyArg+
				". An earlier or general yes does not count.")
	}
	if some((*catalog.Safety).Keyed) {
		rules = append(rules, "Choose one "+catalog.KeyArg+" for each action and reuse it on every retry. A new key is a second action.")
	}
	if some(func(s *catalog.Safety) bool { return s.Effect != catalog.EffectRead }) {
		rules = append(rules, "After outcome_unknown or a lost answer, say that the outcome is unknown and check with a read. Never simply send the call anew.")
	}
	return rules
}

func protocol(c *catalog.Catalog) string { return strings.Join(Rules(c), "\n") }
