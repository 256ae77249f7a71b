// Package clientfile edits another program's settings, in JSON with comments or in TOML.
// An edit changes the bytes of one value, and no others.
package clientfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const byteOrderMark = "\xef\xbb\xbf"

// Format is the syntax of a file.
type Format interface {
	decode(text string) (map[string]any, error)
	// set is given text that decodes, and a value as JSON.
	set(text string, path []string, value string) (string, error)
}

// File is a file's text, with the edits so far.
type File struct {
	Path   string
	format Format
	// saved is what the disk holds.
	saved      string
	mark, text string
	tree       map[string]any
}

// Open reads a file, which need not exist.
func Open(path string, format Format) (*File, error) {
	saved, err := read(path)
	if err != nil {
		return nil, err
	}
	f := &File{Path: path, format: format, saved: saved, text: strings.TrimPrefix(saved, byteOrderMark)}
	f.mark = strings.TrimSuffix(saved, f.text)
	f.tree, err = format.decode(f.text)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be parsed, so it was not changed; repair it first: %w", path, err)
	}
	return f, nil
}

func read(path string) (string, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(text), err
}

// Get returns the value at a path of keys, or nil.
func (f *File) Get(path ...string) any { return lookUp(f.tree, path) }

func lookUp(value any, path []string) any {
	for _, key := range path {
		table, _ := value.(map[string]any)
		value = table[key]
	}
	return value
}

// Set puts a string or a list of strings at a path of keys.
func (f *File) Set(value any, path ...string) error {
	literal := encode(value)
	if encode(f.Get(path...)) == literal {
		return nil
	}
	text, err := f.format.set(f.text, path, literal)
	var tree map[string]any
	if err == nil {
		tree, err = f.format.decode(text)
	}
	if err != nil || encode(lookUp(tree, path)) != literal {
		return errors.Join(fmt.Errorf("%s has no place for %s, so it was not changed; edit it by hand", f.Path, strings.Join(path, ".")), err)
	}
	f.text, f.tree = text, tree
	return nil
}

// encode writes JSON, which for strings and lists of them is TOML too.
func encode(value any) string {
	if texts, isList := value.([]string); isList {
		items := make([]any, len(texts))
		for i, text := range texts {
			items[i] = text
		}
		value = items
	}
	if items, isList := value.([]any); isList {
		texts := make([]string, len(items))
		for i, item := range items {
			texts[i] = encode(item)
		}
		return "[" + strings.Join(texts, ", ") + "]"
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // what JSON cannot hold equals no value of ours
	return strings.TrimSpace(out.String())
}

func lineEnd(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// withLineEnd ends the last line, if there is one.
func withLineEnd(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + lineEnd(text)
}

// Save replaces the file in one step, unless nothing has changed. It keeps the file's mode, and writes through a link.
func (f *File) Save() (changed bool, err error) {
	text := f.mark + f.text
	if text == f.saved {
		return false, nil
	}
	target, mode, err := resolve(f.Path)
	if err != nil {
		return false, err
	}
	staged, err := os.CreateTemp(filepath.Dir(target), filepath.Base(target)+".*")
	if err != nil {
		return false, err
	}
	defer func() { _ = os.Remove(staged.Name()) }() // after the rename there is nothing to remove
	_, err = staged.WriteString(text)
	if err := errors.Join(err, staged.Chmod(mode), staged.Sync(), staged.Close()); err != nil {
		return false, err
	}
	// A client that is running writes to its own file.
	if now, err := read(target); err != nil || now != f.saved {
		return false, errors.Join(fmt.Errorf("another program has just changed %s; try again", f.Path), err)
	}
	if err := os.Rename(staged.Name(), target); err != nil {
		return false, err
	}
	f.saved = text
	return true, nil
}

// resolve returns the file that a path leads to, and the mode that it should have. It makes a missing folder.
func resolve(path string) (target string, mode fs.FileMode, err error) {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return path, 0o600, os.MkdirAll(filepath.Dir(path), 0o700)
	}
	target, err = filepath.EvalSymlinks(path)
	if err != nil {
		return "", 0, fmt.Errorf("%s cannot be followed: %w", path, err)
	}
	info, err := os.Stat(target)
	if err != nil {
		return "", 0, err
	}
	if !info.Mode().IsRegular() || info.Mode()&0o200 == 0 {
		return "", 0, fmt.Errorf("%s is not a writable file, so it was not changed", target)
	}
	return target, info.Mode().Perm(), nil
}
