package command

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/runtime/internal/instance"
)

func serveCommand(find Finder) *cobra.Command {
	return withServerFlags(&cobra.Command{Use: "serve", Short: "Serve the tools (the default)", Args: cobra.NoArgs, RunE: find.serve})
}

func (find Finder) serve(command *cobra.Command, _ []string) error {
	server, err := find.load(command)
	if err != nil {
		return err
	}
	streams := instance.Streams{In: command.InOrStdin(), Out: command.OutOrStdout(), Log: command.ErrOrStderr()}
	if server.Settings.Server.Transport == "stdio" {
		os.Stdout = os.Stderr // whatever a hook prints stays out of the protocol
	}
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second interrupt ends the process
	return server.Serve(ctx, streams)
}
