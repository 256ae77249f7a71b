package command

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/generator/internal/surface"
	"github.com/mcpgen/mcpgen/internal/snapshot"
)

func toolsCommand() *cobra.Command {
	var flags projectFlags
	command := flags.add(&cobra.Command{
		Use:     "tools",
		Short:   "List every operation, its safety, and what decided it",
		Example: "  mcpgen tools\n  mcpgen tools --spec openapi.yaml --format json",
		Args:    cobra.NoArgs,
	})
	format := addChoice(command, "format", "the form of the list", "text", "json")
	command.RunE = func(command *cobra.Command, _ []string) error {
		project, err := flags.load()
		if err != nil {
			return err
		}
		report(command, project)
		rows := project.Surface.Rows()
		for i, e := range project.Surface.Entries {
			rows[i].Reason = e.Explain()
		}
		if format.value == "json" {
			return printJSON(command, rows)
		}
		table := tabwriter.NewWriter(command.OutOrStdout(), 0, 0, 2, ' ', 0)
		_, _ = fmt.Fprintln(table, strings.ToUpper(strings.Join(surface.IndexHeader, "\t")))
		for _, row := range rows {
			_, _ = fmt.Fprintln(table, strings.Join(row.Cells(), "\t"))
		}
		return table.Flush()
	}
	return command
}

func printJSON(command *cobra.Command, v any) error {
	text, err := snapshot.Marshal(v)
	if err == nil {
		_, err = command.OutOrStdout().Write(text)
	}
	return err
}
