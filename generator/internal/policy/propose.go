package policy

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/tiers"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Proposal is a rule for a person to review.
type Proposal struct {
	Terms
	Operations []*Decision
}

// Terms are what the operations of one Proposal share.
type Terms struct {
	Safety catalog.Safety
	// KeyField, IgnoredAmounts and Units are the settings of a rule that its Safety does not show.
	KeyField       string
	IgnoredAmounts []string
	Units          catalog.Units
	// Lookup marks writes that probably only read.
	Lookup bool
	// Source is the operations' document, where their routes alone would mean another's too.
	Source string
}

// Propose groups the pending operations by the rule that they need, gravest first.
func Propose(decisions []*Decision) (proposals []*Proposal) {
	for _, d := range decisions {
		if d.Status != Pending {
			continue
		}
		terms := d.terms()
		i := slices.IndexFunc(proposals, func(p *Proposal) bool { return reflect.DeepEqual(p.Terms, terms) })
		if i < 0 {
			i, proposals = len(proposals), append(proposals, &Proposal{Terms: terms})
		}
		proposals[i].Operations = append(proposals[i].Operations, d)
	}
	slices.SortStableFunc(proposals, func(a, b *Proposal) int { return b.gravity() - a.gravity() })
	for _, p := range proposals {
		slices.SortStableFunc(p.Operations, func(a, b *Decision) int { return api.Compare(a.Operation, b.Operation) })
	}
	return proposals
}

func (d *Decision) terms() Terms {
	t := Terms{Safety: d.proposedSafety()}
	t.Lookup = d.Proposal.Lookup && t.Safety.Risks == nil && t.Safety.Limit == nil && !t.Safety.PersonOnly && t.Safety.Tiers == nil
	if d.Ambiguous {
		t.Source = SourceOf(d.Operation)
	}
	if d.Rule != nil {
		t.KeyField, t.IgnoredAmounts, t.Units = d.Rule.KeyField, config.Values(d.Rule.Limit.Ignore), d.Rule.Units
	}
	return t
}

// proposedSafety is what inference sees, and never weaker than what the operation had.
func (d *Decision) proposedSafety() catalog.Safety {
	s := d.Safety
	s.Consequential = true
	for _, had := range []*catalog.Safety{d.Outgrown, d.LastSafety} {
		if had == nil {
			continue
		}
		if had.Effect.Exceeds(s.Effect) {
			s.Effect = had.Effect
		}
		if isStricter(had.Idempotency, s.Idempotency) {
			s.Idempotency = had.Idempotency
		}
		if had.KeyHeader != d.Proposal.KeyHeader {
			s.KeyHeader = cmp.Or(s.KeyHeader, had.KeyHeader)
		}
		if s.SameAction == nil {
			s.SameAction = had.SameAction
		}
		s.Risks, s.PersonOnly = inOrder(slices.Concat(s.Risks, had.Risks)), s.PersonOnly || had.PersonOnly
		s.Limit, s.Lookup = cmp.Or(s.Limit, had.Limit), cmp.Or(s.Lookup, had.Lookup)
		// Nobody has yet allowed the new risk to go unattended, or to a wider profile.
		if s.Tiers == nil {
			s.Tiers = tiers.Attended(had.Tiers)
		}
		if had.LowestProfile == catalog.ProfileAdmin {
			s.LowestProfile = had.LowestProfile
		}
		if reflect.DeepEqual(cmp.Or(had.Lookup, s.Lookup), s.Lookup) {
			s.Summary = cmp.Or(s.Summary, had.Summary)
		}
	}
	// These two loosen, so they are kept only where a person said them of this very operation.
	if d.named() {
		s.Reveal, s.Replays, s.ReplayMinutes = d.Rule.Reveal, d.Rule.Replays, d.Rule.ReplayMinutes
	} else if d.LastSafety == nil && d.Outgrown == nil && s.Has(catalog.RiskCredential) { // nobody has yet said to hide it
		s.Reveal = newSecrets(d.Operation)
	}
	return s.Implied()
}

func isStricter(a, b catalog.Idempotency) bool {
	return slices.Index(catalog.Idempotencies, a) > slices.Index(catalog.Idempotencies, b)
}

func (p *Proposal) gravity() (score int) {
	for _, risk := range catalog.Risks {
		score *= 2
		if p.Safety.Has(risk) {
			score++
		}
	}
	score = score*8 + 2*slices.Index(catalog.Effects, p.Safety.Effect)
	if p.Lookup {
		score--
	}
	return score
}
