// Package cli is the command line of a generated server. A server's main function is one call:
//
//	func main() { cli.Main(shop.New(shop.Hooks{})) }
//
// The program then has these commands, and --help describes each:
//
//	serve            serve the tools over stdio or HTTP; this is the default
//	install          add the server to a client, such as Claude Code
//	config validate  check the settings without contacting anything
//	backend check    check that the API answers
//	approvals        list, show, approve and deny the requests that need a person
//	pause, resume    stop and restart all writes, or one tool's
//	ledger           list, show and settle confirmed calls
//	version          print the version
//
// Sign-in, PostgreSQL and telemetry are linked only into a program that names them:
//
//	cli.Main(server, oauth.Enable, jwt.Enable, postgres.Enable, telemetry.Enable)
//
// To add settings or a start-up step, pass a function that changes the [App].
//
// [Commands], [Execute] and [Keys] are what mcpgen itself uses. A server's main needs none of them.
package cli

import (
	"os"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/internal/command"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
)

// Main runs a server's command line, and exits. It applies the extensions in order.
func Main(server *call.Server, extensions ...Extension) {
	os.Exit(command.Execute(command.Root(program.New(server, extensions...))))
}

// App is a server as a program. An [Extension] may set any of its fields:
//
//	// Server is the server that was passed to Main.
//	Server *call.Server
//
//	// Tables adds settings. Each key names a TOML table, and each value points to a
//	// struct with toml tags. A field is a string, int, float64, bool or []string.
//	// What the struct holds at first is the default. Each setting also gets a variable.
//	Tables map[string]any
//
//	// Check adds rules for the settings. It runs after the Tables have been filled.
//	// Word its errors with Settings.Refuse.
//	Check func(*settings.Settings) error
//
//	// Start runs before the server listens, and for "backend check". It may call tools
//	// with the client, and change the Server. Its error stops the program.
//	Start func(ctx context.Context, client call.Client) (cli.Started, error)
//
//	// Feedback takes the place of the file or URL that the feedback settings name.
//	Feedback builtin.Sink
type App = program.App

// Extension is a func(*[App]) that changes the program before it runs. postgres.Enable is one.
type Extension = program.Extension

// Started is what the Start function of an [App] found out about the backend. Its fields are:
//
//	// Summary is what "backend check" prints after "backend ok: ".
//	Summary string
//
//	// Ready is a JSON object. /ready adds its members to the server's own, or replaces those.
//	Ready catalog.JSON
type Started = program.Started

// The exit codes. Success is 0.
const (
	ExitFailure     = program.ExitFailure     // 1: the command ran, and failed
	ExitUsage       = program.ExitUsage       // 2: bad usage or settings, and any error that is not an ExitError
	ExitUnavailable = program.ExitUnavailable // 3: the API could not be reached
	ExitContract    = program.ExitContract    // 4: the API answered, but not as it should
)

// ExitError is an error that chooses the program's exit code. Return a pointer to one. Its fields are:
//
//	// Code is the exit code. It may be one of the program's own.
//	Code int
//
//	// Err is printed on standard error.
//	Err error
type ExitError = program.ExitError

// BackendFailure gives the error of a tool call an exit code, for the Start function of an [App] to return.
// The code is [ExitUnavailable] if the API could not be reached, and otherwise [ExitContract].
func BackendFailure(err error) error { return program.BackendFailure(err) }
