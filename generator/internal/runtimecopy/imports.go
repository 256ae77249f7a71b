package runtimecopy

import (
	"errors"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/mcpgen/mcpgen"
)

// ImportsOf lists the imports of a Go file under any build tags. Of a file that is half written, it lists those that can be read.
func ImportsOf(source []byte) (imports []string) {
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.ImportsOnly|parser.SkipObjectResolution)
	for _, spec := range file.Imports {
		if importPath, err := strconv.Unquote(spec.Path.Value); err == nil {
			imports = append(imports, importPath)
		}
	}
	return imports
}

// ModuleRoot is the nearest folder at or above dir that has a go.mod. If there is none, it is dir.
func ModuleRoot(dir string) string {
	for root := dir; ; root = filepath.Dir(root) {
		if _, err := os.Stat(filepath.Join(root, "go.mod")); err == nil {
			return root
		}
		if root == filepath.Dir(root) {
			return dir
		}
	}
}

// ImportsUnder lists the imports of the Go files under root, apart from those that are about to be replaced or removed.
// Modules within it count too, as they may share the copy.
func ImportsUnder(root string, replaced map[string]bool) (imports []string, err error) {
	// The separator makes the walk enter a root that is a link.
	start := root + string(filepath.Separator)
	err = filepath.WalkDir(start, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && name != start && ignored(name):
			return fs.SkipDir
		case !entry.IsDir() && filepath.Ext(name) == ".go" && !replaced[name]:
			var source []byte
			source, err = os.ReadFile(name)
			imports = append(imports, ImportsOf(source)...)
		}
		// What the user cannot read is no part of their build.
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
			return nil
		}
		return err
	})
	return imports, err
}

// ignored reports whether a folder holds none of the project's code: the go command skips it, or it is a copy of the runtime.
func ignored(dir string) bool {
	name := filepath.Base(dir)
	if strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") || name == "testdata" || name == "vendor" || name == "node_modules" {
		return true
	}
	text, _ := os.ReadFile(filepath.Join(dir, "go.mod")) // most folders have none
	return modfile.ModulePath(text) == mcpgen.Module
}
