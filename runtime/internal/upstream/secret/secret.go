// Package secret holds a credential that is given once, or that follows a file.
package secret

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxBytes = 64 << 10
	// remembered bounds the values that every reply is searched for.
	remembered = 16
)

// File is a secret that is read again whenever it is used. Times and sizes would miss a quick rewrite.
type File struct {
	path string
	// fixed is set for a pipe, which can be read only once.
	fixed bool

	mu      sync.Mutex
	current string
	later   History
}

// Open reads the file for the first time. No error holds its content.
func Open(path string) (*File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	f := &File{path: path, fixed: !info.Mode().IsRegular()}
	f.current, err = read(path)
	return f, err
}

// Value is the secret as it is now. While the file is missing or unfit, as it may be in mid-change, the last value stands.
func (f *File) Value() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.fixed {
		return f.current
	}
	if text, err := read(f.path); err == nil && text != f.current {
		f.later.Add(f.current, text)
		f.current = text
	}
	return f.current
}

// Changes lists the latest values, if the file has ever changed.
func (f *File) Changes() []string {
	f.Value()
	return f.later.List()
}

func read(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(transform.NewReader(file, encoding.BOMOverride(transform.Nop)), maxBytes+1))
	text := strings.TrimSpace(string(content))
	switch {
	case err != nil:
		return "", err
	case len(content) > maxBytes:
		return "", errors.New("the file is larger than 64 KiB")
	case text == "":
		return "", errors.New("the file is empty")
	case strings.ContainsFunc(text, unicode.IsControl):
		return "", errors.New("the file must hold the secret alone, on one line")
	}
	return text, nil
}

// History is the latest secrets of some kind, which must stay hidden after they are replaced.
type History struct {
	mu     sync.Mutex
	values []string
}

// Add makes the values the latest.
func (h *History) Add(values ...string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	all := slices.DeleteFunc(slices.Clone(h.values), func(v string) bool { return slices.Contains(values, v) })
	all = append(all, values...)
	h.values = all[max(0, len(all)-remembered):]
}

// List returns the values, which the caller must not change.
func (h *History) List() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clip(h.values)
}
