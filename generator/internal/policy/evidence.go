package policy

import (
	"slices"

	"github.com/mcpgen/mcpgen/generator/internal/infer"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// exceeds reports whether inference sees more than the safety provides for.
func exceeds(p infer.Proposal, s *catalog.Safety) bool {
	return p.Effect.Exceeds(s.Effect) || slices.ContainsFunc(p.Risks, func(risk catalog.Risk) bool {
		return !s.Has(risk) && (risk != catalog.RiskFinancial || !s.Has(catalog.RiskMoneyMovement))
	})
}

// proposed is the safety that init would write: everything but a plain read is consequential.
func proposed(p infer.Proposal) catalog.Safety {
	return catalog.Safety{
		Effect: p.Effect, Risks: p.Risks, Idempotency: catalog.IdempotencyNone, Consequential: p.Effect != catalog.EffectRead,
	}.Implied()
}
