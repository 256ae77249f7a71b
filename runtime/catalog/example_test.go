package catalog_test

import (
	"encoding/json"
	"fmt"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// A hand-written tool states its effect and risks. Its gates follow from them.
func ExampleSafety_Implied() {
	safety := catalog.Safety{Effect: catalog.EffectWrite, Risks: []catalog.Risk{catalog.RiskMoneyMovement}}.Implied()
	fmt.Println(safety.Consequential, safety.ImpliesPerson(), safety.Idempotency, safety.Profile())
	// Output: true true required admin
}

func ExampleTool_AppendListing() {
	tool := catalog.Tool{
		Name:   "is_paid",
		Safety: catalog.Safety{Effect: catalog.EffectRead},
		Args:   []catalog.Arg{{Name: "id", Required: true, Schema: `{"type":"string"}`}},
	}
	var listed struct{ InputSchema catalog.JSON }
	_ = json.Unmarshal(tool.AppendListing(nil), &listed)
	fmt.Println(listed.InputSchema)
	// Output: {"type":"object","properties":{"id":{"type":"string"}},"required":["id"],"additionalProperties":false}
}
