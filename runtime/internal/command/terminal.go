package command

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/mcpgen/mcpgen/runtime/internal/inbox/local"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

// terminalOf says how to run another command on the server that this one serves.
func terminalOf(command *cobra.Command, state settings.State) local.Terminal {
	var flags []string
	command.Flags().Visit(func(flag *pflag.Flag) {
		if !slices.Contains([]string{"transport", "host", "port", "profile", "toolset", "state-dir"}, flag.Name) {
			flags = append(flags, "--"+flag.Name+"="+quote(flag.Value.String()))
		}
	})
	// The MCP client may have given the server variables that the person's shell lacks.
	if dir, err := filepath.Abs(state.Dir); err == nil && state.URL == "" {
		flags = append(flags, "--state-dir="+quote(dir))
	}
	folder, _ := os.Getwd() // only a hint
	return local.Terminal{Folder: folder, Program: quote(os.Args[0]), Flags: strings.Join(flags, " ")}
}

// quote makes one word for a POSIX shell. PowerShell reads it alike, unless it holds a quote.
func quote(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:"
	if word != "" && strings.Trim(word, plain) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
