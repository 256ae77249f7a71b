// Package command is the command line of a server. Each group of commands has a file, and is listed in Operator.
package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/runtime/internal/program"
)

// Finder returns the program that a command works on.
type Finder func(*cobra.Command) (*program.App, error)

// Operator returns the commands that run a server and look after it. mcpgen has them too.
func Operator(find Finder) []*cobra.Command {
	return []*cobra.Command{
		serveCommand(find), configCommands(find), backendCommands(find),
		approvalCommands(find), pauseCommand(find), resumeCommand(find), ledgerCommands(find), auditCommands(find), grantCommands(find),
	}
}

// Root returns the whole command line of a compiled server.
func Root(app *program.App) *cobra.Command {
	c, find := &app.Server.Catalog, Finder(func(*cobra.Command) (*program.App, error) { return app, nil })
	root := withServerFlags(&cobra.Command{Use: c.Command(), Short: "The MCP server for " + cmp.Or(c.Title, c.Name), Args: cobra.NoArgs, RunE: find.serve})
	root.AddCommand(Operator(find)...)
	root.AddCommand(installCommand(find, c))
	root.AddCommand(&cobra.Command{
		Use: "version", Short: "Print the version", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return say(command.OutOrStdout(), c.Command()+" "+c.Version)
		},
	})
	serve, _, _ := root.Find([]string{"serve"})
	serve.Example = fmt.Sprintf("  %[1]s serve --profile read_only\n  %[1]s serve --transport http --port 8080", c.Command())
	return root
}

func group(name, short string, members ...*cobra.Command) *cobra.Command {
	parent := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: func(c *cobra.Command, _ []string) error {
		return errors.New(c.UsageString())
	}}
	for _, member := range members {
		parent.AddCommand(withServerFlags(member))
	}
	return parent
}

func say(w io.Writer, line string) error {
	_, err := fmt.Fprintln(w, line)
	return err
}
