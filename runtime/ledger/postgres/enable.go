package postgres

import "github.com/mcpgen/mcpgen/runtime/internal/program"

// Enable lets a server keep its ledger at state.url.
func Enable(app *program.App) { program.LinksOf(app).SharedLedger = &Driver }
