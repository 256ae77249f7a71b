// Package protocol words the safety protocol, once, for a server's instructions, its guide and its skill.
package protocol

import (
	"slices"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Rules is the safety protocol that a model must follow with these tools, a rule a line.
func Rules(c *catalog.Catalog) (rules []string) {
	some := func(test func(*catalog.Safety) bool) bool {
		return slices.ContainsFunc(c.Tools, func(t *catalog.Tool) bool { return test(&t.Safety) })
	}
	if c.IntentHeader != "" {
		rules = append(rules, "Give each operation the user's request, verbatim, as "+catalog.IntentArg+", and as "+catalog.IntentIDArg+
			" a UUID that you make once for each user message.")
	}
	if c.Account != nil {
		rules = append(rules, "Unless the connection is bound to one account, it may reach several. Before a write, make sure which one the user means.")
	}
	if some(func(s *catalog.Safety) bool { return s.Consequential }) {
		rules = append(rules,
			"A tool that needs approval runs in two calls. The first returns a preview and an "+catalog.TokenArg+", and does nothing: do not report it as done.",
			"If the preview has an approval_id, you cannot approve: give the user its approval_url. Otherwise show the user the preview, "+
				"and wait until they approve it. An earlier or general yes does not count.",
			"Then repeat the call with the same arguments, the token and an "+catalog.KeyArg+". After approval_pending, nothing was sent, and you may repeat it unchanged. "+
				"Where the client lets it, the server asks the user in a form, and one call is enough.")
	}
	if some((*catalog.Safety).MayRunUnattended) {
		rules = append(rules, "Some calls of such tools run at once, with no preview. Make only those that the user asked for, and never split an amount to avoid approval.")
	}
	if some((*catalog.Safety).Keyed) {
		rules = append(rules, "Choose one "+catalog.KeyArg+" for each action and reuse it on every retry. A new key is a second action.")
	}
	if some(func(s *catalog.Safety) bool { return s.Effect != catalog.EffectRead }) {
		rules = append(rules, "After outcome_unknown or a lost answer, say that the outcome is unknown and check with a read. Never simply send the call anew.")
	}
	return rules
}
