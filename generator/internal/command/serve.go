package command

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/mock"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/cli"
	"github.com/mcpgen/mcpgen/runtime/jwt"
	"github.com/mcpgen/mcpgen/runtime/ledger/postgres"
	"github.com/mcpgen/mcpgen/runtime/ledger/sqlite"
	"github.com/mcpgen/mcpgen/runtime/oauth"
	"github.com/mcpgen/mcpgen/runtime/telemetry"
)

// app builds the project's server without compiling it.
func (f *projectFlags) app(command *cobra.Command) (*cli.App, error) {
	project, err := f.load()
	if err != nil {
		return nil, err
	}
	report(command, project)
	server := call.NewServer(&project.Surface.Catalog)
	server.Ledger = &sqlite.Driver
	return cli.NewApp(server, oauth.Enable, jwt.Enable, postgres.Enable, telemetry.Enable), nil
}

func (f *projectFlags) addWithName(command *cobra.Command) *cobra.Command {
	command.Flags().StringVar(&f.name, "name", "", "the server's `name`, which its variables start with")
	return f.add(command)
}

func serveCommand() *cobra.Command {
	var flags projectFlags
	return flags.addWithName(cli.WithServerFlags(&cobra.Command{
		Use:     "serve",
		Short:   "Run the server without compiling it; hooks and Go functions are left out",
		Example: "  mcpgen serve --backend-url http://127.0.0.1:9090\n  mcpgen serve --spec openapi.yaml --name shop --transport http",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			app, err := flags.app(command)
			if err != nil {
				return err
			}
			return app.Serve(command)
		},
	}))
}

func ledgerCommand() *cobra.Command {
	var flags projectFlags
	command := cli.LedgerCommand(flags.app)
	for _, member := range command.Commands() {
		flags.addWithName(member)
	}
	return command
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
			var operations []*api.Operation
			for _, e := range project.Surface.Entries {
				operations = append(operations, e.Operation)
			}
			ctx := cli.UntilStopped(command.Context())
			listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
			if err != nil {
				return err
			}
			out, handler := command.OutOrStdout(), mock.Handler(operations)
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
