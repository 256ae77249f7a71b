package command

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/input"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/project"
	"github.com/mcpgen/mcpgen/generator/internal/scaffold"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/cli"
)

// projectFlags say which project a command works on.
type projectFlags struct {
	file, spec string
	// name and out are offered only by some commands.
	name, out string
}

func (f *projectFlags) addFile(command *cobra.Command) {
	command.Flags().StringVarP(&f.file, "project", "c", "", "the project's `file` (default: "+config.FileName+" here or in a folder above)")
}

func (f *projectFlags) add(command *cobra.Command) *cobra.Command {
	f.addFile(command)
	command.Flags().StringVar(&f.spec, "spec", "", "a `document` to use in place of the project's; without a project, it gets what init would propose")
	return command
}

// configFile is empty if there is no project. With --spec, only this folder is looked in.
func (f *projectFlags) configFile() string {
	if f.file != "" {
		return f.file
	}
	for dir, _ := os.Getwd(); ; dir = filepath.Dir(dir) {
		file := filepath.Join(dir, config.FileName)
		if _, err := os.Stat(file); err == nil {
			return file
		}
		if f.spec != "" || dir == filepath.Dir(dir) {
			return ""
		}
	}
}

func (f *projectFlags) config() (*config.Config, error) {
	c, err := config.Load(cmp.Or(f.configFile(), config.FileName))
	if err != nil {
		return nil, err
	}
	if f.name != "" && !config.NamePattern.MatchString(f.name) {
		return nil, fmt.Errorf("--name must match %s", config.NamePattern)
	}
	c.Name = cmp.Or(f.name, c.Name)
	return c, f.redirect(c)
}

func (f *projectFlags) redirect(c *config.Config) (err error) {
	if f.out != "" {
		c.Output, err = filepath.Abs(f.out)
	}
	return err
}

func (f *projectFlags) load() (*project.Project, error) { return f.loadNoting(nil) }

func (f *projectFlags) loadNoting(inputs input.Log) (*project.Project, error) {
	defer progress("Reading the documents")()
	if f.spec != "" && f.configFile() == "" {
		here, err := os.Getwd()
		if err != nil {
			return nil, err
		}
		proposal, err := scaffold.Propose(here, f.spec, f.name, inputs)
		if err != nil {
			return nil, err
		}
		return proposal.Project, f.redirect(proposal.Project.Config)
	}
	inputs.Note(f.configFile())
	c, err := f.config()
	if err != nil {
		return nil, err
	}
	c.Inputs = inputs
	return project.Load(c, project.Options{Spec: f.spec})
}

// report prints the project's warnings and findings on standard error.
func report(command *cobra.Command, p *project.Project) {
	printProblems(command, p.Warnings(), p.Findings())
}

func printProblems(command *cobra.Command, warnings, findings problem.List) {
	for _, w := range warnings {
		command.PrintErrln(spell.Visible(w.Pos.String()) + ": " + highlight("warning") + ": " + spell.Visible(w.Message))
	}
	for _, finding := range findings {
		command.PrintErrln(spell.Visible(finding.Error()))
	}
}

// finding is an error that exits with 1: the input was fine, and the answer is no.
func finding(format string, args ...any) error {
	return &cli.ExitError{Code: cli.ExitFailure, Err: fmt.Errorf(format, args...)}
}

// choice is a flag with a fixed set of values. The first is the default.
type choice struct {
	value   string
	allowed []string
}

func addChoice(command *cobra.Command, name, usage string, allowed ...string) *choice {
	c := &choice{allowed[0], allowed}
	command.Flags().Var(c, name, usage)
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp))
	return c
}

func (c *choice) String() string { return c.value }

func (c *choice) Type() string { return strings.Trim(strings.Join(c.allowed, "|"), "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return errors.New("use " + c.Type())
	}
	c.value = value
	return nil
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
