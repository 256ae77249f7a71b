package control_test

import (
	"reflect"
	"testing"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/control"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
)

func TestStripTakesOnlyTheControlsThatTheToolHas(t *testing.T) {
	read, gated := &catalog.Tool{Narrowable: true}, &catalog.Tool{Safety: catalog.Safety{Consequential: true}}
	wantsKey := &catalog.Tool{Safety: gated.Safety, Args: []catalog.Arg{{Name: catalog.KeyArg}}}
	for _, c := range []struct {
		tool        *catalog.Tool
		given, left string
		want        control.Controls
	}{
		{read, `{"mcp_skip":2.0,"mcp_fields":"[\"a\"]","idempotency_key":"k"}`, `{"idempotency_key":"k"}`, control.Controls{Skip: 2, Fields: []string{"a"}}},
		{gated, `{"mcp_confirmation_token":"t","idempotency_key":"k","a":1}`, `{"a":1}`, control.Controls{Token: "t", Key: "k"}},
		{gated, `{"mcp_confirmation_token":null,"idempotency_key":" "}`, `{}`, control.Controls{}},
		{wantsKey, `{"idempotency_key":"k"}`, `{"idempotency_key":"k"}`, control.Controls{Key: "k"}},
		{read, `{"mcp_skip":-1}`, "", control.Controls{}},
		{read, `{"mcp_fields":[1]}`, "", control.Controls{}},
		{gated, `{"idempotency_key":1}`, "", control.Controls{}},
		{&catalog.Tool{Intent: true}, `{"intent":"x","intent_id":"1"}`, "", control.Controls{}},
	} {
		given, _ := toolset.DecodeArguments([]byte(c.given))
		got, err := control.Strip(c.tool, given)
		if left := string(value.Append(nil, given)); (err != nil) != (c.left == "") || err == nil && (left != c.left || !reflect.DeepEqual(got, c.want)) {
			t.Errorf("%s gave %+v, %v, and left %s", c.given, got, err, left)
		}
	}
}
