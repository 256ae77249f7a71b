// Command whatshot-mcp serves WhatsHot's trend data. It adds to the generated
// package what a contract cannot say: the analyses, the choice of tools, and the wording of errors.
package main

import (
	"github.com/mcpgen/mcpgen/cmd/whatshot-mcp/internal/analysis"
	"github.com/mcpgen/mcpgen/generated/whatshot"
	"github.com/mcpgen/mcpgen/runtime/cli"
)

//go:generate go run ../mcpgen generate -c ../../specs/whatshot/mcpgen.yaml

func main() {
	analyses, limits := new(analysis.Analyses), newLimits()
	server := whatshot.New(analyses, limits.hooks())
	server.FormatError = formatError
	cli.Main(server, func(app *cli.App) {
		app.Tables, app.Check = limits.tables(), limits.check
		app.Start = startup{server, analyses, limits}.run
	})
}
