// Package infer proposes a safety policy for an operation from what its
// document says about it.
package infer

import (
	"cmp"
	"slices"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Proposal is what the evidence suggests.
type Proposal struct {
	// Effect is never read for a method that writes.
	Effect catalog.Effect
	// Risks is in the order of catalog.Risks.
	Risks []catalog.Risk
	// Lookup suggests that a POST only reads. A person decides.
	Lookup bool
	// KeyHeader is the header parameter that carries an idempotency key.
	KeyHeader string
	// Evidence gives a short reason for each finding.
	Evidence []string
}

// Propose judges one operation. It is safe for concurrent use.
func Propose(op Operation) Proposal {
	f := gather(op)
	p := Proposal{Effect: catalog.EffectRead}
	p.effect(f)
	if p.Effect == catalog.EffectRead {
		p.note(catalog.RiskCredential, f.handsOutSecret())
	}
	declared := p.declared(op.Extensions)

	lookup := f.lookup()
	switch {
	case p.Effect == catalog.EffectRead:
	case p.Effect == catalog.EffectWrite && lookup.found() && !declared:
		// A search of payments moves none, but a lookup can still return a secret.
		p.note(catalog.RiskCredential, cmp.Or(f.handsOutSecret(), f.promisesSecret()))
		p.Lookup = len(p.Risks) == 0
		if p.Lookup {
			p.explain(lookup.String())
		}
	default:
		p.writeRisks(f)
		if lookup.found() {
			p.note(catalog.RiskCredential, f.handsOutSecret())
		}
	}
	if name, c := keyHeader(op.Headers); c.found() {
		p.KeyHeader = name
		p.explain(c.String())
	}
	return p
}

func (p *Proposal) effect(f *facts) {
	p.explain("method " + f.method)
	if f.method == "DELETE" {
		p.Effect = catalog.EffectDestructive
		return
	}
	if f.safeMethod() {
		c := f.hiddenWrite()
		if !c.found() {
			return
		}
		p.explain(c.String())
	}
	p.Effect = catalog.EffectWrite
	if c := f.destruction(); c.found() {
		p.raise(catalog.EffectDestructive, c.String())
	}
}

func (p *Proposal) writeRisks(f *facts) {
	moves, sets := f.moneyRisk()
	p.note(catalog.RiskMoneyMovement, moves)
	p.note(catalog.RiskFinancial, sets)
	if !moves.found() && !sets.found() {
		p.note(catalog.RiskFinancial, cmp.Or(f.moneyInMoneyAPI(), f.inheritedMoney(), find(paid, f.description), find(movement|financial, f.deed), f.faintMoney()))
	}
	p.note(catalog.RiskCredential, cmp.Or(f.credentialRisk(moves, sets), f.inheritedCredential()))
	if f.method != "DELETE" && !f.destruction().found() {
		p.note(catalog.RiskPublication, f.publicationRisk())
	}
	if len(p.Risks) == 0 && !f.subject.has(inert|publication) && !f.subject.last().has(bystander) {
		p.presume(f)
	}
}

// presume gives a write that shows nothing the risk of most of its API, since no vocabulary has every product's words.
func (p *Proposal) presume(f *facts) {
	if f.money == Most {
		p.add(catalog.RiskFinancial, "API is mostly about money")
	}
	if f.access == Most {
		p.add(catalog.RiskCredential, "API is mostly about access")
	}
}

func (p *Proposal) raise(effect catalog.Effect, why string) {
	if effect.Exceeds(p.Effect) {
		p.Effect = effect
		p.explain(why)
	}
}

func (p *Proposal) note(risk catalog.Risk, c clue) {
	if c.found() {
		p.add(risk, c.String())
	}
}

func (p *Proposal) add(risk catalog.Risk, why string) {
	if slices.Contains(p.Risks, risk) {
		return
	}
	p.Risks = append(p.Risks, risk)
	slices.SortFunc(p.Risks, func(a, b catalog.Risk) int {
		return slices.Index(catalog.Risks, a) - slices.Index(catalog.Risks, b)
	})
	p.explain(why)
}

func (p *Proposal) explain(why string) {
	if !slices.Contains(p.Evidence, why) {
		p.Evidence = append(p.Evidence, why)
	}
}
