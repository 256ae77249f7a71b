// Command payments-mcp is the server of the demo.
package main

import (
	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/runtime/cli"
)

//go:generate go run ../../../../cmd/mcpgen generate -c ../../mcpgen.yaml

func main() {
	cli.Main(payments.New(payments.Hooks{}))
}
