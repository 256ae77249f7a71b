package command

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/diff"
	"github.com/mcpgen/mcpgen/generator/internal/project"
	"github.com/mcpgen/mcpgen/generator/internal/scaffold"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
	"github.com/mcpgen/mcpgen/internal/snapshot"
)

func diffCommand() *cobra.Command {
	var flags projectFlags
	var failOn []string
	command := &cobra.Command{
		Use:     "diff OLD NEW",
		Short:   "Compare the tools of two documents, output folders or git revisions",
		Example: "  mcpgen diff HEAD .\n  mcpgen diff v1.yaml v2.yaml --format markdown\n  mcpgen diff origin/main HEAD --fail-on safety,breaking",
		Args:    cobra.ExactArgs(2),
	}
	flags.addFile(command)
	format := addChoice(command, "format", "the form of the report", "text", "markdown", "json")
	command.Flags().StringSliceVar(&failOn, "fail-on", nil, "exit 1 if there is a change of these `classes`: safety, breaking, addition, wording")
	command.RunE = func(command *cobra.Command, args []string) error {
		for _, class := range failOn {
			if !slices.Contains(diff.Classes, diff.Class(class)) {
				return fmt.Errorf("--fail-on cannot be %q; use a list from %s", class, diff.Classes)
			}
		}
		sides, err := loadSides(command, flags, [2]string(args))
		if err != nil {
			return err
		}
		report := diff.Compare(sides[0], sides[1])
		switch format.value {
		case "json":
			err = printJSON(command, report)
		case "markdown":
			_, err = io.WriteString(command.OutOrStdout(), report.Markdown())
		default:
			_, err = io.WriteString(command.OutOrStdout(), report.Text())
		}
		var found []string
		for _, class := range diff.Classes {
			if n := report.Count(class); n > 0 && slices.Contains(failOn, string(class)) {
				found = append(found, count(n, string(class)+" change"))
			}
		}
		if err == nil && found != nil {
			return finding("%s", strings.Join(found, ", "))
		}
		return err
	}
	return command
}

func isDocument(side string) bool {
	info, err := os.Stat(side)
	return source.IsURL(side) || err == nil && !info.IsDir()
}

func loadSides(command *cobra.Command, flags projectFlags, args [2]string) (sides [2]*diff.Surface, err error) {
	if isDocument(args[0]) && isDocument(args[1]) {
		flags.spec = args[0] // as with --spec, a project in a folder above is not theirs
	}
	each := func(documents bool, load func(i int) (*diff.Surface, error)) error {
		var group errgroup.Group
		for i, side := range args {
			if isDocument(side) == documents {
				group.Go(func() (err error) { sides[i], err = load(i); return err })
			}
		}
		return group.Wait()
	}
	err = each(false, func(i int) (*diff.Surface, error) { return readStored(command, flags, args[i], i == 0) })
	if err != nil {
		return sides, err
	}
	// Without a project, a document's file would name the server, and the name would count as a change.
	flags.name = "api"
	for _, side := range sides {
		if side != nil {
			flags.name = side.Name()
		}
	}
	err = each(true, func(i int) (*diff.Surface, error) {
		if i == 1 && !isDocument(args[0]) {
			return buildSide(flags, args[1], sides[0].AsEarlier())
		}
		return buildSide(flags, args[i], nil)
	})
	// The old side seldom bears on the new, so two documents need not wait for each other.
	if err == nil && isDocument(args[0]) && isDocument(args[1]) && sides[0].BearsOn(sides[1]) {
		sides[1], err = buildSide(flags, args[1], sides[0].AsEarlier())
	}
	return sides, err
}

// buildSide makes a document's surface in memory.
func buildSide(flags projectFlags, spec string, earlier *surface.Earlier) (*diff.Surface, error) {
	var loaded *project.Project
	if file := flags.configFile(); file != "" {
		c, err := config.Load(file)
		if err == nil {
			loaded, err = project.Load(c, project.Options{Spec: spec, Lenient: true, Earlier: earlier})
		}
		if err != nil {
			return nil, err
		}
	} else {
		here, err := os.Getwd()
		if err != nil {
			return nil, err
		}
		proposal, err := scaffold.Propose(here, spec, flags.name, nil)
		if err != nil {
			return nil, err
		}
		loaded = proposal.Project
		if earlier != nil {
			loaded, err = project.Load(loaded.Config, project.Options{Earlier: earlier})
			if err != nil {
				return nil, err
			}
		}
	}
	files, err := loaded.Surface.Files()
	if err != nil {
		return nil, err
	}
	return diff.Parse(files)
}

// readStored reads the surface in a folder or a git revision.
func readStored(command *cobra.Command, flags projectFlags, side string, mayBeEmpty bool) (s *diff.Surface, err error) {
	var files diff.Files
	if _, missing := os.Stat(side); missing == nil {
		files, err = readSurfaceFolder(side)
	} else {
		files, err = readSurfaceRevision(command, flags, side)
	}
	if err == nil && len(files) == 0 {
		if !mayBeEmpty {
			return nil, fmt.Errorf("%s has no surface/ for this project; run mcpgen generate, and commit the output", side)
		}
		command.PrintErrf("warning: %s has no surface/ for this project, so every tool counts as new\n", side)
		return new(diff.Surface), nil
	}
	if err == nil {
		s, err = diff.Parse(files)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", side, err)
	}
	return s, nil
}

func readSurfaceFolder(dir string) (diff.Files, error) {
	places := []string{dir, filepath.Join(dir, surface.Dir)}
	if _, err := os.Stat(filepath.Join(dir, config.FileName)); err == nil {
		c, err := config.Load(filepath.Join(dir, config.FileName))
		if err != nil {
			return nil, err
		}
		places = append(places, filepath.Join(c.Path(c.Output), surface.Dir))
	}
	for _, place := range places {
		if _, err := os.Stat(filepath.Join(place, snapshot.IndexFile)); err == nil {
			return diff.ReadFolder(place)
		}
	}
	return nil, errors.New("this folder has no surface/; name an output folder, or run mcpgen generate")
}

func readSurfaceRevision(command *cobra.Command, flags projectFlags, revision string) (diff.Files, error) {
	if flags.configFile() == "" {
		return nil, errors.New("there is no such file or folder; to read it as a git revision, name the project with -c")
	}
	c, err := flags.config()
	if err != nil {
		return nil, err
	}
	folder, err := filepath.Rel(c.Dir, filepath.Join(c.Path(c.Output), surface.Dir))
	if err != nil {
		return nil, err
	}
	files, err := diff.ReadRevision(command.Context(), c.Dir, revision, filepath.ToSlash(folder))
	if err != nil {
		return nil, fmt.Errorf("there is no such file or folder, and %w", err)
	}
	return files, nil
}
