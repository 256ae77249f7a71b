package policy

import (
	"cmp"
	"slices"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/infer"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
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

func evidence(op *api.Operation) infer.Operation {
	e := infer.Operation{
		Method: cmp.Or(op.Method, "POST"), Path: op.Path, ID: op.ID, Summary: op.Summary, Description: op.Description,
		Tags: op.Tags, Scopes: slices.Concat(op.Scopes...), Extensions: op.Extensions,
	}
	for _, p := range op.Params {
		if p.Wire.In == catalog.InHeader {
			e.Headers = append(e.Headers, p.Wire.Name)
		} else {
			e.Fields = append(e.Fields, p.Wire.Name)
		}
	}
	if len(op.Bodies) > 0 {
		e.Fields = append(e.Fields, fieldNames(op.Bodies[0].Schema, 2)...)
	}
	e.ResultFields = fieldNames(op.Reply.Result(), 1)
	return e
}

func fieldNames(s *schema.Schema, levels int) (names []string) {
	if s == nil || levels == 0 {
		return nil
	}
	for _, p := range cmp.Or(s.Record(), new(schema.Schema)).Properties {
		names = append(names, p.Name)
		for _, inner := range fieldNames(p.Schema, levels-1) {
			names = append(names, p.Name+"."+inner)
		}
	}
	return names
}
