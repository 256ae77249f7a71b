//go:build interop && linux

package live

import (
	"crypto/rand"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

type object = map[string]any

// project is what a user has after mcpgen init, with the lookups accepted and the document's mistakes overridden.
type project struct {
	api
	dir        string
	env        []string
	operations []operation
	// unordered ends the path of a list that the API returns in a random order.
	unordered string
	// random is the path of a value that the API makes up for each request.
	random string
}

type operation struct{ Operation, Name, Status, Effect string }

func newProject(t *testing.T, a api, document []byte, key string, overrides ...string) *project {
	p := &project{api: a, dir: t.TempDir()}
	p.env = []string{"API_MCP_BACKEND_URL=" + a.url, "API_MCP_BACKEND_API_KEY=" + key, "API_MCP_SERVER_APPROVAL=token", "GOPROXY=off"}
	check(t, os.WriteFile(filepath.Join(p.dir, "openapi.yaml"), document, 0o600))
	p.run(t, "init", "openapi.yaml", "--name", "api")
	file := filepath.Join(p.dir, "mcpgen.yaml")
	config, err := os.ReadFile(file)
	check(t, err)
	if overrides != nil {
		check(t, os.WriteFile(file, append(config, "\noverrides:\n  - "+strings.Join(overrides, "\n  - ")+"\n"...), 0o600))
	}
	if strings.Contains(string(config), "--accept-lookups") {
		p.run(t, "review", "--accept-lookups")
	}
	check(t, json.Unmarshal([]byte(p.run(t, "tools", "--format", "json")), &p.operations))
	for _, op := range p.operations {
		if op.Status != "exposed" {
			t.Errorf("%s is %s", op.Operation, op.Status)
		}
	}
	return p
}

func (p *project) run(t *testing.T, args ...string) string {
	t.Helper()
	return output(t, isolated(p.dir, p.env, append([]string{filepath.Join(installed, "mcpgen")}, args...)...))
}

// session is an MCP client of mcpgen serve.
type session struct {
	t      *testing.T
	client *mcp.ClientSession
	// tools are the names of the tools, by operation.
	tools map[string]string
	calls int
}

func (p *project) connect(t *testing.T, env ...string) *session {
	command := isolated(p.dir, append(env, p.env...), filepath.Join(installed, "mcpgen"), "serve", "--toolset", "full")
	client, err := mcp.NewClient(&mcp.Implementation{Name: "live"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: command}, nil)
	check(t, err)
	t.Cleanup(func() { _ = client.Close() })
	s := &session{t: t, client: client, tools: map[string]string{}}
	for _, op := range p.operations {
		s.tools[op.Operation] = op.Name
	}
	return s
}

// result is a tool's answer.
type result struct {
	failed bool
	// body is the text or the file, and value is the body as JSON.
	body  []byte
	value any
	// note is what the server adds to the API's reply.
	note any
}

// at walks into a JSON value, by names and indexes.
func at(v any, path ...any) any {
	for _, step := range path {
		members, _ := v.(object)
		items, _ := v.([]any)
		v = nil
		if name, named := step.(string); named {
			v = members[name]
		} else if i := step.(int); i < len(items) {
			v = items[i]
		}
	}
	return v
}

func decode(text []byte) (v any) {
	_ = json.Unmarshal(text, &v) // nil stands for what is not JSON
	return v
}

func encode(v any) string {
	text, _ := json.Marshal(v) // it came from JSON, or from a literal
	return string(text)
}

func (s *session) once(operation string, args object) (r result) {
	s.t.Helper()
	got, err := s.client.CallTool(s.t.Context(), &mcp.CallToolParams{Name: s.tools[operation], Arguments: args})
	if err != nil {
		s.t.Fatalf("%s: %v", operation, err)
	}
	for _, block := range got.Content {
		switch block := block.(type) {
		case *mcp.TextContent:
			if note := at(decode([]byte(block.Text)), "mcp_reply"); note != nil && len(got.Content) > 1 {
				r.note = note
			} else if r.body == nil {
				r.body = []byte(block.Text)
			}
		case *mcp.ImageContent:
			r.body = block.Data
		case *mcp.EmbeddedResource:
			r.body = append(block.Resource.Blob, block.Resource.Text...)
		case *mcp.ResourceLink:
			read, err := s.client.ReadResource(s.t.Context(), &mcp.ReadResourceParams{URI: block.URI})
			check(s.t, err)
			r.body = append(read.Contents[0].Blob, read.Contents[0].Text...)
		}
	}
	r.failed, r.value = got.IsError, decode(r.body)
	return r
}

// try calls an operation's tool, and confirms it if it asks.
func (s *session) try(operation string, parts ...object) result {
	s.t.Helper()
	s.calls++
	args := object{}
	for _, part := range parts {
		maps.Copy(args, part)
	}
	r := s.once(operation, args)
	if token := at(r.value, catalog.TokenArg); token != nil {
		args[catalog.TokenArg], args[catalog.KeyArg] = token, rand.Text()
		r = s.once(operation, args)
	}
	return r
}

// do is try for a step that must succeed.
func (s *session) do(operation string, parts ...object) result {
	s.t.Helper()
	r := s.try(operation, parts...)
	if r.failed {
		s.t.Fatalf("%s: %.1000s", operation, r.body)
	}
	return r
}

// pages follows next_page to the end of a list, whose items lie at path.
func (s *session) pages(operation string, args object, path ...any) (items []any) {
	s.t.Helper()
	for range 20 {
		r := s.do(operation, args)
		page, _ := at(r.value, path...).([]any)
		items = append(items, page...)
		if args, _ = at(r.note, "next_page").(object); args == nil {
			return items
		}
	}
	s.t.Fatalf("%s does not end", operation)
	return nil
}

// wantGone checks that the API has nothing at a path any more.
func (a api) wantGone(t *testing.T, target string) {
	t.Helper()
	want(t, "the status of "+target, a.request(t, "GET", target, "").status, 404)
}

// get reads JSON with plain HTTP.
func (a api) get(t *testing.T, target string, path ...any) any {
	t.Helper()
	return at(decode(a.request(t, "GET", target, "").body), path...)
}

func want(t *testing.T, what string, got, wanted any) {
	t.Helper()
	if !reflect.DeepEqual(got, wanted) {
		t.Errorf("%s: got %.300s, want %.300s", what, encode(got), encode(wanted))
	}
}

func column(items []any, name string) (values []any) {
	for _, item := range items {
		values = append(values, at(item, name))
	}
	return values
}

// everyByte is a file that no text encoding survives.
func everyByte() (file []byte) {
	for i := range 1024 {
		file = append(file, byte(i))
	}
	return file
}
