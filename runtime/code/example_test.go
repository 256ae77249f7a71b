package code_test

import (
	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/runtime/cli"
	"github.com/mcpgen/mcpgen/runtime/code"
)

func ExampleEnable() {
	cli.Main(payments.New(payments.Hooks{}), code.Enable)
}
