package lint_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/lint"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/scaffold"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// build makes a surface with one GET for each list of members.
func build(t *testing.T, operations ...string) *surface.Surface {
	t.Helper()
	text := "openapi: 3.1.0\ninfo: {title: T, version: '1'}\npaths:\n"
	for i, members := range operations {
		text += fmt.Sprintf("  /p%d: {get: {%s, responses: {}}}\n", i, members)
	}
	spec := filepath.Join(t.TempDir(), "openapi.yaml")
	if err := os.WriteFile(spec, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	p, err := scaffold.Propose(filepath.Dir(spec), spec, "greenhouse", nil)
	if err != nil {
		t.Fatal(err)
	}
	return p.Project.Surface
}

func TestEachFaultIsOneFinding(t *testing.T) {
	wide := func(count int) string {
		var fields []string
		for i := range count {
			fields = append(fields, fmt.Sprintf("f%d: {type: string, description: %s}", i, strings.Repeat("x", 900)))
		}
		return "summary: S, parameters: [{name: q, in: query, description: A filter, schema: {type: object, properties: {" + strings.Join(fields, ", ") + "}}}]"
	}
	for want, operations := range map[string][]string{
		"":                             {"operationId: getFern, summary: S", `operationId: listFerns, summary: "سرخس\u200cها"`},
		"get_fern has no description":  {"operationId: getFern"},
		"does not describe q":          {"summary: S, parameters: [{name: q, in: query, schema: {type: string}}]"},
		"is easily taken for get_fern": {"operationId: getFern, summary: S", "operationId: getFerns, summary: S"},
		"past ChatGPT's":               {wide(23)},
		"too large to list whole":      {wide(40)},
		"characters together":          {"summary: S, operationId: " + strings.Repeat("a", 50)},
		"invisible characters":         {`summary: "S\u200b"`},
	} {
		findings := lint.Check(build(t, operations...), problem.Pos{})
		if len(findings) != min(len(want), 1) || !strings.Contains(findings.Error(), want) {
			t.Errorf("want %q, got: %v", want, findings)
		}
	}
}

func TestToolsetAdviceStartsPastALimit(t *testing.T) {
	advice := func(tools int, toolset string) string {
		return lint.ToolsetAdvice(&catalog.Catalog{Tools: make([]*catalog.Tool, tools), Defaults: catalog.Defaults{Toolset: toolset}})
	}
	if got := advice(40, "") + advice(600, catalog.DynamicToolset); got != "" {
		t.Error(got)
	}
	if got := advice(128, ""); !strings.Contains(got, "Cursor") || strings.Contains(got, "VS Code") || !strings.Contains(got, "--toolset dynamic") {
		t.Error(got)
	}
}

func TestNotesNameTheirTool(t *testing.T) {
	s := build(t, "operationId: getFern, summary: S")
	s.Entries[0].Operation.Notes = []string{"a header is not offered"}
	if got := lint.Notes(s).Error(); !strings.HasSuffix(got, "note: get_fern: a header is not offered") {
		t.Error(got)
	}
}
