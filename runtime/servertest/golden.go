package servertest

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/internal/snapshot"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Golden is the test that mcpgen generates. It holds a server, with all its gates on, to the reviewed files in a
// surface folder. The server must list exactly those tools, and each tool must pass these checks:
//
//   - Its example causes the recorded request, once, through MCP and through its methods of the typed client.
//   - The request carries the credentials that its security schemes name. No reply or audit line shows one.
//   - If the tool is consequential, it sends nothing until it is confirmed. Where a person is needed, only a person can confirm.
//   - If it has tiers, the least and the most that each one takes get that tier's approver.
//   - If its rule states a profile, that profile can use the tool and the one below cannot.
//   - If it has a lookup, the preview shows what the lookup read, or says that the lookup failed.
//   - If it has a limit, a call at the cap runs and a call over the cap is refused. Several users together use up a shared cap.
//   - If it names accounts, a connection that is bound to one account is refused another.
//
// If no valid arguments are found for one of the checks, the tool's test is skipped after the others, with the reason.
func Golden(t *testing.T, s *call.Server, dir string, client map[string]Methods) {
	surface, tools := os.DirFS(dir), s.Catalog.Tools
	r := newRig(t, s)
	h := r.Harness

	var server snapshot.Server
	read(t, surface, snapshot.ServerFile, &server)
	same(t, snapshot.ServerFile, snapshot.Server{Format: snapshot.Version, Server: s.Catalog}, server)
	for _, definition := range s.Catalog.Definitions {
		var schema catalog.JSON
		name := path.Join(snapshot.SchemasDir, definition.Name+".json")
		read(t, surface, name, &schema)
		same(t, name, definition.Schema, schema)
	}
	for _, g := range s.Catalog.Guides {
		name := snapshot.GuideFile(g.Name)
		if text, err := fs.ReadFile(surface, name); err != nil || strings.ReplaceAll(string(text), "\r\n", "\n") != g.Text {
			t.Errorf("%s is not the guide that the server has; run mcpgen generate", name)
		}
	}

	listed := h.listAll(s.Catalog.Principals)
	for _, name := range s.Catalog.Builtins.Names() {
		delete(listed, name)
	}
	if files, _ := fs.Glob(surface, snapshot.ToolsDir+"/*.json"); len(listed) != len(files) {
		t.Errorf("tools/list has %d tools and %s has %d", len(listed), dir, len(files))
	}
	for _, tool := range tools {
		t.Run(tool.Name, func(t *testing.T) {
			var want snapshot.Tool
			read(t, surface, path.Join(snapshot.ToolsDir, tool.Name+".json"), &want)
			same(t, "tools/list", cmp.Or(listed[tool.Name], "null"), want.Listed)
			same(t, "the catalog", snapshot.Of(tool).Plan, want.Plan)
			if want.Example == nil {
				t.Skip("no valid arguments were found: give this tool an example in mcpgen.yaml")
			}
			r.prove(t, &want, client[tool.Name])
		})
	}
}

// listAll returns, by name, the entries of tools/list that any principal sees.
func (h *Harness) listAll(principals []string) map[string]catalog.JSON {
	listed := map[string]catalog.JSON{}
	for _, h.Caller.Principal = range append([]string{h.Caller.Principal}, principals...) {
		for _, entry := range h.List() {
			var tool struct {
				Name string `json:"name"`
			}
			_ = json.Unmarshal([]byte(entry), &tool) // without a name, it matches no file
			listed[tool.Name] = entry
		}
	}
	return listed
}

func read(t testing.TB, surface fs.FS, name string, into any) {
	t.Helper()
	if err := snapshot.Read(surface, name, into); err != nil {
		t.Fatalf("%v; run mcpgen generate", err)
	}
}

// same reports the first line at which two values differ as files.
func same(t testing.TB, what string, got, want any) {
	t.Helper()
	lines := func(v any) []string {
		text, err := snapshot.Marshal(v)
		if err != nil {
			t.Fatal(err)
		}
		return strings.Split(string(text), "\n")
	}
	gotLines, wantLines := lines(got), lines(want)
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Errorf("%s differs from surface/:\n got %s\nwant %s", what, strings.TrimSpace(gotLines[i]), strings.TrimSpace(wantLines[i]))
			return
		}
	}
}
