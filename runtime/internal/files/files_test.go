package files

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func TestTheShelfIsPrivateAndBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s Shelf
		large := make([]byte, ShelfBytes/2-1)
		small, first, second := s.Put("ann", "", []byte("small")), s.Put("bob", "", large), s.Put("bob", "", large)
		if s.Get("ann", small) == nil || s.Get("bob", small) != nil || s.Get("bob", first) != nil || s.Get("bob", second) == nil {
			t.Error("the wrong files can be read")
		}
		time.Sleep(Life + time.Second)
		if s.Get("ann", small) != nil {
			t.Error("a file outlived its time")
		}
	})
}

func TestNothingLeavesTheFolderOrIsOverwritten(t *testing.T) {
	dir, outside := t.TempDir(), filepath.Join(t.TempDir(), "outside")
	root, err := os.OpenRoot(dir)
	if err := errors.Join(err, os.WriteFile(outside, []byte("x"), 0o600), root.Symlink(outside, "link"), root.WriteFile(".env", nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	f := &Folder{Root: root, MaxUpload: 3}
	for _, c := range [][3]string{
		{"a.pdf", "one", "a.pdf"}, {"a.pdf", "two", "a-2.pdf"}, {"a.pdf", "one", "a.pdf"},
		{"../../.profile", "long", "profile"}, {"link", "y", "link-2"}, {"..", "", "download"},
	} {
		if got, err := f.Save(c[0], []byte(c[1])); got != c[2] || err != nil {
			t.Errorf("%q: got %q and %v", c, got, err)
		}
	}
	tool := &catalog.Tool{Args: []catalog.Arg{{Name: "file", File: true}, {Name: "note"}}}
	for _, name := range []string{"link", outside, "../x", ".env", ".", "none", "profile"} {
		if _, err := f.Fill(tool, value.Object{"file": []any{PathPrefix + name}}); err == nil {
			t.Errorf("%s was read", name)
		}
	}
	args := value.Object{"file": "file:a.pdf", "note": "file:a.pdf"}
	if _, err := f.Fill(tool, args); err != nil || args["file"] != "data:application/pdf; name=a.pdf;base64,b25l" || args["note"] != "file:a.pdf" {
		t.Errorf("got %v and %v", args, err)
	}
}
