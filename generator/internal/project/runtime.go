package project

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen"
)

// runtimeFiles returns the files of a module that holds the runtime alone.
func runtimeFiles() (Files, error) {
	files := Files{}
	return files, fs.WalkDir(mcpgen.Source, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && slices.Contains([]string{"templates", "test", "testdata"}, entry.Name()):
			return fs.SkipDir
		case !entry.IsDir() && !strings.HasSuffix(path, "_test.go"):
			files[path], err = mcpgen.Source.ReadFile(path)
		}
		return err
	})
}
