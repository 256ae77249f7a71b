//go:build interop

// Package jobs does ten jobs on Whop's document, with scripts and call by call, and counts what passes through the model.
package jobs

import (
	"bufio"
	"compress/gzip"
	"crypto/rand"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen/internal/test/shared"
)

var binary = flag.String("mcpgen", "", "an mcpgen `program` that is built already")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func encoded(v any) string {
	text, _ := json.Marshal(v)
	return string(text)
}

func TestTenJobs(t *testing.T) {
	mcpgen := mcpgenOnWhop(t)
	models := sampleRecords(t, mcpgen("mock", "--port", "0"))
	var current atomic.Pointer[business]
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { current.Load().ServeHTTP(w, r) }))
	defer api.Close()
	// Each way has a ledger of its own, or it would be warned that it repeats the others.
	connect := func(toolset string) *mcp.ClientSession {
		command := mcpgen("serve", "--toolset", toolset, "--profile", "admin", "--backend-url", api.URL, "--state-dir", t.TempDir())
		command.Env = []string{"WHOP_API_KEY=the-api-key", "WHOP_MCP_SERVER_APPROVAL=token"}
		session, err := mcp.NewClient(&mcp.Implementation{Name: "jobs"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: command}, nil)
		must(t, err)
		t.Cleanup(func() { _ = session.Close() })
		return session
	}
	code, whole, choosy := connect("code"), connect("full"), connect("full")

	table := "\n| Job | Writes | Script: calls | Script: bytes | Call by call: calls | Bytes | Ratio | Bytes with `mcp_fields` | Ratio |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|\n"
	for _, j := range jobs {
		do := func(session *mcp.ClientSession, way func(*model) any) (*model, string, *business) {
			current.Store(newBusiness(models))
			m := &model{T: t, session: session, intent: j.name}
			return m, encoded(way(m)), current.Load()
		}
		script, answer, after := do(code, j.withScript)
		if script.calls > 3 || answer == "null" && after.writes == nil {
			t.Errorf("%s took %d calls, to answer %s and write %q", j.name, script.calls, answer, after.writes)
		}
		table += fmt.Sprintf("| %s | %d | %d | %d ", j.name, len(after.writes), script.calls, script.bytes)
		for _, session := range []*mcp.ClientSession{whole, choosy} {
			m, want, wantAfter := do(session, func(m *model) any { return j.callByCall(m, session == choosy) })
			if answer != want || !reflect.DeepEqual(after.writes, wantAfter.writes) || !reflect.DeepEqual(after.records, wantAfter.records) {
				t.Errorf("%s: the script gave %s and %q, want %s and %q", j.name, answer, after.writes, want, wantAfter.writes)
			}
			if session == whole {
				table += fmt.Sprintf("| %d ", m.calls)
			}
			table += fmt.Sprintf("| %d | %.1f ", m.bytes, float64(m.bytes)/float64(script.bytes))
		}
		table += "|\n"
	}
	t.Log(table)
}

// mcpgenOnWhop returns a way to run mcpgen with the shipped policy, on Whop's own document.
func mcpgenOnWhop(t *testing.T) func(args ...string) *exec.Cmd {
	packed, err := os.Open(shared.Path(t, "whop/openapi-2026-05.yaml.gz"))
	must(t, err)
	defer packed.Close()
	unpacked, err := gzip.NewReader(packed)
	must(t, err)
	document, err := io.ReadAll(unpacked)
	must(t, err)
	spec, program := filepath.Join(t.TempDir(), "whop.yaml"), *binary
	must(t, os.WriteFile(spec, document, 0o600))
	if program == "" {
		program = filepath.Join(t.TempDir(), "mcpgen")
		if out, err := exec.Command("go", "build", "-o", program, "../../cmd/mcpgen").CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
	}
	return func(args ...string) *exec.Cmd {
		return exec.Command(program, append(args, "-c", shared.Repository(t, "specs/whop/mcpgen.yaml"), "--spec", spec)...)
	}
}

// sampleRecords has "mcpgen mock" make a record of each kind from the document, so that records have their real fields.
func sampleRecords(t *testing.T, mock *exec.Cmd) map[string]object {
	out, err := mock.StdoutPipe()
	must(t, err)
	must(t, mock.Start())
	defer func() { _, _ = mock.Process.Kill(), mock.Wait() }()
	url, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	models := map[string]object{}
	for kind := range sizes {
		reply, err := http.Get(strings.TrimSpace(url) + "/" + kind + "?company_id=" + company)
		must(t, err)
		var page struct{ Data [1]object }
		must(t, json.NewDecoder(reply.Body).Decode(&page))
		must(t, reply.Body.Close())
		models[kind] = page.Data[0]
	}
	return models
}

// model makes tool calls, and counts the bytes of their names, their arguments and their results' text.
type model struct {
	*testing.T
	session      *mcp.ClientSession
	intent       string
	calls, bytes int
}

type answer struct {
	Result    any
	Complete  bool
	Data      []object
	Token     string                  `json:"mcp_confirmation_token"`
	Truncated *struct{ Returned int } `json:"mcp_truncated"`
	Reply     struct {
		NextPage object `json:"next_page"`
	} `json:"mcp_reply"`
}

func (m *model) call(tool string, args object) (a answer) {
	args = changed(args, object{"intent": m.intent, "intent_id": "3f2b8c1e-7d4a-4b6f-9a21-5c0e8d7f6a13"})
	got, err := m.session.CallTool(m.Context(), &mcp.CallToolParams{Name: tool, Arguments: args})
	must(m.T, err)
	m.calls, m.bytes = m.calls+1, m.bytes+len(tool)+len(encoded(args))
	for _, block := range got.Content {
		text := block.(*mcp.TextContent).Text
		if got.IsError {
			m.Fatalf("%s: %s gave %s", m.intent, tool, text)
		}
		m.bytes += len(text)
		if strings.HasPrefix(text, "{") {
			must(m.T, json.Unmarshal([]byte(text), &a))
		}
	}
	return a
}

func confirming(token string) object {
	return object{"mcp_confirmation_token": token, "idempotency_key": rand.Text()}
}

func (l list) tool() string { return strings.ReplaceAll(l.kind, "_", "-") + "_list" }

func (l list) arguments() object {
	return changed(object{"company_id": company, "first": 100}, l.filters)
}

func (j job) withScript(m *model) any {
	var reading strings.Builder
	for _, l := range j.lists {
		fmt.Fprintf(&reading, "const %s = []; for await (const item of api[%q].all(%s)) %[1]s.push(item);\n", l.kind, l.tool(), encoded(l.arguments()))
	}
	got := m.call("run_code", object{"code": reading.String() + j.script})
	for done := got.Token == ""; !done && m.calls <= 3; {
		done = m.call("run_plan", object{"mcp_confirmation_token": got.Token, "idempotency_key": got.Token[:26]}).Complete
	}
	return got.Result
}

func (j job) callByCall(m *model, choosesFields bool) any {
	lists := make([][]object, len(j.lists))
	for i, l := range j.lists {
		args := l.arguments()
		if choosesFields {
			args["mcp_fields"] = strings.Fields("data." + strings.ReplaceAll(l.fields, " ", " data."))
		}
		for skipped := 0; args != nil; {
			got := m.call(l.tool(), args)
			lists[i] = append(lists[i], got.Data...)
			if got.Truncated != nil {
				skipped += got.Truncated.Returned
				args["mcp_skip"] = skipped
			} else {
				args, skipped = got.Reply.NextPage, 0
			}
		}
	}
	worked, writes := j.byHand(lists)
	for _, w := range writes {
		if token := m.call(w.tool, w.args).Token; token != "" {
			m.call(w.tool, changed(w.args, confirming(token)))
		}
	}
	return worked
}
