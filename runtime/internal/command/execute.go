package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/runtime/internal/logqueue"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
)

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
	ran, err := command.ExecuteContextC(context.Background())
	if queue, ok := ran.ErrOrStderr().(*logqueue.Queue); ok {
		defer queue.Flush()
	}
	if err == nil {
		return 0
	}
	_, _ = fmt.Fprintln(ran.ErrOrStderr(), err)
	if exit, ok := errors.AsType[*program.ExitError](err); ok {
		return exit.Code
	}
	return program.ExitUsage
}
