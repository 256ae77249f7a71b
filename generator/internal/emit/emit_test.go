package emit_test

import (
	"bytes"
	"go/format"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen"
	"github.com/mcpgen/mcpgen/generator"
	"github.com/mcpgen/mcpgen/generator/output"
	"github.com/mcpgen/mcpgen/internal/test/shared"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	check(t, err)
	return string(text)
}

// generate returns the files of the project in testdata, after an edit to its document.
func generate(t *testing.T, edit *strings.Replacer) generator.Files {
	t.Helper()
	dir, document := t.TempDir(), read(t, "testdata/openapi.yaml")
	if edit != nil {
		document = edit.Replace(document)
	}
	check(t, os.WriteFile(filepath.Join(dir, "openapi.yaml"), []byte(document), 0o644))
	check(t, os.WriteFile(filepath.Join(dir, "mcpgen.yaml"), []byte(read(t, "testdata/mcpgen.yaml")), 0o644))
	files, _, err := generator.Generate(filepath.Join(dir, "mcpgen.yaml"))
	check(t, err)
	return files
}

func TestFilesAreReadable(t *testing.T) {
	files := generate(t, nil)
	for name, text := range files {
		if path.Ext(name) != ".go" {
			continue
		}
		if formatted, err := format.Source(text); err != nil || !bytes.Equal(formatted, text) {
			t.Errorf("gofmt would change %s (%v)", name, err)
		}
		if !bytes.Contains(files[".gitattributes"], []byte("\n/"+name+" linguist-generated\n")) {
			t.Errorf("%s is not marked as generated", name)
		}
		for line := range strings.Lines(string(text)) {
			if !strings.HasSuffix(name, "_data.go") && (len(line) > 160 || strings.Contains(line, `"type":`)) {
				t.Errorf("%s has the line %s", name, line)
			}
		}
	}
	if !bytes.Contains(files["refunds_tools.go"], []byte("\t\"encoding/json\"\n\n\t\""+mcpgen.Module)) {
		t.Errorf("the imports are not grouped:\n%.300s", files["refunds_tools.go"])
	}
}

func TestAChangeStaysWithItsOperation(t *testing.T) {
	before := generate(t, nil)
	after := generate(t, strings.NewReplacer("        - {name: id, in: path, required: true, schema: {type: string, pattern",
		"        - {name: expand, in: query, schema: {enum: [items, buyer]}}\n        - {name: id, in: path, required: true, schema: {type: string, pattern"))
	if bytes.Equal(before["orders_tools.go"], after["orders_tools.go"]) {
		t.Fatal("the edit changed nothing")
	}
	for name, text := range after {
		if path.Ext(name) != ".go" || name == "orders_tools.go" {
			continue
		}
		for line := range bytes.Lines(text) {
			if !bytes.Contains(before[name], line) && !bytes.Contains(line, []byte("GetOrder")) {
				t.Errorf("%s gained %s", name, line)
			}
		}
	}
}

// The tests in testdata use the generated types as a program would.
func TestTypesInUse(t *testing.T) {
	files, dir := generate(t, nil), t.TempDir()
	module := strings.Replace(read(t, shared.Repository(t, "go.mod")), mcpgen.Module, "shop", 1)
	files["go.mod"] = []byte(module + "require " + mcpgen.Module + " v0.0.0\nreplace " + mcpgen.Module + " => " + strconv.Quote(shared.Repository(t, ".")) + "\n")
	files["go.sum"] = []byte(read(t, shared.Repository(t, "go.sum")))
	files["types_test.go"] = []byte(read(t, "testdata/types_test.go"))
	changes, err := output.Plan(dir, files)
	check(t, err)
	check(t, output.Apply(changes))
	command := exec.CommandContext(t.Context(), "go", "test", ".")
	command.Dir, command.Env = dir, append(os.Environ(), "GOPROXY=off", "GOWORK=off")
	if out, err := command.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
