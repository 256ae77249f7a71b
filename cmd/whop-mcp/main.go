// Command whop-mcp serves Whop's API. All that it does comes from specs/whop/mcpgen.yaml.
package main

import (
	"github.com/mcpgen/mcpgen/generated/whop"
	"github.com/mcpgen/mcpgen/runtime/cli"
	"github.com/mcpgen/mcpgen/runtime/code"
	"github.com/mcpgen/mcpgen/runtime/jwt"
	"github.com/mcpgen/mcpgen/runtime/ledger/postgres"
	"github.com/mcpgen/mcpgen/runtime/oauth"
	"github.com/mcpgen/mcpgen/runtime/telemetry"
)

//go:generate go run ../mcpgen generate -c ../../specs/whop/mcpgen.yaml

func main() {
	cli.Main(whop.New(whop.Hooks{}), oauth.Enable, jwt.Enable, postgres.Enable, telemetry.Enable, code.Enable)
}
