// Package output keeps a folder in step with a set of generated files, as "mcpgen generate" does.
//
// [Plan] compares the folder with the files and returns what differs. [Apply] makes those changes.
// To check that committed output is current, call Plan alone and expect no changes.
//
// The folder's file .mcpgen-files lists the files that were written there. Only those are ever replaced or removed,
// so files of your own can stand beside them.
package output

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/source"
)

const (
	// manifest lists the files that were written, which are the only ones ever replaced or removed.
	manifest       = ".mcpgen-files"
	manifestHeader = "# The files that mcpgen wrote here. It leaves all others alone.\n"
	stagingSuffix  = ".mcpgen-new"
)

// Change is a file that differs from what it should be.
type Change struct {
	// Path is the folder that was given to Plan, joined with the file's name.
	Path string
	// Old is what the file holds now. It is nil if the file does not exist.
	Old []byte
	// New is what the file should hold. It is nil if the file should be removed.
	New []byte

	root string
}

// String says what is wrong with the file, such as "generated/shop/types.go is out of date".
func (c Change) String() string {
	switch {
	case c.Old == nil:
		return source.Display(c.Path) + " is missing"
	case c.New == nil:
		return source.Display(c.Path) + " is no longer generated"
	}
	return source.Display(c.Path) + " is out of date"
}

// Plan compares a folder with the files, named by slash-separated paths, that it should hold. It writes nothing.
//
// The folder need not exist. A file that differs only in its line ends needs no change. Plan fails if a file
// would take the place of one that Apply did not write.
func Plan(dir string, files map[string][]byte) (changes []Change, err error) {
	names := slices.Sorted(maps.Keys(files))
	list, err := read(filepath.Join(dir, manifest))
	if err != nil {
		return nil, err
	}
	owned := map[string]bool{}
	for line := range strings.Lines(string(list)) {
		if name := strings.TrimSpace(line); filepath.IsLocal(name) && name[0] != '#' {
			owned[name] = true
		}
	}
	// On some file systems a new name may be an old one in another case, so removals come first.
	removed := map[string]bool{}
	compare := func(name string, want []byte, ours bool) error {
		path := filepath.Join(dir, filepath.FromSlash(name))
		have, err := read(path)
		if want == nil {
			removed[strings.ToLower(name)] = true
		} else if removed[strings.ToLower(name)] && !ours {
			have = nil
		}
		// Git may have checked the file out with other line ends.
		if err != nil || (have == nil) == (want == nil) && (bytes.Equal(have, want) || bytes.Equal(bytes.ReplaceAll(have, []byte("\r\n"), []byte("\n")), want)) {
			return err
		}
		if have != nil && !ours {
			return fmt.Errorf("%s was not written by mcpgen, so it is not replaced; move it, or choose another output folder", source.Display(path))
		}
		changes = append(changes, Change{path, have, want, dir})
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(owned)) {
		if files[name] == nil {
			err = errors.Join(err, compare(name, nil, true))
		}
	}
	err = errors.Join(err, compare(manifest, []byte(manifestHeader+strings.Join(names, "\n")+"\n"), true))
	for _, name := range names {
		err = errors.Join(err, compare(name, files[name], owned[name]))
	}
	return changes, err
}

func read(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return content, err
}

// Apply makes all of the changes or, if one fails, none. It makes the folders that are missing,
// and removes those that it leaves empty.
func Apply(changes []Change) (err error) {
	defer func() {
		for _, c := range changes {
			if err != nil {
				_ = os.Remove(c.Path + stagingSuffix)
			}
			if err != nil || c.New == nil {
				c.prune()
			}
		}
	}()
	// All that can run out of space or permission happens before anything is replaced.
	for _, c := range changes {
		if c.New != nil {
			if err := put(c.Path+stagingSuffix, c.New); err != nil {
				return err
			}
		}
	}
	for i, c := range changes {
		if c.New == nil {
			err = os.Remove(c.Path)
		} else {
			err = os.Rename(c.Path+stagingSuffix, c.Path)
		}
		if err != nil {
			for _, done := range changes[:i] {
				err = errors.Join(err, put(done.Path, done.Old))
			}
			return err
		}
	}
	return nil
}

// put makes a file hold content, or removes it if content is nil.
func put(path string, content []byte) error {
	if content == nil {
		return os.Remove(path)
	}
	err := os.WriteFile(path, content, 0o644)
	if errors.Is(err, fs.ErrNotExist) {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		return os.WriteFile(path, content, 0o644)
	}
	return err
}

// prune removes the folders above the file that are left empty.
func (c Change) prune() {
	for dir := filepath.Dir(c.Path); c.root != "" && len(dir) > len(c.root); dir = filepath.Dir(dir) {
		if info, err := os.Lstat(dir); err != nil || !info.IsDir() || os.Remove(dir) != nil {
			return
		}
	}
}
