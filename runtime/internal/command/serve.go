package command

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/runtime/internal/instance"
	"github.com/mcpgen/mcpgen/runtime/internal/logqueue"
)

// The collector's soft limit follows the budget of bytes in flight, since the stages copy a message several times.
const (
	softLimitPerByte = 6
	minSoftLimit     = 384 << 20
)

func serveCommand(find Finder) *cobra.Command {
	return withServerFlags(&cobra.Command{Use: "serve", Short: "Serve the tools (the default)", Args: cobra.NoArgs, RunE: find.serve})
}

func (find Finder) serve(command *cobra.Command, _ []string) error {
	server, err := find.load(command)
	if err != nil {
		return err
	}
	// At gcPercent, a heap that is full of large calls would grow to four times their size.
	if budget := server.Settings.Server.MaxBytesInFlight; budget > 0 && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(max(minSoftLimit, softLimitPerByte*int64(budget)))
	}
	release, err := queueLog(command)
	if err != nil {
		return err
	}
	defer release()
	streams := instance.Streams{In: command.InOrStdin(), Out: command.OutOrStdout(), Log: command.ErrOrStderr(), Terminal: terminalOf(command, server.Settings.State)}
	if server.Settings.Server.Transport == "stdio" {
		os.Stdout = os.Stderr // whatever a hook prints stays out of the protocol
	}
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second interrupt ends the process
	return server.Serve(ctx, streams)
}

// queueLog puts a queue in front of the command's standard error. Execute flushes the queue.
func queueLog(command *cobra.Command) (release func(), err error) {
	stderr := command.ErrOrStderr()
	if stderr != os.Stderr || isRegular(os.Stderr) {
		return func() {}, nil
	}
	queue := logqueue.New(stderr)
	command.SetErr(queue)
	return queue.Capture()
}

// isRegular reports whether output goes to a file on disk. That has no reader to wait
// for, and without a queue it keeps every line even if the process is killed.
func isRegular(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}
