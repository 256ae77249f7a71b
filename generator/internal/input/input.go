// Package input logs the files and folders that a project is made from, so that a
// later run can tell that it would come to the same result.
package input

import (
	"crypto/sha256"
	"io/fs"
	"os"
	"path/filepath"
)

// Log has the state of each path as it was first noted. A nil Log notes nothing.
type Log map[string]State

// State is a digest of a file's content, of a folder's names, or of the reason why a path cannot be read.
// The zero State is that of a pipe or a device, which may give something else each time.
type State [sha256.Size]byte

// Note must be called before a path is read, and even if nothing is there.
func (l Log) Note(path string) {
	if _, noted := l[path]; l != nil && !noted {
		l[path] = stateOf(path)
	}
}

// Unchanged reports whether every path is as it was noted. Times of modification count for nothing.
func (l Log) Unchanged() bool {
	for path, noted := range l {
		if noted == (State{}) || stateOf(path) != noted {
			return false
		}
	}
	return true
}

// Folder is os.DirFS, and notes each file that is opened in it.
func (l Log) Folder(dir string) fs.FS { return folder{l, dir} }

type folder struct {
	log Log
	dir string
}

func (f folder) Open(name string) (fs.File, error) {
	f.log.Note(filepath.Join(f.dir, name))
	return os.DirFS(f.dir).Open(name)
}

func stateOf(path string) State {
	var content []byte
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case info.IsDir():
		content, err = listing(path)
	case info.Mode().IsRegular():
		content, err = os.ReadFile(path)
	default:
		return State{}
	}
	if err != nil {
		return sha256.Sum256([]byte("\x00" + err.Error()))
	}
	return sha256.Sum256(content)
}

func listing(dir string) ([]byte, error) {
	entries, err := os.ReadDir(dir)
	names := []byte("\x00")
	for _, entry := range entries {
		names = append(names, fs.FormatDirEntry(entry)+"\x00"...)
	}
	return names, err
}
