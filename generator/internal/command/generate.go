package command

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/lint"
	"github.com/mcpgen/mcpgen/generator/internal/scaffold"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/generator/output"
	"github.com/mcpgen/mcpgen/internal/spell"
)

// maxStaleShown keeps --check readable when everything is stale.
const maxStaleShown = 20

func initCommand() *cobra.Command {
	var options scaffold.Options
	var ci, toolset *choice
	command := &cobra.Command{
		Use:     "init [SPEC]",
		Short:   "Start a project in this folder, from a document, a URL, a FastAPI app, Pydantic models or a folder of contracts",
		Example: "  mcpgen init openapi.yaml --name shop\n  mcpgen init shop.main:app\n  mcpgen init models.py\n  mcpgen init contracts/ --name trends --module example.com/trends\n  mcpgen init --ci github --docker",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) (err error) {
			options.CI, options.Toolset = ci.value, toolset.value
			if len(args) == 0 {
				return extend(command, options)
			}
			options.Spec = args[0]
			if options.Dir, err = os.Getwd(); err != nil {
				return err
			}
			proposal, written, err := scaffold.Init(command.Context(), options)
			if err != nil {
				return err
			}
			report(command, proposal.Project)
			text := wrote(written)
			if proposal.Notes != nil {
				text += "\n"
			}
			for _, note := range proposal.Notes {
				text += spell.Visible(note) + "\n"
			}
			s := proposal.Project.Surface
			if advice := lint.ToolsetAdvice(&s.Catalog); advice != "" {
				text += "\n" + advice + "\n"
			}
			_, err = fmt.Fprintf(command.OutOrStdout(), "%s\n%s, of which %d need approval. Review the policy in %s, then:\n\n"+
				"  mcpgen generate && go mod tidy && go build ./cmd/%s\n",
				text, count(len(s.Catalog.Tools), "tool"), proposal.Rules, config.FileName, s.Catalog.Command())
			return err
		},
	}
	command.Flags().StringVar(&options.Name, "name", "", "the server's `name` (default: from SPEC)")
	command.Flags().StringVar(&options.Module, "module", "", "the module's `path`, if there is no go.mod yet (default: NAME-mcp)")
	toolset = addChoice(command, "toolset", "what the server lists by default", "", "full", "dynamic", "code")
	addPythonFlag(command, &options.Python)
	ci = addChoice(command, "ci", "also write workflows that check pull requests and regenerate", "", "github")
	command.Flags().BoolVar(&options.Docker, "docker", false, "also write a Dockerfile")
	return command
}

func wrote(paths []string) (text string) {
	for _, path := range paths {
		text += "wrote " + source.Display(path) + "\n"
	}
	return text
}

// extend is init in a project that exists.
func extend(command *cobra.Command, options scaffold.Options) error {
	if options.Extras == (scaffold.Extras{}) || options.Name+options.Python+options.Module+options.Toolset != "" {
		return errors.New("init needs a SPEC, or only --ci or --docker to add to a project; for example: mcpgen init openapi.yaml")
	}
	c, err := new(projectFlags).config()
	if err != nil {
		return err
	}
	written, err := scaffold.Extend(c, options.Extras)
	text := wrote(written)
	if err == nil {
		_, err = fmt.Fprint(command.OutOrStdout(), cmp.Or(text, "the files exist and were kept; remove one to have it written anew\n"))
	}
	return err
}

func generateCommand() *cobra.Command {
	var flags projectFlags
	var check bool
	command := flags.add(&cobra.Command{
		Use:     "generate",
		Short:   "Write the Go package, its golden tests and surface/",
		Example: "  mcpgen generate\n  mcpgen generate --check",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			project, err := flags.load()
			if err != nil {
				return err
			}
			done := progress("Generating " + count(len(project.Surface.Catalog.Tools), "tool"))
			changes, err := project.Changes()
			done()
			if err != nil {
				return err
			}
			report(command, project)
			if !check {
				return output.Apply(changes)
			}
			for _, change := range changes[:min(len(changes), maxStaleShown)] {
				command.PrintErrln(change)
			}
			if len(changes) > 0 {
				return finding("%s would change; run mcpgen generate", count(len(changes), "file"))
			}
			if findings := project.Findings(); len(findings) > 0 {
				return finding("%s to review", count(len(findings), "finding"))
			}
			return nil
		},
	})
	command.Flags().StringVar(&flags.out, "out", "", "the output `folder`, in place of the project's")
	command.Flags().BoolVar(&check, "check", false, "write nothing, and exit 1 if the output is stale or an operation awaits review")
	return command
}
