package command

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/internal/scheme"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/install"
)

// httpFlags mean nothing to a server that a client starts.
var httpFlags = []string{"transport", "host", "port"}

func installCommand(find Finder, c *catalog.Catalog) *cobra.Command {
	var clients []string
	for _, client := range install.Clients {
		clients = append(clients, client.Name)
	}
	var file string
	server := install.Server{Command: c.Command(), KeyVariables: scheme.KeyVariables(c)}
	command := withServerFlags(&cobra.Command{
		Use: "install CLIENT", Short: "Add this server to a client: " + strings.Join(clients, ", "), ValidArgs: clients,
		Example: fmt.Sprintf("  %[1]s install claude-code\n  %[1]s install cursor --profile read_only --key-file ~/.%[2]s-key", c.Command(), c.Name),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 || !slices.Contains(clients, args[0]) {
				return errors.New("install needs one client: " + strings.Join(clients, ", "))
			}
			if err := describeServer(command, &server); err != nil {
				return err
			}
			if _, err := find.load(command); err != nil {
				return err
			}
			result, err := install.Clients[slices.Index(clients, args[0])].Add(server, file)
			if err != nil {
				return err
			}
			return say(command.OutOrStdout(), installReport(c, server, result))
		},
	})
	flags := command.Flags()
	flags.StringVar(&server.Name, "name", c.Name, "the `name` that the client knows the server by")
	flags.StringVar(&server.KeyFile, "key-file", "", "a `file` that holds the API's key, in place of a variable")
	flags.StringVar(&file, "file", "", "the client's `file` to change, such as a project's (default: the one for this user)")
	for _, name := range httpFlags {
		flags.Lookup(name).Hidden = true
	}
	return command
}

// describeServer adds this program and its flags. Paths become absolute, as a client starts the server in any folder.
func describeServer(command *cobra.Command, server *install.Server) (err error) {
	server.Program, err = os.Executable()
	if err != nil {
		return err
	}
	if slices.ContainsFunc(httpFlags, command.Flags().Changed) {
		return errors.New("a client starts the server over stdio; drop --transport, --host and --port")
	}
	if server.KeyFile != "" {
		// The error leaves out the value, which may be the key itself.
		if info, err := os.Stat(server.KeyFile); err != nil || info.IsDir() {
			return errors.New("--key-file must name a file that exists")
		}
		server.KeyFile, err = filepath.Abs(server.KeyFile)
	}
	names := []string{"config"}
	for _, flag := range serverFlags {
		names = append(names, flag.name)
	}
	for _, name := range names {
		value := command.Flag(name).Value.String()
		if err == nil && value != "" && (name == "config" || name == "state-dir") {
			value, err = filepath.Abs(value)
		}
		if value != "" {
			server.Flags = append(server.Flags, install.Flag{Name: name, Value: value})
		}
	}
	return err
}

func installReport(c *catalog.Catalog, server install.Server, result *install.Result) string {
	done := "%s is in %s already."
	if result.Changed {
		done = "Wrote %s to %s."
	}
	lines := append([]string{fmt.Sprintf(done, server.Name, result.File) + " The client runs " + server.Program + ", so keep that file in place."}, result.Steps...)
	// Whoever has a sandbox's URL in their shell must not think that the client has it too.
	for _, setting := range os.Environ() {
		name, value, _ := strings.Cut(setting, "=")
		if value != "" && strings.HasPrefix(name, c.Variable()+"_") && !slices.Contains(server.KeyVariables, name) {
			lines = append(lines, name+" is set here, but was not copied. To keep that setting, pass its flag or --config to install.")
		}
	}
	return strings.Join(lines, "\n")
}
