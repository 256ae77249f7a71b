package scaffold

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/contract"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/python"
	"github.com/mcpgen/mcpgen/generator/output"
)

const (
	exportDir    = "exported"
	documentFile = "openapi.json"
	// uvicornAddress is where a FastAPI app listens unless it is told otherwise.
	uvicornAddress = "http://127.0.0.1:8000"
)

// firstExport is the export that a project starts from. Its files are written first, since a proposal is made from files.
type firstExport struct {
	*python.Export
	target  python.Target
	folder  string
	changes []output.Change
}

func initFromPython(ctx context.Context, o Options, target python.Target) (*Proposal, []string, error) {
	e, err := exportFirst(ctx, o, target)
	if err != nil {
		return nil, nil, err
	}
	o.Name = cmp.Or(o.Name, nameOf(cmp.Or(target.Subject(), o.Dir)))
	p, written, err := start(o, e)
	if err != nil {
		return nil, nil, errors.Join(err, e.undo())
	}
	tools := p.Project.Config.Tools
	p.Notes = e.Omissions(tools)
	var functions []string
	for _, tool := range tools {
		if tool.Function {
			functions = append(functions, tool.Name)
		}
	}
	if functions != nil {
		p.Notes = append(p.Notes, "No route is known for "+strings.Join(functions, ", ")+".",
			`For each, write the Go function in main.go, or replace "function: true" with "http: METHOD /path" in `+config.FileName+".")
	}
	return p, append(written, e.folder), nil
}

func exportFirst(ctx context.Context, o Options, target python.Target) (*firstExport, error) {
	if target.IsFile() && filepath.IsAbs(target.Module) {
		target.Module = cmp.Or(relative(o.Dir, target.Module), target.Module)
	}
	target.Module = filepath.ToSlash(target.Module)
	export, err := python.Run(ctx, o.Python, o.Dir, target)
	if err != nil {
		return nil, err
	}
	e := &firstExport{Export: export, target: target, folder: filepath.Join(o.Dir, exportDir)}
	files, err := e.files()
	if err != nil {
		return nil, err
	}
	e.changes, err = output.Plan(e.folder, files)
	if err != nil {
		return nil, err
	}
	return e, output.Apply(e.changes)
}

func (e *firstExport) files() (map[string][]byte, error) {
	if e.target.App != "" {
		return map[string][]byte{documentFile: []byte(e.Document)}, nil
	}
	if !slices.ContainsFunc(e.Models, func(m python.Model) bool { return m.Failure == "" && contract.RoleOf(m.Name) == contract.Input }) {
		headline := fmt.Sprintf("%s has no Pydantic model to make a tool of; name one after the tool, such as GetOrderRequest", e.target)
		return nil, errors.New(strings.Join(append([]string{headline}, e.Omissions(nil)...), "\n"))
	}
	return e.Contracts(nil)
}

// undo leaves the project's folder as it was.
func (e *firstExport) undo() error {
	for i, change := range e.changes {
		e.changes[i].Old, e.changes[i].New = change.New, change.Old
	}
	err := output.Apply(e.changes)
	_ = os.Remove(e.folder) // only if it is empty
	return err
}

// addTo makes the export the draft's source.
func (e *firstExport) addTo(d *draft) error {
	if e.target.App != "" {
		d.Sources = []config.Source{{Path: path.Join(exportDir, documentFile), Python: e.target.String()}}
		if !e.HasServer {
			d.Sources[0].Server = uvicornAddress
		}
		return nil
	}
	survey, err := contract.Inspect(e.folder, nil)
	if err != nil {
		return err
	}
	d.Contracts, d.Tools = config.Contracts{Path: exportDir, Python: e.target.String(), Envelope: survey.Envelope}, survey.Tools
	return nil
}

// Reexport runs each export that a project records, and writes nothing. It returns the changes, and what the tools leave unused.
func Reexport(ctx context.Context, c *config.Config, interpreter string) (changes []output.Change, omissions []string, err error) {
	folders := map[string]map[string][]byte{}
	add := func(folder string, files map[string][]byte) {
		if folders[folder] == nil {
			folders[folder] = map[string][]byte{}
		}
		maps.Copy(folders[folder], files)
	}
	run := func(place config.Place, text string, isApp bool) (*python.Export, error) {
		target, ok := python.ParseTarget(text)
		if !ok || isApp != (target.App != "") {
			return nil, problem.At(place.At("python"), "python must look like package.module:app in a source, and like models.py in contracts")
		}
		export, err := python.Run(ctx, interpreter, c.Dir, target)
		if err != nil {
			return nil, problem.At(place.At("python"), "%v", err)
		}
		omissions = append(omissions, export.Omissions(c.Tools)...)
		return export, nil
	}
	for _, s := range c.Sources {
		if s.Python == "" {
			continue
		}
		export, err := run(s.Place, s.Python, true)
		if err != nil {
			return nil, nil, err
		}
		file := c.Path(s.Path)
		add(filepath.Dir(file), map[string][]byte{filepath.Base(file): []byte(export.Document)})
	}
	if c.Contracts.Python != "" {
		export, err := run(c.Contracts.Place, c.Contracts.Python, false)
		if err != nil {
			return nil, nil, err
		}
		files, err := export.Contracts(c.Tools)
		if err != nil {
			return nil, nil, problem.At(c.Contracts.At("python"), "%v", err)
		}
		add(c.Path(c.Contracts.Path), files)
	}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		planned, err := output.Plan(folder, folders[folder])
		if err != nil {
			return nil, nil, err
		}
		changes = append(changes, planned...)
	}
	return changes, omissions, nil
}
