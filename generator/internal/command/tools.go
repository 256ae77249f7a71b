package command

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/generator/internal/surface"
	"github.com/mcpgen/mcpgen/generator/internal/tiers"
	"github.com/mcpgen/mcpgen/internal/snapshot"
	"github.com/mcpgen/mcpgen/internal/spell"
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
		rows := explainedRows(project.Surface)
		if format.value == "json" {
			return printJSON(command, rows)
		}
		table := tabwriter.NewWriter(command.OutOrStdout(), 0, 0, 2, ' ', 0)
		_, _ = fmt.Fprintln(table, strings.ToUpper(strings.Join(withApprover(surface.IndexHeader, "approver"), "\t")))
		for _, row := range rows {
			_, _ = fmt.Fprintln(table, strings.Join(withApprover(row.Cells(), cmp.Or(spell.Visible(row.Approver), "-")), "\t"))
		}
		return table.Flush()
	}
	return command
}

// explainedRow is a row of the index, with more for a person to read.
type explainedRow struct {
	surface.Row
	Approver string `json:"approver,omitzero"`
}

func explainedRows(s *surface.Surface) (rows []explainedRow) {
	for i, row := range s.Rows() {
		e := s.Entries[i]
		row.Reason = e.Explain()
		rows = append(rows, explainedRow{Row: row})
		if e.Tool != nil {
			rows[i].Approver = tiers.Describe(&e.Tool.Safety)
		}
	}
	return rows
}

// withApprover puts a cell before the reason, which is long and so comes last.
func withApprover(cells []string, approver string) []string {
	return slices.Insert(slices.Clone(cells), len(cells)-1, approver)
}

func printJSON(command *cobra.Command, v any) error {
	text, err := snapshot.Marshal(v)
	if err == nil {
		_, err = command.OutOrStdout().Write(text)
	}
	return err
}
