package command

import (
	"cmp"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/mcpgen/mcpgen/internal/spell"
)

// printTable keeps each cell to one line that a terminal will not obey, since callers and the API wrote some.
func printTable(w io.Writer, rows [][]string) error {
	table, oneLine := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0), strings.NewReplacer("\n", " ", "\t", " ")
	for _, cells := range rows {
		for i, cell := range cells {
			cells[i] = cmp.Or(spell.Visible(strings.TrimSpace(oneLine.Replace(cell))), "-")
		}
		if err := say(table, strings.Join(cells, "\t")); err != nil {
			return err
		}
	}
	return table.Flush()
}
