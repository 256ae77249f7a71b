package postgres

import (
	"github.com/mcpgen/mcpgen/runtime/internal/ledger/postgres"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
)

// Enable lets a server keep its ledger at state.url.
// Pass it to cli.Main.
func Enable(app *program.App) { program.LinksOf(app).SharedLedger = &postgres.Driver }
