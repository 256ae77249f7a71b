package surface

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// linkApproval holds a rule's summary and tiers to its tools' arguments.
func (l linker) linkApproval(rule *config.Rule, tools []*Entry) {
	for _, e := range tools {
		for _, path := range rule.SummaryPaths() {
			if !strings.HasPrefix(path, config.ContextPrefix) {
				l.argument(e, path, rule.At("summary"))
			}
		}
	}
	for _, t := range rule.Tiers {
		l.linkTier(t, tools, rule.Optional)
	}
	if rule.DropsPerson() && strings.TrimSpace(rule.Reason) == "" && slices.ContainsFunc(tools, func(e *Entry) bool { return e.Safety.ImpliesPerson() }) {
		l.Warnings.Add(rule.At("person_only"), "person_only: false has no effect without a reason, so a person approves these calls; remove it, or add a reason to let the model confirm them")
	}
}

// linkTier wants each name in some tool, since the tools of one rule need not have the same arguments.
// An optional rule may list more under only, where a wrong name can only cost an approval.
func (l linker) linkTier(t config.Tier, tools []*Entry, optional bool) {
	var names []string
	for _, e := range tools {
		for _, arg := range e.Tool.Args {
			if arg.Fixed == "" {
				names = append(names, arg.Name)
			}
		}
	}
	problems := len(l.problems)
	for _, path := range t.With {
		if !slices.ContainsFunc(tools, func(e *Entry) bool { return e.takes(path) }) {
			l.problems.Add(t.At("with"), "no tool of this rule has an argument at %q%s", path, spell.Hint(path, slices.Values(names)))
		}
	}
	for _, name := range t.Only {
		if !optional && !slices.Contains(names, name) {
			l.problems.Add(t.At("only"), "no tool of this rule has the argument %q%s", name, cmp.Or(spell.Hint(name, slices.Values(names)), "; only takes whole arguments, and no paths within them"))
		}
	}
	if t.Only != nil && len(l.problems) == problems && !slices.ContainsFunc(tools, func(e *Entry) bool { return e.leftOutBy(t.Tier) == "" }) {
		l.problems.Add(t.At("only"), "this tier never fits, as a call of %s must also give %s; add that to only", tools[0].Name, tools[0].leftOutBy(t.Tier))
	}
}

// leftOutBy names an argument that a call needs in order to fit the tier, and that the tier's Only rules out.
func (e *Entry) leftOutBy(t catalog.Tier) string {
	ruledOut := func(path string) bool {
		name, _, _ := strings.Cut(path, ".")
		arg := e.Tool.Arg(name)
		return arg != nil && arg.In != catalog.InPath && name != e.Tool.Account && !slices.Contains(t.Only, name)
	}
	needed := required(e.Tool)
	if limit := e.Safety.Limit; limit != nil && (t.UpTo != "" || t.Currency != "") {
		needed = append(needed, limit.Currency)
		if t.UpTo != "" {
			needed = append(needed, limit.Amount)
		}
	}
	if !slices.ContainsFunc(t.With, func(path string) bool { return !ruledOut(path) }) {
		needed = append(needed, t.With...)
	}
	if i := slices.IndexFunc(needed, ruledOut); i >= 0 {
		return needed[i]
	}
	return ""
}
