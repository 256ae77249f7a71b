package scaffold

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/policy"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
	"github.com/mcpgen/mcpgen/generator/internal/templates"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

const (
	commentColumn = 56
	maxEvidence   = 70
)

type rule struct {
	*policy.Proposal
	Heading string
	Lines   []string
}

// proposedRules words a rule for each group of pending operations, as list items indented by indent.
func proposedRules(s *surface.Surface, indent string) (text string, operations int, err error) {
	var decisions []*policy.Decision
	for _, e := range s.Entries {
		decisions = append(decisions, e.Decision)
	}
	var rules []rule
	for _, p := range policy.Propose(decisions) {
		r := rule{Proposal: p, Heading: heading(p)}
		for _, d := range p.Operations {
			r.Lines = append(r.Lines, line(d))
		}
		// One document may be a source twice.
		r.Lines = slices.Compact(r.Lines)
		rules, operations = append(rules, r), operations+len(p.Operations)
	}
	rendered, err := templates.Render("rules.yaml", rules)
	var indented strings.Builder
	for line := range strings.Lines(string(rendered)) {
		if line != "\n" {
			indented.WriteString(indent)
		}
		indented.WriteString(line)
	}
	return strings.TrimPrefix(indented.String(), "\n"), operations, err
}

func line(d *policy.Decision) string {
	// What the method alone shows needs no comment.
	evidence := slices.DeleteFunc(slices.Clone(d.Proposal.Evidence), func(e string) bool { return strings.HasPrefix(e, "method ") })
	entry := templates.YAML(d.Operation.Key())
	if len(evidence) == 0 {
		return entry
	}
	return fmt.Sprintf("%-*s # %s", commentColumn, entry, spell.Visible(spell.Clip(strings.Join(strings.Fields(strings.Join(evidence, "; ")), " "), maxEvidence)))
}

var headings = map[catalog.Risk]string{
	catalog.RiskMoneyMovement: "move money", catalog.RiskFinancial: "change money settings",
	catalog.RiskCredential: "handle credentials", catalog.RiskPublication: "reach other people",
}

func heading(p *policy.Proposal) string {
	var does []string
	if p.Safety.Effect == catalog.EffectDestructive {
		does = append(does, "destroy something")
	}
	for _, risk := range p.Safety.Risks {
		does = append(does, headings[risk])
	}
	switch {
	case p.Lookup:
		return `These look like lookups. If they only read, say "effect: read" and drop "consequential".`
	case does == nil:
		return "Other writes."
	}
	return "These " + strings.Join(does, " and ") + "."
}
