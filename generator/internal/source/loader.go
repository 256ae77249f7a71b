package source

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/input"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
)

// Loader reads each file once, and only where the project allows.
type Loader struct {
	// Pins holds the SHA-256 of each URL that may be fetched. Unpinned takes the place of one that is not known yet.
	Pins map[string]string
	// Warnings gathers what was odd but readable.
	Warnings problem.List
	// Inputs, if set, is told of each file before it is read.
	Inputs input.Log

	folders []string
	files   map[string]loaded
}

type loaded struct {
	file *File
	err  error
}

// NewLoader returns a loader that may follow references within the folders.
func NewLoader(folders ...string) *Loader {
	l := &Loader{Pins: map[string]string{}, files: map[string]loaded{}}
	for _, folder := range folders {
		l.Allow(folder)
	}
	return l
}

// Allow lets references reach a folder.
func (l *Loader) Allow(folder string) {
	if resolved, err := realPath(folder); err == nil {
		l.folders = append(l.folders, resolved)
	}
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// IsURL tells a URL from a path.
func IsURL(location string) bool {
	return strings.HasPrefix(location, "https://") || strings.HasPrefix(location, "http://")
}

// Open reads a file or URL that the user named. References may then reach the rest of its folder.
func (l *Loader) Open(location string) (*File, error) {
	if IsURL(location) {
		return l.load(location)
	}
	path, err := filepath.Abs(location)
	if err != nil {
		return nil, err
	}
	l.Allow(filepath.Dir(path))
	return l.load(path)
}

// follow reads a file or URL that a document named.
func (l *Loader) follow(location string) (*File, error) {
	if _, known := l.files[location]; known || IsURL(location) {
		return l.load(location)
	}
	resolved, err := realPath(location)
	inside := func(folder string) bool {
		relative, err := filepath.Rel(folder, resolved)
		return err == nil && filepath.IsLocal(relative)
	}
	if err == nil && !slices.ContainsFunc(l.folders, inside) {
		return nil, fmt.Errorf("%s is outside the project; to allow it, add its folder to references.folders", Display(location))
	}
	return l.load(location)
}

func (l *Loader) load(location string) (*File, error) {
	result, known := l.files[location]
	if !known {
		var text []byte
		if text, result.err = l.Bytes(location); result.err == nil {
			result.file, result.err = parseFile(location, text)
		}
		if result.err == nil {
			l.Warnings = append(l.Warnings, result.file.Repeats...)
		}
		l.files[location] = result
	}
	return result.file, result.err
}

func parseFile(location string, text []byte) (*File, error) {
	if strings.HasSuffix(location, ".gz") {
		unzipped, err := gzip.NewReader(bytes.NewReader(text))
		if err == nil {
			text, err = readBounded(unzipped)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", Display(location), err)
		}
	}
	return Parse(location, Display(location), text)
}

// Bytes returns the content of a file or of a pinned URL.
func (l *Loader) Bytes(location string) ([]byte, error) {
	if IsURL(location) {
		return l.download(location)
	}
	info, err := os.Stat(location)
	if err == nil && info.Size() > MaxFileBytes {
		return nil, fmt.Errorf("%s: %w", Display(location), errTooLarge)
	}
	l.Inputs.Note(location)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s does not exist", Display(location))
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", Display(location))
	}
	return os.ReadFile(location)
}

var errTooLarge = fmt.Errorf("it is larger than %d MiB; split it with $ref", MaxFileBytes>>20)

func readBounded(r io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(r, MaxFileBytes+1))
	if len(text) > MaxFileBytes {
		return nil, errTooLarge
	}
	return text, err
}

// Display shortens a path that lies under the working folder.
func Display(location string) string {
	if here, err := os.Getwd(); err == nil && !IsURL(location) {
		if relative, err := filepath.Rel(here, location); err == nil && len(relative) < len(location) {
			return relative
		}
	}
	return location
}
