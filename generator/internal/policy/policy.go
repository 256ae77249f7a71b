// Package policy decides each operation's safety. It is closed by default: what
// no person has reviewed does not become a tool.
package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/infer"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Status says whether an operation is a tool.
type Status string

// The statuses.
const (
	Exposed  Status = "exposed"
	Pending  Status = "pending"
	Excluded Status = "excluded"
)

// Decision is the policy's verdict on one operation.
type Decision struct {
	Operation *api.Operation
	Status    Status
	// Safety is what inference proposes, unless the operation is exposed.
	Safety catalog.Safety
	// Reason says what decided, in words that do not change when the configuration is rearranged.
	Reason string
	// Rule is the rule that matched, if one did.
	Rule *config.Rule
	// NamedBy has the entries of the rule's operations that mean this one.
	NamedBy []config.Text
	// Outgrown is what a pending operation's rule gives it, and LastSafety what it had when it was last a tool. Each may be nil.
	Outgrown, LastSafety *catalog.Safety
	// RiskyArguments are the new ones that keep a former tool pending, and ReviewedArguments those that it had.
	RiskyArguments, ReviewedArguments []string
	Proposal                          infer.Proposal
	// Overruled is set if the operation is exposed with less than inference sees in it, on a person's word.
	Overruled bool
	// Broken is set for an operation that cannot be read and that no exclusion acknowledges.
	Broken bool
	// Ambiguous is set if another document has the same route.
	Ambiguous bool
}

// Explain is Reason with the rule's line, and the evidence for any risk.
func (d *Decision) Explain() string {
	if d.Rule == nil || d.Status != Exposed {
		return d.Reason
	}
	text := fmt.Sprintf("%s (line %d)", d.Reason, d.Rule.Pos().Line)
	if d.Overruled {
		text += "; from " + strings.Join(d.Proposal.Evidence, ", ")
	} else if len(d.Proposal.Risks) > 0 {
		text += "; " + d.inferred()
	}
	return text
}

// Break excludes an operation for its problems.
func (d *Decision) Break(problems problem.List) {
	d.Operation.Problems = problems.Sorted()
	d.Overruled = false
	d.Status, d.Broken, d.Reason = Excluded, true, "broken: "+d.Operation.Problems[0].Message
}

// Decide applies the configuration to the matcher's operations, in their order.
func Decide(c *config.Config, m *Matcher, history History) ([]*Decision, error) {
	included, excluded := map[*api.Operation]bool{}, map[*api.Operation]string{}
	for _, s := range c.Include {
		for _, op := range m.Select(s) {
			included[op] = true
		}
	}
	for _, e := range c.Exclude {
		for _, op := range m.Select(e.Selection) {
			excluded[op] = cmp.Or(excluded[op], strings.TrimSuffix(e.Reason+" ("+e.Owner+")", " ()"))
		}
	}
	rules, selected := firstRules(c, m)
	replayed := map[*api.Operation]bool{}
	for _, s := range c.Replays {
		for _, op := range m.Select(s) {
			replayed[op] = true
		}
	}

	var problems problem.List
	evidence := infer.Describe(m.operations)
	decisions := make([]*Decision, len(m.operations))
	for i, op := range m.operations {
		d := &Decision{Operation: op, Rule: rules[op], Proposal: infer.Propose(evidence[i]), Status: Excluded}
		decisions[i], d.Safety = d, proposed(d.Proposal)
		d.Ambiguous = slices.ContainsFunc(m.named[op.Key()], func(other *api.Operation) bool { return other.Document != op.Document })
		switch reason, isExcluded := excluded[op]; {
		case isExcluded:
			d.Reason = reason
		case c.Include != nil && !included[op]:
			d.Reason = "not included"
		case strings.EqualFold(op.Extensions["x-mcp-exclude"], "true"):
			d.Reason = "x-mcp-exclude"
		case op.Problems != nil:
			d.Break(op.Problems)
		default:
			problems.Absorb(op.Pos, d.decide())
			if d.Overruled {
				d.holdNewRisk(evidence[i], history(op))
			}
			d.Safety.Replays = d.Safety.Replays || replayed[op] && d.Safety.Keyed()
		}
	}
	m.noteNames(c.Policy, decisions)
	m.Stale = append(m.Stale, checkShadows(c.Policy, selected, decisions)...)
	return decisions, problems.Err()
}

func firstRules(c *config.Config, m *Matcher) (map[*api.Operation]*config.Rule, reach) {
	first, selected := map[*api.Operation]*config.Rule{}, reach{}
	for i := range c.Policy {
		rule := &c.Policy[i]
		selected[rule] = m.Select(rule.Selection)
		m.checkNames(rule, selected[rule])
		for _, op := range selected[rule] {
			first[op] = cmp.Or(first[op], rule)
		}
	}
	return first, selected
}

func (m *Matcher) noteNames(rules []config.Rule, decisions []*Decision) {
	byOperation := make(map[*api.Operation]*Decision, len(decisions))
	for _, d := range decisions {
		byOperation[d.Operation] = d
	}
	for i := range rules {
		for _, entry := range rules[i].Operations {
			for _, op := range m.lookUp(entry.Value) {
				if d := byOperation[op]; d.Rule == &rules[i] {
					d.NamedBy = append(d.NamedBy, entry)
				}
			}
		}
	}
}

func (d *Decision) decide() error {
	op, rule, named := d.Operation, d.Rule, d.named()
	// stated is set once a person has said what this very operation is. To name it is not enough.
	stated := named && (rule.Effect != "" || rule.Risks != nil || explained(rule))
	switch {
	case !named && op.Document.Source.Owned && op.Extensions["x-mcp-effect"] != "":
		own, err := ruleOf(op)
		if err != nil {
			return err
		}
		rule, stated, d.Reason = own, true, "x-mcp-effect in the document"
		if d.Rule != nil {
			rule = raised(*d.Rule, own, op)
			d.Reason += ", and " + describe(d.Rule)
		}
	case rule != nil:
		d.Reason = describe(rule)
	case byMethod(op.Method) == catalog.EffectRead:
		rule, d.Reason = new(config.Rule), "a read that needs no rule"
	default:
		d.Status, d.Reason = Pending, "no rule matches; "+d.inferred()
		return nil
	}
	safety, err := apply(rule, op, d.Proposal)
	switch {
	case !exceeds(d.Proposal, &safety):
	case stated, named && safety.Consequential:
		d.Overruled = true
		d.Reason = strings.TrimSuffix(d.Reason, ".") + "; overrules the inferred " + summary(d.Proposal.Effect, d.Proposal.Risks)
	default:
		d.postpone(safety, "it looks riskier than "+summary(safety.Effect, safety.Risks))
		return err
	}
	d.Status, d.Safety = Exposed, safety
	return err
}

// postpone makes the operation pending, because it has outgrown the safety that it was given.
func (d *Decision) postpone(given catalog.Safety, why string) {
	d.Status, d.Overruled, d.Reason = Pending, false, why+"; "+d.inferred()
	d.Safety, d.Outgrown = proposed(d.Proposal), &given
}

func (d *Decision) named() bool { return d.Rule != nil && d.Rule.Operations != nil }

// WayOut says how a pending operation can become a tool.
func (d *Decision) WayOut() string {
	if d.RiskyArguments != nil {
		return fmt.Sprintf("run mcpgen review to gate it or, if that is harmless, add accept_arguments: [%s] to its rule", strings.Join(d.RiskyArguments, ", "))
	}
	if d.named() {
		return fmt.Sprintf("state its effect and risks in the rule on line %d", d.Rule.Pos().Line)
	}
	return "run mcpgen review, or name it in a rule"
}

func (d *Decision) inferred() string {
	return "inferred " + summary(d.Proposal.Effect, d.Proposal.Risks) + " from " + strings.Join(d.Proposal.Evidence, ", ")
}

// Finding is what inference sees in an operation.
type Finding struct {
	Effect catalog.Effect `json:"effect"`
	Risks  []catalog.Risk `json:"risks,omitempty"`
}

// String is empty for the zero Finding.
func (f Finding) String() string { return summary(f.Effect, f.Risks) }

func summary(effect catalog.Effect, risks []catalog.Risk) string {
	text := string(effect)
	for _, risk := range risks {
		text += "+" + string(risk)
	}
	return text
}

func describe(rule *config.Rule) string {
	text := "a rule that names it"
	if rule.Operations == nil {
		var conditions []string
		for _, entries := range [][]config.Text{rule.Methods, rule.Paths, rule.Tags, rule.Extensions, rule.Sources} {
			if len(entries) > 2 {
				conditions = append(conditions, entries[0].Value+" and others")
			} else {
				for _, entry := range entries {
					conditions = append(conditions, entry.Value)
				}
			}
		}
		text = "the rule for " + strings.Join(conditions, ", ")
	}
	return strings.TrimSuffix(text+": "+rule.Reason, ": ")
}

func byMethod(method string) catalog.Effect {
	switch method {
	case "GET", "HEAD", "OPTIONS", "TRACE", "QUERY":
		return catalog.EffectRead
	case "DELETE":
		return catalog.EffectDestructive
	}
	return catalog.EffectWrite
}
