package command

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/scaffold"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/generator/output"
)

func addPythonFlag(command *cobra.Command, interpreter *string) {
	command.Flags().StringVar(interpreter, "python", "", "the `interpreter` that imports your Python code (default: the active environment's)")
}

func updateCommand() *cobra.Command {
	var flags projectFlags
	var interpreter string
	var noPython bool
	command := &cobra.Command{
		Use:     "update",
		Short:   "Pin what the project's URLs hold now, and export its Python code again",
		Example: "  mcpgen update && mcpgen generate && mcpgen diff HEAD .",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			file := cmp.Or(flags.configFile(), config.FileName)
			c, err := config.Load(file)
			if err != nil {
				return err
			}
			// The exports are written last, so that a download that fails leaves everything as it was.
			var exports []output.Change
			var omissions []string
			if !noPython {
				exports, omissions, err = scaffold.Reexport(command.Context(), c, interpreter)
				if err != nil {
					return err
				}
			}
			pins, err := scaffold.Update(file)
			if err != nil {
				return err
			}
			if err := output.Apply(exports); err != nil {
				return err
			}
			return printLines(command, append(describeUpdate(pins, exports), omissions...)...)
		},
	}
	flags.addFile(command)
	addPythonFlag(command, &interpreter)
	command.Flags().BoolVar(&noPython, "no-python", false, "keep the exports as they are, and run no Python")
	command.MarkFlagsMutuallyExclusive("python", "no-python")
	return command
}

func describeUpdate(pins []config.Pin, exports []output.Change) (lines []string) {
	for _, pin := range pins {
		lines = append(lines, "pinned "+pin.URL+" at "+pin.SHA256)
	}
	for _, change := range exports {
		verb := "wrote "
		if change.New == nil {
			verb = "removed "
		}
		lines = append(lines, verb+source.Display(change.Path))
	}
	if lines == nil {
		return []string{"Nothing changed."}
	}
	return lines
}
