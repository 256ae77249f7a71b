package scaffold

import (
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/policy"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
	"github.com/mcpgen/mcpgen/generator/internal/templates"
	"github.com/mcpgen/mcpgen/runtime/catalog"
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
		r := rule{Proposal: p, Heading: heading(p), Lines: operationLines(p.Operations)}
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
		return lookupsHeading + " If they only read, run mcpgen review --accept-lookups."
	case does == nil:
		return "Other writes."
	}
	return "These " + strings.Join(does, " and ") + "."
}
