package infer

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// declared applies the operation's extensions. They come from the document,
// which nobody has reviewed, so they only ever raise. It reports whether they
// claim more than a plain read.
func (p *Proposal) declared(extensions map[string]string) bool {
	effect := catalog.Effect(strings.ToLower(strings.TrimSpace(extensions["x-mcp-effect"])))
	p.raise(effect, `x-mcp-effect is "`+string(effect)+`"`)
	consequential := extensions["x-openai-isConsequential"] == "true"
	if consequential {
		p.raise(catalog.EffectWrite, "x-openai-isConsequential is true")
	}
	risks := declaredRisks(extensions["x-mcp-risks"])
	for _, risk := range risks {
		p.add(risk, `x-mcp-risks has "`+string(risk)+`"`)
	}
	return effect.Exceeds(catalog.EffectRead) || consequential || len(risks) > 0
}

// declaredRisks reads a JSON array, or a lone name. It skips what it does not
// know, so that one bad member does not hide the others.
func declaredRisks(value string) []catalog.Risk {
	if value == "" {
		return nil
	}
	var members []any
	if json.Unmarshal([]byte(value), &members) != nil {
		members = []any{value}
	}
	var risks []catalog.Risk
	for _, member := range members {
		name, _ := member.(string)
		if risk := catalog.Risk(strings.ToLower(name)); slices.Contains(catalog.Risks, risk) {
			risks = append(risks, risk)
		}
	}
	return risks
}
