package contract

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/input"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/source"
)

var digest = regexp.MustCompile(`^(?:sha256[:-])?([0-9a-fA-F]{64})$`)

// entry is a file's path, as a manifest gives it, and its digest.
type entry struct {
	path, sum string
	at        *source.Node
}

// entries finds {"path": "digest"} members and {"path": …, "sha256": …} objects, at any depth.
func entries(n *source.Node) (found []entry) {
	if match := digest.FindStringSubmatch(n.Str()); match != nil {
		path := n.Key
		if path == "sha256" {
			path = cmp.Or(n.Parent.Get("path").Str(), n.Parent.Get("file").Str(), n.Parent.Key)
		}
		return []entry{{path, strings.ToLower(match[1]), n}}
	}
	for _, child := range n.Children {
		found = append(found, entries(child)...)
	}
	return found
}

// verify checks that the listed files have their digests, and that every schema in the folder is listed.
func verify(loader *source.Loader, manifest, folder string) error {
	file, err := loader.Open(manifest)
	if err != nil {
		return err
	}
	var problems problem.List
	var listed []string
	for _, e := range entries(file.Root) {
		path, content := locate(loader, e.path, filepath.Dir(manifest), filepath.Dir(filepath.Dir(manifest)), folder)
		listed = append(listed, path)
		switch {
		case path == "":
			problems.Add(e.at.Pos(), "%s is in the manifest but cannot be read; restore it or export the contracts again", e.path)
		// Git may have checked the file out with other line ends.
		case source.Sum(content) != e.sum && source.Sum(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))) != e.sum:
			problems.Add(e.at.Pos(), "%s does not have this digest; restore it or export the contracts again", source.Display(path))
		}
	}
	files, err := schemaFiles(folder, loader.Inputs)
	for _, path := range files {
		if !slices.Contains(listed, path) && path != manifest {
			problems.Add(file.Root.Pos(), "%s is not in the manifest; export the contracts again", source.Display(path))
		}
	}
	problems.Absorb(file.Root.Pos(), err)
	return problems.Err()
}

func locate(loader *source.Loader, name string, bases ...string) (path string, content []byte) {
	if !filepath.IsLocal(name) {
		return "", nil
	}
	for _, base := range bases {
		path = filepath.Join(base, filepath.FromSlash(name))
		if content, err := loader.Bytes(path); err == nil {
			return path, content
		}
	}
	return "", nil
}

func schemaFiles(folder string, inputs input.Log) (files []string, err error) {
	err = filepath.WalkDir(folder, func(path string, d os.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case path != folder && strings.HasPrefix(d.Name(), ".") || d.Name() == "node_modules":
			if d.IsDir() {
				return filepath.SkipDir
			}
		case d.IsDir():
			inputs.Note(path)
		case slices.Contains([]string{".json", ".yaml", ".yml"}, strings.ToLower(filepath.Ext(path))):
			files = append(files, path)
		}
		return nil
	})
	return files, err
}
