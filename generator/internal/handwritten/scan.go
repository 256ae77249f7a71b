package handwritten

import (
	"bytes"
	"cmp"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/input"
	"github.com/mcpgen/mcpgen/generator/internal/naming"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/source"
)

// Scan reads the packages of the output's module that import the generated one, which has these tools.
func Scan(c *config.Config, tools []string) ([]Use, error) {
	output, err := filepath.Abs(c.Path(c.Output))
	if err != nil {
		return nil, err
	}
	root, module := moduleOf(output, c.Inputs)
	if module == "" {
		return nil, nil
	}
	m := &moduleScan{root: root, inputs: c.Inputs, skipped: []string{output}, toolsByField: map[string]string{}}
	m.generated = path.Join(module, m.relative(output))
	if runtime, err := filepath.Abs(c.Path(c.Runtime)); err == nil && c.Runtime != "" {
		m.skipped = append(m.skipped, runtime)
	}
	for _, name := range tools {
		field := naming.Exported(name)
		if _, clashes := m.toolsByField[field]; clashes {
			name = field // which of them has the field is the emitter's to say
		}
		m.toolsByField[field] = name
	}
	err = m.folder(root)
	slices.SortFunc(m.uses, func(a, b Use) int {
		return cmp.Or(cmp.Compare(a.Tool, b.Tool), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Package, b.Package), cmp.Compare(a.Written, b.Written))
	})
	return m.uses, err
}

// moduleOf returns the folder and the path of the module that holds dir, or nothing.
func moduleOf(dir string, inputs input.Log) (root, module string) {
	for ; ; dir = filepath.Dir(dir) {
		inputs.Note(filepath.Join(dir, "go.mod"))
		if text, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil {
			return dir, modfile.ModulePath(text)
		}
		if dir == filepath.Dir(dir) {
			return "", ""
		}
	}
}

type moduleScan struct {
	root   string
	inputs input.Log
	// generated is the import path of the generated package.
	generated string
	skipped   []string
	// toolsByField has the tool of each field of the generated Hooks.
	toolsByField map[string]string
	uses         []Use
}

func (m *moduleScan) relative(dir string) string {
	relative, _ := filepath.Rel(m.root, dir) // both are absolute
	return filepath.ToSlash(relative)
}

// folder reads a package and those under it, leaving out what the go command leaves out of ./...
func (m *moduleScan) folder(dir string) error {
	m.inputs.Note(dir)
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrPermission) { // such as a container's volume; the compiler cannot read it either
		return nil
	}
	if err != nil || dir != m.root && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "go.mod" }) {
		return err
	}
	var files []string
	for _, entry := range entries {
		switch name, place := entry.Name(), filepath.Join(dir, entry.Name()); {
		case name[0] == '.', name[0] == '_', slices.Contains([]string{"vendor", "testdata", "node_modules"}, name), slices.Contains(m.skipped, place):
		case entry.IsDir():
			err = errors.Join(err, m.folder(place))
		case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
			files = append(files, place)
		}
	}
	return errors.Join(err, m.goPackage(dir, files))
}

func (m *moduleScan) goPackage(dir string, names []string) error {
	texts := make([][]byte, len(names))
	imports := false
	for i, name := range names {
		m.inputs.Note(name)
		text, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		texts[i], imports = text, imports || m.isImportedBy(text)
	}
	if !imports {
		return nil
	}
	var files []*ast.File
	positions := token.NewFileSet()
	for i, name := range names {
		file, err := parser.ParseFile(positions, name, texts[i], parser.SkipObjectResolution)
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			at := problem.Pos{File: source.Display(name), Line: list[0].Pos.Line, Column: list[0].Pos.Column}
			return problem.At(at, "%s; fix this file, so that its tools and hooks can be recorded", list[0].Msg)
		}
		files = append(files, file)
	}
	m.uses = append(m.uses, usesIn(files, m.relative(dir), m.toolsByField)...)
	return nil
}

func (m *moduleScan) isImportedBy(text []byte) bool {
	if !bytes.Contains(text, []byte(m.generated)) {
		return false
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.ImportsOnly)
	return err != nil || slices.ContainsFunc(file.Imports, func(i *ast.ImportSpec) bool { return strings.Trim(i.Path.Value, "\"`") == m.generated })
}
