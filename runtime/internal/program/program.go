// Package program describes a server as a program: what its main adds to it, and how it ends.
// Stores, sign-in modes and telemetry plug in here, and so need not know the command line.
package program

import (
	"context"

	"github.com/mcpgen/mcpgen/runtime/builtin"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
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

	links Links
}

// Extension changes an App, as postgres.Enable does.
type Extension func(*App)

// New returns the program of a server.
func New(server *call.Server, extensions ...Extension) *App {
	app := &App{Server: server, links: Links{AuthModes: map[string]AuthMode{}}}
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
