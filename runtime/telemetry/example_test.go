package telemetry_test

import (
	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/runtime/cli"
	"github.com/mcpgen/mcpgen/runtime/telemetry"
)

func ExampleEnable() {
	cli.Main(payments.New(payments.Hooks{}), telemetry.Enable)
}
