package policy

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/tiers"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// reach holds the operations that each rule selects, whether or not it comes first.
type reach map[*config.Rule][]*api.Operation

// checkShadows reports what a rule says in vain, because an earlier rule decides.
func checkShadows(rules []config.Rule, selected reach, decisions []*Decision) (problems problem.List) {
	decided := map[*api.Operation]*Decision{}
	for _, d := range decisions {
		if d.Status != Excluded {
			decided[d.Operation] = d
		}
	}
	for i := range rules {
		rule := &rules[i]
		var taken []*Decision
		applies := false
		for _, op := range selected[rule] {
			if d := decided[op]; d != nil && d.Rule == rule {
				applies = true
			} else if d != nil {
				taken = append(taken, d)
			}
		}
		if rule.Operations != nil {
			problems = append(problems, shadowedNames(rule, taken)...)
		} else {
			problems = append(problems, selected.shadowedBroadRule(rule, taken, applies)...)
		}
	}
	return problems
}

func shadowedNames(rule *config.Rule, taken []*Decision) (problems problem.List) {
	for _, d := range taken {
		wayOut := "move this rule above that one"
		if d.named() {
			wayOut = "name it in only one of the two"
		}
		problems.Add(rule.Pos(), "this rule names %s and never applies to it, because the rule at %s comes first; %s", d.Operation.Key(), d.Rule.Pos(), wayOut)
	}
	return problems
}

func (selected reach) shadowedBroadRule(rule *config.Rule, taken []*Decision, applies bool) (problems problem.List) {
	reported := map[*config.Rule]bool{}
	for _, d := range taken {
		if lost := lostGates(rule, d); lost != "" && !reported[d.Rule] && !selected.isException(d, rule) {
			reported[d.Rule] = true
			problems.Add(rule.Pos(), "%s escapes this rule's %s, because the rule at %s comes first; move this rule above that one, "+
				"copy the setting there, or name the operation in a rule with a reason", d.Operation.Key(), lost, d.Rule.Pos())
		}
	}
	if applies || rule.Optional || problems != nil {
		return problems
	}
	// A rule under others that name its operations may be a net for those to come, if the present ones lose nothing.
	for _, d := range taken {
		if !d.named() || !explained(d.Rule) && asksMore(rule, &d.Safety) {
			problems.Add(rule.Pos(), "this rule never applies, because earlier ones decide all that it matches, as the rule at %s does for %s; "+
				"move this rule up, remove it, or keep it for later operations with optional: true", d.Rule.Pos(), d.Operation.Key())
			break
		}
	}
	return problems
}

// lostGates names the gates of a later rule, where the rule that decides has none.
func lostGates(later *config.Rule, d *Decision) string {
	var lost []string
	if later.Limit.Given() && !d.Rule.Limit.Given() {
		lost = append(lost, "limit")
	}
	if later.WantsPerson() && !d.Rule.WantsPerson() {
		lost = append(lost, "person_only")
	}
	if d.Rule.Tiers == nil && tiersAskMore(later, &d.Safety) {
		lost = append(lost, "tiers")
	}
	if d.Rule.Profile == "" && !d.Safety.Profile().Includes(later.Profile) {
		lost = append(lost, "profile")
	}
	return strings.Join(lost, " and ")
}

// tiersAskMore reports whether the rule's tiers would ask more of some call than the safety does.
func tiersAskMore(rule *config.Rule, s *catalog.Safety) bool {
	tiered := *s
	tiered.Tiers, tiered.Consequential = tiersOf(rule), true
	return rule.Tiers != nil && tiers.Weakens(&tiered, s)
}

// isException reports whether someone could have meant to keep the operation from a later rule:
// it only reads, or a narrower rule either says why or finds none of the later rule's danger in it.
func (selected reach) isException(d *Decision, later *config.Rule) bool {
	if d.Status == Exposed && d.Safety.ReadOnly() {
		return true
	}
	outside := func(op *api.Operation) bool { return !slices.Contains(selected[later], op) }
	narrower := d.named() || len(selected[d.Rule]) < len(selected[later]) && !slices.ContainsFunc(selected[d.Rule], outside)
	asDangerous := d.Safety.Has(catalog.RiskMoneyMovement) || d.Safety.Has(later.Risks...)
	return narrower && (explained(d.Rule) || !asDangerous)
}

func explained(rule *config.Rule) bool { return strings.TrimSpace(rule.Reason) != "" }

// asksMore reports whether the rule would guard an operation in a way that its safety does not.
func asksMore(rule *config.Rule, s *catalog.Safety) bool {
	return rule.Effect.Exceeds(s.Effect) ||
		slices.ContainsFunc(rule.Risks, func(risk catalog.Risk) bool { return !s.Has(risk) }) ||
		isStricter(rule.Idempotency, s.Idempotency) ||
		rule.Consequential != nil && *rule.Consequential && !s.Consequential ||
		tiersAskMore(rule, s) || !s.Profile().Includes(rule.Profile) || rule.Summary != "" && s.Summary == "" ||
		rule.WantsPerson() && !s.PersonOnly || rule.Limit.Given() && s.Limit == nil || rule.Preview.Given() && s.Lookup == nil
}

// checkNames reports the operations that a rule names and that its own other conditions rule out.
func (m *Matcher) checkNames(rule *config.Rule, selected []*api.Operation) {
	if rule.Optional || len(selected) == 0 {
		return
	}
	for _, entry := range rule.Operations {
		found := m.lookUp(entry.Value)
		if found != nil && !slices.ContainsFunc(found, func(op *api.Operation) bool { return slices.Contains(selected, op) }) {
			m.Stale.Add(entry.Pos, "the rule at %s never applies to %s, which does not meet the rule's other conditions; give it a rule of its own", rule.Pos(), found[0].Key())
		}
	}
}
