package command

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/policy"
	"github.com/mcpgen/mcpgen/generator/internal/scaffold"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/internal/spell"
)

func reviewCommand() *cobra.Command {
	var flags projectFlags
	var lookups bool
	command := &cobra.Command{
		Use:     "review",
		Short:   "Add a proposed rule to " + config.FileName + " for each operation that is pending",
		Example: "  mcpgen review && git diff " + config.FileName,
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			file := cmp.Or(flags.configFile(), config.FileName)
			if lookups {
				return acceptLookups(command, file)
			}
			project, proposed, err := scaffold.Review(file)
			if err != nil {
				return err
			}
			report(command, project)
			if len(proposed) == 0 {
				return printLines(command, "No operation is pending.")
			}
			var lines []string
			for _, e := range proposed {
				safety := string(e.Safety.Effect)
				for _, risk := range e.Safety.Risks {
					safety += ", " + string(risk)
				}
				route := e.Operation.Key()
				if e.Ambiguous {
					route += " in " + policy.SourceOf(e.Operation)
				}
				lines = append(lines, route+": "+safety)
			}
			return printLines(command, append(lines, "", fmt.Sprintf("Proposed rules for %s. Read them in %s, then run mcpgen generate.",
				count(len(proposed), "operation"), source.Display(file)))...)
		},
	}
	flags.addFile(command)
	command.Flags().BoolVar(&lookups, "accept-lookups", false, "make reads of the lookups that init or review suggested, and propose nothing")
	return command
}

func acceptLookups(command *cobra.Command, file string) error {
	accepted, err := scaffold.AcceptLookups(file)
	if err != nil {
		return err
	}
	if len(accepted) == 0 {
		return printLines(command, "No suggested lookup is waiting in "+source.Display(file)+".")
	}
	var lines []string
	for _, e := range accepted {
		lines = append(lines, e.Operation.Key()+": read")
	}
	return printLines(command, append(lines, "", "Accepted "+count(len(accepted), "lookup")+". Run mcpgen generate.")...)
}

// printLines prints text that may come from a document.
func printLines(command *cobra.Command, lines ...string) error {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(spell.Visible(strings.ReplaceAll(line, "\n", " ")) + "\n")
	}
	_, err := fmt.Fprint(command.OutOrStdout(), text.String())
	return err
}
