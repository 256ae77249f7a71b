// Package runtimecopy makes the copy of the runtime that a project keeps when its module does not require mcpgen.
// The copy is a module that holds the packages that the project imports, and no others.
package runtimecopy

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/mcpgen/mcpgen"
	"github.com/mcpgen/mcpgen/generator/internal/emit"
)

// Files returns the copy for a project with these imports, by slash-separated path.
// Imports of other modules, and of packages that the runtime does not have, add nothing.
func Files(imports []string) (map[string][]byte, error) {
	c := &copier{files: map[string][]byte{}, visited: map[string]bool{}}
	c.files[emit.AttributesFile] = []byte("# " + emit.Header + "\n\n* linguist-generated\n")
	for _, name := range []string{"go.mod", "LICENSE"} {
		if err := c.addFile(name); err != nil {
			return nil, err
		}
	}
	return c.files, c.addPackages(imports)
}

type copier struct {
	files   map[string][]byte
	visited map[string]bool
}

func (c *copier) addPackages(imports []string) error {
	for _, importPath := range imports {
		dir, ours := strings.CutPrefix(importPath, mcpgen.Module+"/")
		if !ours || c.visited[dir] {
			continue
		}
		c.visited[dir] = true
		entries, _ := mcpgen.Source.ReadDir(dir) // the go command reports a package that does not exist
		for _, entry := range entries {
			if name := entry.Name(); path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go") {
				if err := c.addSource(path.Join(dir, name)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

var embedDirective = regexp.MustCompile(`//go:embed (.+)`)

// addSource adds a Go file, the files that it embeds and the packages that it imports.
func (c *copier) addSource(name string) error {
	if err := c.addFile(name); err != nil {
		return err
	}
	for _, directive := range embedDirective.FindAllSubmatch(c.files[name], -1) {
		for pattern := range strings.FieldsSeq(string(directive[1])) {
			if err := c.addEmbedded(path.Join(path.Dir(name), pattern)); err != nil {
				return err
			}
		}
	}
	return c.addPackages(ImportsOf(c.files[name]))
}

func (c *copier) addEmbedded(pattern string) error {
	matches, _ := fs.Glob(mcpgen.Source, pattern) // the compiler has accepted the pattern
	for _, match := range matches {
		err := fs.WalkDir(mcpgen.Source, match, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			return c.addFile(name)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// addFile gives a header to all but the licence and embedded data, whose bytes count.
func (c *copier) addFile(name string) error {
	text, err := mcpgen.Source.ReadFile(name)
	if ext := path.Ext(name); ext == ".go" || ext == ".mod" {
		text = fmt.Appendf(nil, "// %s\n\n%s", emit.Header, text)
	}
	c.files[name] = text
	return err
}
