package guide

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/input"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/internal/protocol"
)

// maxBytes bounds a guide, which a model reads whole.
const maxBytes = 64 << 10

var validName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,63}$`)

// ReadFolder reads the guides of a folder, by name. At is the setting that names the folder.
func ReadFolder(dir string, at problem.Pos, inputs input.Log) (files []*File, err error) {
	// A guide is served to every caller, so no link may bring in a file from elsewhere.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, problem.At(at, "the folder of guides cannot be read (%v); create it, or correct its path", err)
	}
	defer func() { _ = root.Close() }()
	var problems problem.List
	taken := map[string]string{protocol.GuideName: "the safety protocol"}
	err = fs.WalkDir(root.FS(), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden, extension := path != "." && strings.HasPrefix(entry.Name(), "."), filepath.Ext(path)
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if hidden || !entry.IsDir() && !slices.Contains([]string{".md", ".markdown"}, strings.ToLower(extension)) {
			return nil
		}
		inputs.Note(filepath.Join(dir, path))
		if entry.IsDir() {
			return nil
		}
		name, pos := nameOf(strings.TrimSuffix(path, extension)), problem.Pos{File: source.Display(filepath.Join(dir, path))}
		switch {
		case !validName.MatchString(name):
			problems.Add(pos, "a guide's name is its file's; rename the file with at most 64 ASCII letters, digits, hyphens and underscores")
		case taken[name] != "":
			problems.Add(pos, "the name %q belongs to %s; rename this file", name, taken[name])
		default:
			taken[name] = pos.File
			if file, err := readFile(root, path, name, pos); !problems.Absorb(pos, err) {
				files = append(files, file)
			}
		}
		return nil
	})
	problems.Absorb(at, err)
	if files == nil && problems == nil {
		problems.Add(at, "%s has no Markdown file; add a guide, or remove this key", source.Display(dir))
	}
	slices.SortFunc(files, func(a, b *File) int { return strings.Compare(a.Name, b.Name) })
	return files, problems.Err()
}

// nameOf turns a path such as "Billing/Late invoices" into billing-late-invoices.
func nameOf(path string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(path), func(r rune) bool { return strings.ContainsRune("/ .", r) }), "-")
}

func readFile(root *os.Root, path, name string, pos problem.Pos) (*File, error) {
	info, err := root.Stat(path)
	if err != nil {
		return nil, problem.At(pos, "this guide cannot be read (%v); put the file itself in the folder", err)
	}
	if !info.Mode().IsRegular() || info.Size() > maxBytes {
		return nil, problem.At(pos, "a guide is a file of at most %d KiB; split this one", maxBytes>>10)
	}
	content, err := root.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(name, pos.File, content)
}
