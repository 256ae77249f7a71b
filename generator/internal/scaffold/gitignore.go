package scaffold

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/output"
)

// gitignore adds to the project's .gitignore what a build leaves behind, and the usual file of secrets.
func gitignore(dir, command string) ([]output.Change, error) {
	name := filepath.Join(dir, ".gitignore")
	if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return nil, nil // git does not follow a link here
	}
	old, err := os.ReadFile(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	missing := []string{"/" + command, "/" + command + ".exe", "/dist/", ".env"}
	for line := range strings.Lines(string(old)) {
		// A pattern that the user has negated stays so.
		missing = slices.DeleteFunc(missing, func(pattern string) bool { return strings.Trim(pattern, "/") == strings.Trim(line, "!/ \r\n") })
	}
	if len(missing) == 0 {
		return nil, nil
	}
	lineEnd := "\n"
	if bytes.Contains(old, []byte("\r\n")) {
		lineEnd = "\r\n"
	}
	added := strings.Join(missing, lineEnd) + lineEnd
	if len(old) > 0 && !bytes.HasSuffix(old, []byte("\n")) {
		added = lineEnd + added
	}
	return []output.Change{{Path: name, Old: old, New: slices.Concat(old, []byte(added))}}, nil
}
