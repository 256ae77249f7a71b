package postgres_test

import (
	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/runtime/cli"
	"github.com/mcpgen/mcpgen/runtime/ledger/postgres"
)

func ExampleEnable() {
	cli.Main(payments.New(payments.Hooks{}), postgres.Enable)
}
