package policy

import (
	"regexp"
	"slices"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/naming"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

var (
	keyName      = regexp.MustCompile(`(?i)^(x[_-]?)?idempoten(cy|ce|t)[_-]?(key|token|id)?$`)
	mentionsKeys = regexp.MustCompile(`(?i)by_idempoten`)
)

// KeyField finds the body field or query parameter in which a write takes its idempotency key. The rule may be nil.
func KeyField(rule *config.Rule, op *api.Operation, effect catalog.Effect) (field api.Input, found bool) {
	carries := func(in api.Input) bool { return keyName.MatchString(in.Name) && in.Schema.MayBe("string") }
	switch {
	case effect == catalog.EffectRead, op.Method == "", rule != nil && rule.KeyField == config.NoKeyField:
		return field, false
	case rule != nil && rule.KeyField != "":
		carries = func(in api.Input) bool { return in.Name == rule.KeyField }
	case mentionsKeys.MatchString(naming.Snake(op.ID + " " + op.Path)):
		// In "cancel by idempotency key", the field names an earlier call.
		return field, false
	}
	inputs := op.Inputs()
	i := slices.IndexFunc(inputs, carries)
	if i < 0 {
		return field, false
	}
	return inputs[i], true
}
