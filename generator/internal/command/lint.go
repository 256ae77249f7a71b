package command

import (
	"cmp"
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/crosscheck"
	"github.com/mcpgen/mcpgen/generator/internal/lint"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/project"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
)

func lintCommand() *cobra.Command {
	var flags projectFlags
	return flags.add(&cobra.Command{
		Use:     "lint",
		Short:   "Report what will hurt a model or a client, and exit 1 if there is any",
		Example: "  mcpgen lint\n  mcpgen lint --spec openapi.yaml",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			p, opinion, err := loadAndCrosscheck(command.Context(), flags)
			if err != nil {
				return err
			}
			report(command, p)
			findings := lint.Check(p.Surface, p.Config.At("server"))
			var lines []string
			for _, line := range slices.Concat(lint.Notes(p.Surface), opinion, findings) {
				lines = append(lines, line.Error())
			}
			if err := printLines(command, lines...); err != nil || len(findings) == 0 {
				return err
			}
			return finding("%s", count(len(findings), "finding"))
		},
	})
}

// loadAndCrosscheck loads the project, and gets kin-openapi's opinion of each document.
// One loader serves both, so both see the same overlays and keep to the same pins.
func loadAndCrosscheck(ctx context.Context, flags projectFlags) (p *project.Project, opinion problem.List, err error) {
	c, spec, err := configOrProposal(flags)
	if err != nil {
		return nil, nil, err
	}
	defer progress("Checking the documents")()
	loader := source.NewLoader()
	p, err = project.Load(c, project.Options{Spec: spec, Loader: loader})
	if err != nil {
		return nil, nil, err
	}
	if err := p.Prove(); err != nil {
		return nil, nil, err
	}
	for document, tools := range toolsByDocument(p.Surface) {
		location := locationOf(document, c, spec)
		if location == "" {
			continue
		}
		file, err := loader.Open(location)
		if err != nil {
			return nil, nil, err
		}
		opinion = append(opinion, crosscheck.Report(ctx, loader, file, tools)...)
	}
	return p, opinion.Sorted(), nil
}

// configOrProposal returns the configuration, and the document that takes the place of its first source, if any does.
func configOrProposal(flags projectFlags) (c *config.Config, spec string, err error) {
	if flags.spec == "" || flags.configFile() != "" {
		c, err = flags.config()
		return c, flags.spec, err
	}
	proposed, err := flags.load()
	if err != nil {
		return nil, "", err
	}
	return proposed.Config, "", nil
}

// toolsByDocument has every document, even one with no tool.
func toolsByDocument(s *surface.Surface) map[*api.Document][]*surface.Entry {
	tools := map[*api.Document][]*surface.Entry{}
	for _, e := range s.Entries {
		tools[e.Operation.Document] = nil
	}
	for _, e := range s.Tools() {
		tools[e.Operation.Document] = append(tools[e.Operation.Document], e)
	}
	return tools
}

// locationOf is empty for the document that stands for a project of contracts alone.
func locationOf(document *api.Document, c *config.Config, spec string) string {
	from := document.Source
	if len(c.Sources) == 0 || spec != "" && from.Pos() == c.Sources[0].Pos() {
		return spec
	}
	return c.Path(cmp.Or(from.URL, from.Path))
}
