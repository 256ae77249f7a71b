package command

import (
	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/runtime/internal/config"
	"github.com/mcpgen/mcpgen/runtime/internal/instance"
)

var serverFlags = []struct{ name, key, usage string }{
	{"transport", "server.transport", "`stdio` or http"},
	{"host", "server.bind", "the `address` to listen on"},
	{"port", "server.port", "the `port` to listen on"},
	{"backend-url", "backend.url", "the API's base `URL`, in place of the document's"},
	{"profile", "server.profile", "the `profile` of tools to offer: read_only, standard or admin"},
	{"toolset", "server.toolset", "the `toolset` to offer: full, dynamic, code or a named one"},
	{"state-dir", "state.dir", "the `folder` of the ledger"},
}

// withServerFlags gives a command the flags that load reads.
func withServerFlags(command *cobra.Command) *cobra.Command {
	command.Flags().String("config", "", "a TOML `file` of settings")
	for _, flag := range serverFlags {
		command.Flags().String(flag.name, "", flag.usage)
	}
	return command
}

// load returns the command's program with its settings.
func (find Finder) load(command *cobra.Command) (*instance.Instance, error) {
	app, err := find(command)
	if err != nil {
		return nil, err
	}
	var flags []config.Flag
	for _, flag := range serverFlags {
		if set := command.Flag(flag.name); set.Changed {
			flags = append(flags, config.Flag{Name: flag.name, Key: flag.key, Value: set.Value.String()})
		}
	}
	return instance.Load(app, command.Flag("config").Value.String(), flags)
}
