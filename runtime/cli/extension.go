package cli

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/mcpgen/mcpgen/runtime/builtin"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/auth"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/audit"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

// App is a server as a program. All but Server is optional.
type App struct {
	Server *call.Server

	// Tables adds settings: for each TOML table, a pointer to a struct with toml tags.
	Tables map[string]any
	// Check adds rules for the settings. Settings.Refuse words its errors.
	Check func(*settings.Settings) error
	// Start runs before the server listens, and for "backend check". It may call
	// the backend, and change the Server. BackendFailure gives its error an exit code.
	Start func(ctx context.Context, client call.Client) (Started, error)
	// Feedback takes the place of the sink that the settings name.
	Feedback builtin.Sink

	// The rest is set by extensions, so that a server links only those that it names.
	AuthModes    map[string]AuthMode
	SharedLedger *ledger.Driver
	Telemetry    func(context.Context, Host) (Telemetry, error)
}

// Extension changes an App, as postgres.Enable does.
type Extension func(*App)

// NewApp returns the program of a server.
func NewApp(server *call.Server, extensions ...Extension) *App {
	app := &App{Server: server, AuthModes: map[string]AuthMode{}}
	for _, extend := range extensions {
		extend(app)
	}
	return app
}

// Started is what Start found out about the backend.
type Started struct {
	// Summary follows "backend ok: ".
	Summary string
	// Ready is an object whose members /ready adds to its own, or replaces them with.
	Ready catalog.JSON
}

// Host is what the program offers to an extension.
type Host struct {
	Settings *settings.Settings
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
}

// Telemetry is what watches a running server. Each part may be nil.
type Telemetry struct {
	Observer audit.Observer
	// Metrics answers /metrics.
	Metrics http.Handler
	Close   func(context.Context) error
}
