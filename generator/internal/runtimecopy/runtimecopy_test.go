package runtimecopy

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen"
)

// The go command is the judge of what a package needs.
func TestTheCopyIsWhatTheImportsNeed(t *testing.T) {
	const template = `{{$p := .ImportPath}}{{range .GoFiles}}{{$p}}/{{.}} {{end}}{{range .EmbedFiles}}{{$p}}/{{.}} {{end}}` +
		`{{range .IgnoredGoFiles}}{{$p}}/{{.}} {{end}}`
	for _, name := range []string{"catalog", "cli", "oauth"} {
		importPath := mcpgen.Module + "/runtime/" + name
		listed, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", template, importPath).Output()
		if err != nil {
			t.Fatal(err)
		}
		want := []string{".gitattributes", "LICENSE", "go.mod"}
		for file := range strings.FieldsSeq(string(listed)) {
			if file, ours := strings.CutPrefix(file, mcpgen.Module+"/"); ours && !strings.HasSuffix(file, "_test.go") {
				want = append(want, file)
			}
		}
		files, err := Files([]string{"fmt", importPath, mcpgen.Module + "/runtime/misspelled"})
		if slices.Sort(want); err != nil || !slices.Equal(slices.Sorted(maps.Keys(files)), want) {
			t.Errorf("%s: %v\n got %s\nwant %s", name, err, slices.Sorted(maps.Keys(files)), want)
		}
		for name, text := range files {
			if path.Ext(name) != ".go" {
				continue
			}
			if file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ParseComments); err != nil || !ast.IsGenerated(file) {
				t.Errorf("%s is not marked as generated (%v)", name, err)
			}
		}
	}
}

func TestImportsUnder(t *testing.T) {
	root := t.TempDir()
	for name, text := range map[string]string{
		"main.go":              `package main; import "a"`,
		"x/x_test.go":          "//go:build rare\n\npackage x\n\nimport _ \"b\"",
		"y/unfinished.go":      `package y; import "c"; func (`,
		"y/empty.go":           ``,
		"replaced.go":          `package main; import "no"`,
		"testdata/x.go":        `package x; import "no"`,
		"copy/go.mod":          "module " + mcpgen.Module,
		"copy/runtime/main.go": `package x; import "no"`,
	} {
		name = filepath.Join(root, name)
		if os.MkdirAll(filepath.Dir(name), 0o755) != nil || os.WriteFile(name, []byte(text), 0o644) != nil {
			t.Fatal("cannot write", name)
		}
	}
	got, err := ImportsUnder(root, map[string]bool{filepath.Join(root, "replaced.go"): true})
	if err != nil || !slices.Equal(got, []string{"a", "b", "c"}) {
		t.Errorf("got %q, %v", got, err)
	}
}
