package input

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestEachKindOfChangeIsSeen(t *testing.T) {
	write := func(path, text string) error { return os.WriteFile(path, []byte(text), 0o600) }
	for name, change := range map[string]func() error{
		"an edit that keeps the size and the time": func() error {
			info, _ := os.Stat("file")
			_ = write("file", "two")
			return os.Chtimes("file", time.Time{}, info.ModTime())
		},
		"a file that is removed":        func() error { return os.Remove("file") },
		"a file that was missing":       func() error { return write("missing", "") },
		"a new name in a folder":        func() error { return write(filepath.Join("listed", "new"), "") },
		"a file that was read in an FS": func() error { return write(filepath.Join("opened", "file"), "two") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			for _, err := range []error{os.Mkdir("listed", 0o700), os.Mkdir("opened", 0o700), write("file", "one"), write(filepath.Join("opened", "file"), "one")} {
				if err != nil {
					t.Fatal(err)
				}
			}
			log := Log{}
			for _, path := range []string{"file", "missing", "listed"} {
				log.Note(path)
			}
			if text, _ := fs.ReadFile(log.Folder("opened"), "file"); string(text) != "one" || write("other", "") != nil || !log.Unchanged() {
				t.Fatal("nothing that was noted has changed yet")
			}
			if err := change(); err != nil || log.Unchanged() {
				t.Errorf("the change was not seen: %v", err)
			}
		})
	}
}

func TestADeviceIsNeverUnchanged(t *testing.T) {
	log := Log{}
	log.Note(os.DevNull)
	if log.Unchanged() {
		t.Error("what a device gives is taken to be fixed")
	}
}
