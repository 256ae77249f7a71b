package cli

import (
	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/command"
	"github.com/mcpgen/mcpgen/runtime/internal/config"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
)

// Commands returns all of a server's operator commands, for a program with a command line of its own.
// A command calls find when it runs, to get the server that it works on.
func Commands(find func(*cobra.Command) (*call.Server, error), extensions ...Extension) []*cobra.Command {
	return command.Operator(func(running *cobra.Command) (*App, error) {
		server, err := find(running)
		if err != nil {
			return nil, err
		}
		return program.New(server, extensions...), nil
	})
}

// Execute runs a command line as [Main] does, prints its error, and returns the exit code.
func Execute(root *cobra.Command) int { return command.Execute(root) }

// Key describes one setting.
type Key struct {
	// Name is the dotted key, Variable is its environment variable, and Doc says what it means.
	Name, Variable, Doc string
	// Default is its value when the operator has set nothing.
	Default any
}

// Keys lists the settings of a catalog's server, in the order of the TOML file.
func Keys(c *catalog.Catalog) (keys []Key) {
	for name, key := range config.Defaults(c).Keys() {
		keys = append(keys, Key{Name: name, Variable: key.Variable, Doc: key.Doc, Default: key.Value()})
	}
	return keys
}
