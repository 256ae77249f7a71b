package servertest

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/internal/snapshot"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Golden holds a server to the reviewed files in a surface folder: it lists
// exactly those tools, each example causes exactly its recorded request, and a
// consequential tool sends nothing until it is confirmed.
func Golden(t *testing.T, s *call.Server, dir string) {
	surface := os.DirFS(dir)
	var h *Harness
	for _, tool := range s.Catalog.Tools {
		if tool.Request == nil {
			s.Implement(tool.Name, func(context.Context, struct{}) (struct{}, error) {
				h.record(nil)
				return struct{}{}, nil
			})
		}
	}
	// The examples show how arguments are sent. They know nothing of real accounts and amounts.
	tools := s.Catalog.Tools
	s.Keep(func(tool *catalog.Tool) bool {
		tool.AccountPaths, tool.Safety.Limit, tool.Safety.Lookup, tool.Safety.PersonOnly = nil, nil, nil, false
		return true
	})
	h = Start(t, s, nil)

	var server snapshot.Server
	read(t, surface, snapshot.ServerFile, &server)
	same(t, snapshot.ServerFile, snapshot.Server{Format: snapshot.Version, Server: s.Catalog}, server)
	for _, definition := range s.Catalog.Definitions {
		var schema catalog.JSON
		name := path.Join(snapshot.SchemasDir, definition.Name+".json")
		read(t, surface, name, &schema)
		same(t, name, definition.Schema, schema)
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
			if h.t = t; len(tool.Principals) > 0 {
				h.Caller.Principal = tool.Principals[0]
			}
			h.checkExample(&want)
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

func (h *Harness) checkExample(want *snapshot.Tool) {
	t, name, safety := h.t, want.Plan.Name, &want.Plan.Safety
	decoded, _ := value.Decode([]byte(want.Example.Arguments))
	args, _ := decoded.(value.Object)
	call := func() string {
		text, _ := h.Call(name, string(value.Append(nil, args)))
		return text
	}
	if _, declared := args[catalog.KeyArg]; safety.Keyed() && !declared {
		args[catalog.KeyArg] = "golden"
	}
	if want.Plan.Intent {
		args[catalog.IntentArg], args[catalog.IntentIDArg] = "golden", "00000000-0000-4000-8000-000000000000"
	}
	if safety.Consequential {
		text := call()
		if sent := h.Requests(); len(sent) > 0 {
			t.Fatalf("the tool ran before it was confirmed")
		}
		var preview struct {
			Token string `json:"mcp_confirmation_token"`
		}
		if json.Unmarshal([]byte(text), &preview) != nil || preview.Token == "" {
			t.Fatalf("want a preview, got %s", text)
		}
		args[catalog.TokenArg] = preview.Token
	}
	text := call()
	sent := h.Requests()
	if len(sent) != 1 {
		t.Fatalf("the tool ran %d times, want once; it answered %s", len(sent), text)
	}
	if got, recorded := sent[0], want.Example.Request; recorded != nil {
		// The example has a placeholder where the server puts the key.
		for _, line := range got.Headers {
			if name, key, _ := strings.Cut(line, ": "); safety.Keyed() && strings.EqualFold(name, cmp.Or(safety.KeyHeader, "Idempotency-Key")) {
				unkey := strings.NewReplacer(key, strings.Trim(string(catalog.KeyPlaceholder), `"`))
				got.Line, got.Body = unkey.Replace(got.Line), unkey.Replace(got.Body)
			}
		}
		// The runtime adds headers of its own.
		got.Headers = slices.DeleteFunc(got.Headers, func(line string) bool { return !slices.Contains(recorded.Headers, line) })
		same(t, "the request", got, recorded)
	}
	if safety.Keyed() {
		if call(); len(h.Requests()) > 0 {
			t.Error("a retry with the same key ran the tool again")
		}
	}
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
