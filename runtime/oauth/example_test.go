package oauth_test

import (
	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/runtime/cli"
	"github.com/mcpgen/mcpgen/runtime/oauth"
)

func ExampleEnable() {
	cli.Main(payments.New(payments.Hooks{}), oauth.Enable)
}
