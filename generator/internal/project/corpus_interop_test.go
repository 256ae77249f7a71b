//go:build interop

package project_test

import (
	"bytes"
	"go/format"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/project"
	"github.com/mcpgen/mcpgen/generator/internal/scaffold"
)

func TestCorpusCompiles(t *testing.T) { eachDocument(t, "corpus/*.gz", initAndTest) }

func TestWhopCompiles(t *testing.T) { eachDocument(t, "whop/openapi-*.gz", initAndTest) }

func initAndTest(t *testing.T, dir, spec string) {
	proposal, _, err := scaffold.Init(t.Context(), scaffold.Options{Dir: dir, Spec: spec, Name: "api"})
	check(t, err)
	writeModule(t, proposal.Project, "api-mcp")

	files, again, err := project.Generate(filepath.Join(dir, "mcpgen.yaml"))
	check(t, err)
	if changes, err := again.Changes(); err != nil || changes != nil {
		t.Errorf("a second run changes %d files (%v)", len(changes), err)
	}
	for name, text := range files {
		if filepath.Ext(name) != ".go" {
			continue
		}
		if formatted, err := format.Source(text); err != nil || !bytes.Equal(formatted, text) {
			t.Errorf("gofmt would change %s (%v)", name, err)
		}
	}
	mustGo(t, dir, "vet", "./...")
	out := mustGo(t, dir, "test", "-v", "./generated/...")
	if passed, tools := strings.Count(out, "--- PASS: TestGolden/"), len(again.Surface.Entries); passed != tools {
		t.Errorf("%d golden tests passed, for %d operations", passed, tools)
	}
}
