// Package cli is the command line of every generated server.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

// The exit codes.
const (
	ExitFailure     = 1
	ExitUsage       = 2
	ExitUnavailable = 3
	ExitContract    = 4
)

// ExitError is an error with the exit code that it causes.
type ExitError struct {
	Code int
	Err  error
}

func (e *ExitError) Error() string { return e.Err.Error() }

func (e *ExitError) Unwrap() error { return e.Err }

// Main runs a server's command line and exits.
func Main(server *call.Server, extensions ...Extension) {
	os.Exit(Execute(NewApp(server, extensions...).Command()))
}

const gcPercent = 300

// Execute runs a command until it ends or the process is told to stop, and
// returns the exit code. An error without one is bad usage or input.
func Execute(command *cobra.Command) int {
	// A closed pipe must not end the process in the middle of a write.
	signal.Ignore(syscall.SIGPIPE)
	// A server's live heap is a few megabytes, so by default the collector would run every few hundred calls.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	command.SilenceErrors, command.SilenceUsage = true, true
	command.SetFlagErrorFunc(func(c *cobra.Command, err error) error {
		return fmt.Errorf("%w\nRun '%s --help' for usage", err, c.CommandPath())
	})
	err := command.ExecuteContext(context.Background())
	if err == nil {
		return 0
	}
	_, _ = fmt.Fprintln(command.ErrOrStderr(), err)
	if exit, ok := errors.AsType[*ExitError](err); ok {
		return exit.Code
	}
	return ExitUsage
}

// UntilStopped returns a context that ends at the first interrupt. A second one ends the process.
func UntilStopped(ctx context.Context) context.Context {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx
}

// Command builds the command tree.
func (a *App) Command() *cobra.Command {
	c := &a.Server.Catalog
	serve := func(command *cobra.Command, _ []string) error { return a.Serve(command) }
	root := WithServerFlags(&cobra.Command{Use: c.Command(), Short: "The MCP server for " + cmp.Or(c.Title, c.Name), Args: cobra.NoArgs, RunE: serve})
	root.AddCommand(
		WithServerFlags(&cobra.Command{
			Use: "serve", Short: "Serve the tools (the default)", Args: cobra.NoArgs, RunE: serve,
			Example: fmt.Sprintf("  %[1]s serve --profile read_only\n  %[1]s serve --transport http --port 8080", c.Command()),
		}),
		group("config", "Work with the configuration", &cobra.Command{
			Use: "validate", Short: "Check the configuration without contacting anything", Args: cobra.NoArgs,
			RunE: func(command *cobra.Command, _ []string) error {
				if _, err := a.load(command, true); err != nil {
					return err
				}
				return say(command.OutOrStdout(), "configuration valid")
			},
		}),
		group("backend", "Work with the API behind the server", &cobra.Command{
			Use: "check", Short: "Check that the API answers", Args: cobra.NoArgs,
			RunE: func(command *cobra.Command, _ []string) error { return a.checkBackend(command) },
		}),
		LedgerCommand(func(*cobra.Command) (*App, error) { return a, nil }),
		&cobra.Command{
			Use: "version", Short: "Print the version", Args: cobra.NoArgs,
			RunE: func(command *cobra.Command, _ []string) error {
				return say(command.OutOrStdout(), c.Command()+" "+c.Version)
			},
		},
	)
	return root
}

func group(name, short string, members ...*cobra.Command) *cobra.Command {
	parent := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: func(c *cobra.Command, _ []string) error {
		return errors.New(c.UsageString())
	}}
	for _, member := range members {
		parent.AddCommand(WithServerFlags(member))
	}
	return parent
}

func say(w io.Writer, line string) error {
	_, err := fmt.Fprintln(w, line)
	return err
}

var serverFlags = []struct{ name, key, usage string }{
	{"transport", "server.transport", "`stdio` or http"},
	{"host", "server.bind", "the `address` to listen on"},
	{"port", "server.port", "the `port` to listen on"},
	{"backend-url", "backend.url", "the API's base `URL`, in place of the document's"},
	{"profile", "server.profile", "the `profile` of tools to offer: read_only, standard or admin"},
	{"toolset", "server.toolset", "the `toolset` to offer: full, dynamic or a named one"},
	{"state-dir", "state.dir", "the `folder` of the ledger"},
}

// WithServerFlags gives a command the flags that Serve reads.
func WithServerFlags(command *cobra.Command) *cobra.Command {
	command.Flags().String("config", "", "a TOML `file` of settings")
	for _, flag := range serverFlags {
		command.Flags().String(flag.name, "", flag.usage)
	}
	return command
}

func (a *App) load(command *cobra.Command, serving bool) (*settings.Settings, error) {
	var flags []settings.Flag
	for _, flag := range serverFlags {
		if set := command.Flag(flag.name); set.Changed {
			flags = append(flags, settings.Flag{Name: flag.name, Key: flag.key, Value: set.Value.String()})
		}
	}
	s, err := settings.Load(&a.Server.Catalog, command.Flag("config").Value.String(), flags, a.Tables)
	if err == nil && a.Check != nil {
		err = a.Check(s)
	}
	if err == nil && serving {
		err = s.CheckServing(settings.Linked{
			AuthModes: slices.Collect(maps.Keys(a.AuthModes)), NeedsLedger: a.needsLedger(s),
			SharedLedger: a.SharedLedger != nil, Telemetry: a.Telemetry != nil,
		})
	}
	if err = errors.Join(err, a.Server.Check()); err != nil {
		return nil, fmt.Errorf("configuration invalid: %w", err)
	}
	return s, nil
}
