package postgres

import "github.com/mcpgen/mcpgen/runtime/cli"

// Enable lets a server keep its ledger at state.url.
func Enable(app *cli.App) { app.SharedLedger = &Driver }
