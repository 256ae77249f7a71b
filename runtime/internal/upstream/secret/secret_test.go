package secret

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAFileIsFollowed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "key")
	check(t, os.WriteFile(path, []byte("one\n"), 0o600))
	f, err := Open(path)
	check(t, err)
	if f.Changes() != nil {
		t.Error("a file that has not changed has changes")
	}
	for _, step := range [][2]string{
		{"two\n", "two"}, {"\uFEFFthree\r\n", "three"}, {"\xff\xfef\x00o\x00u\x00r\x00\r\x00\n\x00", "four"},
		{"", "four"}, {"a\nb", "four"}, {strings.Repeat("x", maxBytes+1), "four"},
	} {
		check(t, os.WriteFile(path, []byte(step[0]), 0o600))
		if got := f.Value(); got != step[1] {
			t.Errorf("after %.20q: got %.20q, want %q", step[0], got, step[1])
		}
		if _, err := Open(path); (err == nil) != (step[1] != "four" || strings.HasPrefix(step[0], "\xff")) {
			t.Errorf("opening %.20q: %v", step[0], err)
		}
	}
	check(t, os.Remove(path))
	if got := f.Changes(); f.Value() != "four" || !slices.Equal(got, []string{"one", "two", "three", "four"}) {
		t.Errorf("got %q after %q", f.Value(), got)
	}
}

// Kubernetes mounts key -> ..data/key, and renames a new link over ..data.
func TestALinkSwapIsFollowed(t *testing.T) {
	dir := t.TempDir()
	publish := func(version string) {
		check(t, os.Mkdir(filepath.Join(dir, version), 0o700))
		check(t, os.WriteFile(filepath.Join(dir, version, "key"), []byte(version), 0o600))
		check(t, os.Symlink(version, filepath.Join(dir, "..next")))
		check(t, os.Rename(filepath.Join(dir, "..next"), filepath.Join(dir, "..data")))
	}
	if err := os.Symlink("..data/key", filepath.Join(dir, "key")); err != nil {
		t.Skip("this machine has no symbolic links:", err)
	}
	publish("v1")
	f, err := Open(filepath.Join(dir, "key"))
	check(t, err)
	publish("v2")
	if got := f.Value(); got != "v2" {
		t.Error(got)
	}
}
