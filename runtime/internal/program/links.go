package program

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/auth"
	"github.com/mcpgen/mcpgen/runtime/internal/config"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/audit"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

// Links are the optional parts of the runtime. Each is set by an Enable function,
// so that a program holds the code of only those that its main names.
type Links struct {
	AuthModes    map[string]AuthMode
	Grants       Grants
	SharedLedger *ledger.Driver
	// Code adds the code toolset to a pipeline. Stop ends its child processes.
	Code      func(*pipeline.Pipeline, settings.Code) (stop func(), err error)
	Telemetry func(context.Context, Host) (Telemetry, error)
}

// LinksOf is not a method, because users see App's methods.
func LinksOf(app *App) *Links { return &app.links }

// Host is what the program offers to the parts that it runs.
type Host struct {
	Settings *config.Config
	Catalog  *catalog.Catalog
	// Ledger is nil if neither the tools nor the auth mode need one.
	Ledger *ledger.Ledger
	Log    *slog.Logger
	// Caller has the rights that the settings give. An auth mode starts from it.
	Caller call.Caller
}

// AuthMode sets up one value of server.auth.mode.
type AuthMode func(context.Context, Host) (Guard, error)

// Guard identifies HTTP callers.
type Guard struct {
	Authenticate auth.Authenticator
	// Routes, if set, is offered each request first, and reports whether it answered.
	Routes func(http.ResponseWriter, *http.Request) bool
	// TokenRejected, if set, is told when the API answers 401 to a caller's own token.
	TokenRejected func(context.Context, *call.Caller)
	// Approvers is where approvers sign in. It is nil in a mode that has named credentials for them.
	Approvers auth.Provider
}

// Telemetry is what watches a running server. Each part may be nil.
type Telemetry struct {
	Observer audit.Observer
	// Metrics answers /metrics.
	Metrics http.Handler
	Close   func(context.Context) error
}
