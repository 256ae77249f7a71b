package command

import (
	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/generator/internal/lint"
)

func lintCommand() *cobra.Command {
	var flags projectFlags
	return flags.add(&cobra.Command{
		Use:     "lint",
		Short:   "Report what will hurt a model or a client, and exit 1 if there is any",
		Example: "  mcpgen lint\n  mcpgen lint --spec openapi.yaml",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			project, err := flags.load()
			if err != nil {
				return err
			}
			report(command, project)
			findings := lint.Check(project.Surface, project.Config.At("server"))
			var lines []string
			for _, p := range append(lint.Notes(project.Surface), findings...) {
				lines = append(lines, p.Error())
			}
			if err := printLines(command, lines...); err != nil || len(findings) == 0 {
				return err
			}
			return finding("%s", count(len(findings), "finding"))
		},
	})
}
