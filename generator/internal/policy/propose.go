package policy

import (
	"slices"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Proposal is a rule for a person to review.
type Proposal struct {
	Safety catalog.Safety
	// Lookup marks writes that probably only read.
	Lookup bool
	// Source is the operations' document, where their routes alone would mean another's too.
	Source     string
	Operations []*Decision
}

// Propose groups the pending operations by what inference makes of them, gravest first.
func Propose(decisions []*Decision) (proposals []*Proposal) {
	for _, d := range decisions {
		if d.Status != Pending {
			continue
		}
		lookup := d.Proposal.Lookup && d.Safety.Risks == nil
		var source string
		if d.Ambiguous {
			source = SourceOf(d.Operation)
		}
		i := slices.IndexFunc(proposals, func(p *Proposal) bool {
			return p.Lookup == lookup && p.Source == source && p.Safety.Effect == d.Safety.Effect && slices.Equal(p.Safety.Risks, d.Safety.Risks)
		})
		if i < 0 {
			i, proposals = len(proposals), append(proposals, &Proposal{Safety: d.Safety, Lookup: lookup, Source: source})
		}
		proposals[i].Operations = append(proposals[i].Operations, d)
	}
	slices.SortStableFunc(proposals, func(a, b *Proposal) int { return b.gravity() - a.gravity() })
	for _, p := range proposals {
		slices.SortStableFunc(p.Operations, func(a, b *Decision) int { return api.Compare(a.Operation, b.Operation) })
	}
	return proposals
}

func (p *Proposal) gravity() (score int) {
	for _, risk := range catalog.Risks {
		if score *= 2; p.Safety.Has(risk) {
			score++
		}
	}
	score = score*8 + 2*slices.Index(catalog.Effects, p.Safety.Effect)
	if p.Lookup {
		score--
	}
	return score
}
