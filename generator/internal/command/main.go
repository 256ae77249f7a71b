// Package command is the command line of mcpgen.
package command

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/version"
	"github.com/mcpgen/mcpgen/runtime/cli"
)

// Main runs the command line and exits.
func Main() { os.Exit(cli.Execute(root())) }

func root() *cobra.Command {
	command := &cobra.Command{
		Use:   "mcpgen",
		Short: "Generate a safe, compiled MCP server from an OpenAPI document or JSON Schema contracts",
		Example: `  mcpgen init openapi.yaml --name shop
  mcpgen generate && go mod tidy && go build ./cmd/shop-mcp`,
	}
	command.AddCommand(initCommand(), generateCommand(), toolsCommand(), diffCommand(), reviewCommand(), lintCommand(), updateCommand(),
		packageCommand(), mockCommand(), schemaCommand(), versionCommand())
	command.AddCommand(serverCommands()...)
	return command
}

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use: "schema", Short: "Print the JSON Schema of " + config.FileName + ", for editors", Args: cobra.NoArgs,
		Example: "  mcpgen schema > mcpgen.schema.json",
		RunE:    func(command *cobra.Command, _ []string) error { return printJSON(command, config.JSONSchema()) },
	}
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(command.OutOrStdout(), "mcpgen", version.Current())
			return err
		},
	}
}
