// Package shared finds the repository, and the folder beside it that holds other parties' documents.
package shared

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"
)

// Repository returns the path of a file in this repository.
func Repository(t testing.TB, name string) string {
	t.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, absent := os.Stat(filepath.Join(dir, "go.mod")); absent == nil {
			return filepath.Join(dir, name)
		}
	}
	t.Fatalf("the test does not run inside the repository: %v", err)
	return ""
}

// Glob returns the files of ../shared, or of $MCPGEN_SHARED, that match a pattern.
// Without that folder the test is skipped. With it, a pattern that matches nothing fails the test.
func Glob(t testing.TB, pattern string) []string {
	t.Helper()
	dir := cmp.Or(os.Getenv("MCPGEN_SHARED"), Repository(t, "../shared"))
	if _, err := os.Stat(dir); err != nil {
		t.Skip("../shared holds other parties' documents, and is absent")
	}
	files, err := filepath.Glob(filepath.Join(dir, pattern))
	if len(files) == 0 {
		t.Fatalf("../shared has no %s: %v", pattern, err)
	}
	return files
}

// Path is Glob for one file or folder.
func Path(t testing.TB, name string) string {
	t.Helper()
	return Glob(t, name)[0]
}
