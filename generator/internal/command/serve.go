package command

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/generator/internal/catalogcache"
	"github.com/mcpgen/mcpgen/generator/internal/input"
	"github.com/mcpgen/mcpgen/generator/internal/mock"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/cli"
	"github.com/mcpgen/mcpgen/runtime/code"
	"github.com/mcpgen/mcpgen/runtime/jwt"
	"github.com/mcpgen/mcpgen/runtime/ledger/postgres"
	"github.com/mcpgen/mcpgen/runtime/ledger/sqlite"
	"github.com/mcpgen/mcpgen/runtime/oauth"
	"github.com/mcpgen/mcpgen/runtime/telemetry"
)

// serverCommands are the commands that a compiled server has, for the project's server.
func serverCommands() []*cobra.Command {
	var flags projectFlags
	commands := cli.Commands(flags.server, oauth.Enable, jwt.Enable, postgres.Enable, telemetry.Enable, code.Enable)
	for _, command := range commands {
		flags.addToLeaves(command)
		if command.Name() == "serve" {
			command.Short = "Run the server without compiling it; hooks and Go functions are left out"
			command.Example = "  mcpgen serve --backend-url http://127.0.0.1:9090\n  mcpgen serve --spec openapi.yaml --name shop --transport http"
		}
	}
	return commands
}

// server builds the project's server without compiling it.
func (f *projectFlags) server(command *cobra.Command) (*call.Server, error) {
	loaded, err := f.loadToServe()
	if err != nil {
		return nil, err
	}
	printProblems(command, loaded.Warnings, loaded.Findings)
	server := call.NewServer(loaded.Catalog)
	server.Ledger = &sqlite.Driver
	return server, nil
}

func (f *projectFlags) loadToServe() (catalogcache.Loaded, error) {
	load := func(inputs input.Log) (catalogcache.Loaded, error) {
		p, err := f.loadNoting(inputs)
		if err != nil {
			return catalogcache.Loaded{}, err
		}
		// A copy, so that the documents can be collected once nothing else refers to them.
		return catalogcache.Loaded{Catalog: new(p.Surface.Catalog), Warnings: p.Warnings(), Findings: p.Findings()}, nil
	}
	if source.IsURL(f.spec) { // it has no pin, so it may have changed
		return load(nil)
	}
	return catalogcache.Get([]string{f.configFile(), f.spec, f.name}, load)
}

func (f *projectFlags) addToLeaves(command *cobra.Command) {
	for _, member := range command.Commands() {
		f.addToLeaves(member)
	}
	if !command.HasSubCommands() {
		f.add(command).Flags().StringVar(&f.name, "name", "", "the server's `name`, which its variables start with")
	}
}

func mockCommand() *cobra.Command {
	var flags projectFlags
	var port int
	command := flags.add(&cobra.Command{
		Use:     "mock",
		Short:   "Stand in for the API on loopback; print its URL, then each request",
		Example: "  mcpgen mock --port 9090",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			project, err := flags.load()
			if err != nil {
				return err
			}
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
			if err != nil {
				return err
			}
			out, handler := command.OutOrStdout(), mock.Handler(project.Surface.Entries)
			server := &http.Server{ReadHeaderTimeout: 10 * time.Second, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				// The query can hold a credential.
				_, _ = fmt.Fprintln(out, r.Method, r.URL.EscapedPath())
				handler.ServeHTTP(w, r)
			})}
			context.AfterFunc(ctx, func() { _ = server.Close() })
			_, _ = fmt.Fprintf(out, "http://%s\n", listener.Addr())
			if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
				return err
			}
			return nil
		},
	})
	command.Flags().IntVar(&port, "port", 9090, "the `port` to listen on; 0 takes a free one")
	return command
}
