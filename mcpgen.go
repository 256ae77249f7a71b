// Package mcpgen carries the runtime's source, for projects that keep a copy of it.
// The generator is in package generator, and what servers import is under runtime.
package mcpgen

import (
	"embed"
	"io/fs"
	"strings"
)

// Module is the path of this module.
const Module = "github.com/mcpgen/mcpgen"

//go:embed go.mod LICENSE runtime
var source embed.FS

// Runtime returns the files of a module that holds the runtime alone.
func Runtime() (map[string][]byte, error) {
	files := map[string][]byte{}
	return files, fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "/testdata/") {
			return err
		}
		files[path], err = source.ReadFile(path)
		return err
	})
}
