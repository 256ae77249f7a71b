package scaffold

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/mcpgen/mcpgen"
	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/emit"
	"github.com/mcpgen/mcpgen/generator/internal/python"
	"github.com/mcpgen/mcpgen/generator/internal/runtimecopy"
	"github.com/mcpgen/mcpgen/generator/output"
)

const (
	runtimeDir = "third_party/mcpgen"
	goVersion  = "1.26.0"
)

// Options say what Init starts from.
type Options struct {
	// Dir is the absolute path of the project's folder.
	Dir                string
	Spec, Name, Module string
	// Toolset is the server's default one, or is empty.
	Toolset string
	// Python is the interpreter that exports a Spec such as models.py. By default it is the active environment's.
	Python string
	Extras
}

// Init starts a project, and returns the files that it wrote, apart from the runtime's copy. Of the files that exist, it changes only go.mod and .gitignore.
func Init(ctx context.Context, o Options) (p *Proposal, written []string, err error) {
	if _, err := os.Lstat(filepath.Join(o.Dir, config.FileName)); err == nil {
		return nil, nil, fmt.Errorf("%s exists; edit it, or run mcpgen review to add rules for new operations", config.FileName)
	}
	target, isPython := python.ParseTarget(o.Spec)
	switch {
	case isPython:
		return initFromPython(ctx, o, target)
	case o.Python != "":
		return nil, nil, errors.New("--python goes with a .py file or MODULE:APP; for example: mcpgen init shop.main:app")
	}
	return start(o, nil)
}

// start writes a project for the export, or else for the options' spec.
func start(o Options, export *firstExport) (p *Proposal, written []string, err error) {
	m, err := findModule(o.Dir)
	if err != nil {
		return nil, nil, err
	}
	runtime := ""
	// Another server of this module may have made the copy.
	if !m.hasRuntime() || slices.ContainsFunc(m.file.Replace, func(r *modfile.Replace) bool { return r.New.Path == "./"+runtimeDir }) {
		runtime = relative(o.Dir, filepath.Join(m.root, runtimeDir))
	}
	d := draft{Config: config.Config{Dir: o.Dir, Name: o.Name, Runtime: runtime}, export: export}
	d.Server.Toolset = o.Toolset
	p, err = d.propose(o.Spec)
	if err != nil {
		return nil, nil, err
	}
	c := p.Project.Config
	changes, err := m.adopt(o.Module, c.Name+"-mcp")
	if err != nil {
		return nil, nil, err
	}
	changes = append(changes, output.Change{Path: filepath.Join(o.Dir, config.FileName), New: p.Text})

	mainFile := filepath.Join(o.Dir, "cmd", c.Name+"-mcp", "main.go")
	if _, err := os.Lstat(mainFile); err != nil {
		importPath := path.Join(m.file.Module.Mod.Path, relative(m.root, c.Path(c.Output)))
		program, err := emit.NewPackage(importPath, c.Package, p.Project.Surface).Main(m.command()+" generate -c ../../"+config.FileName, o.Docker)
		if err != nil {
			return nil, nil, err
		}
		changes = append(changes, output.Change{Path: mainFile, New: program})
	}
	extras, err := o.files(c, m)
	if err != nil {
		return nil, nil, err
	}
	ignored, err := gitignore(o.Dir, c.Name+"-mcp")
	if err != nil {
		return nil, nil, err
	}
	changes = slices.Concat(changes, ignored, extras)
	for _, change := range changes {
		written = append(written, change.Path)
	}
	changes, err = p.Project.WithRuntime(changes)
	if err != nil {
		return nil, nil, err
	}
	return p, written, output.Apply(changes)
}

func relative(from, to string) string {
	path, _ := filepath.Rel(from, to) // both are absolute, and one holds the other or shares its module
	return filepath.ToSlash(path)
}

// goModule is the module that a project is in. Its text is nil if it has yet to be made.
type goModule struct {
	root string
	text []byte
	file *modfile.File
}

func findModule(dir string) (*goModule, error) {
	root := runtimecopy.ModuleRoot(dir)
	name := filepath.Join(root, "go.mod")
	text, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return &goModule{root: root, file: new(modfile.File)}, nil
	}
	if err != nil {
		return nil, err
	}
	file, err := modfile.Parse(name, text, nil)
	if err == nil && file.Module == nil {
		err = fmt.Errorf("%s has no module line", name)
	}
	return &goModule{root, text, file}, err
}

func (m *goModule) hasRuntime() bool {
	return m.text != nil && (m.file.Module.Mod.Path == mcpgen.Module ||
		slices.ContainsFunc(m.file.Require, func(r *modfile.Require) bool { return r.Mod.Path == mcpgen.Module }))
}

// command is how go generate should run mcpgen.
func (m *goModule) command() string {
	if slices.ContainsFunc(m.file.Tool, func(t *modfile.Tool) bool { return t.Path == mcpgen.Module+"/cmd/mcpgen" }) {
		return "go tool mcpgen"
	}
	return "mcpgen"
}

// adopt makes the module, if there is none, and points it at the runtime's copy, if it has no runtime.
func (m *goModule) adopt(asked, fallback string) ([]output.Change, error) {
	name := filepath.Join(m.root, "go.mod")
	if m.text != nil && asked != "" && asked != m.file.Module.Mod.Path {
		return nil, fmt.Errorf("%s already makes this folder part of %s; drop --module", name, m.file.Module.Mod.Path)
	}
	if m.hasRuntime() {
		return nil, nil
	}
	var err error
	if m.text == nil {
		modulePath := cmp.Or(asked, fallback)
		err = errors.Join(module.CheckImportPath(modulePath), m.file.AddModuleStmt(modulePath), m.file.AddGoStmt(goVersion))
	}
	err = errors.Join(err, m.file.AddRequire(mcpgen.Module, "v0.0.0"), m.file.AddReplace(mcpgen.Module, "", "./"+runtimeDir, ""))
	return []output.Change{{Path: name, Old: m.text, New: modfile.Format(m.file.Syntax)}}, err
}
