package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

// TestMain lets the test binary stand in for the program.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_PROGRAM") != "" {
		main()
	}
	os.Exit(m.Run())
}

const (
	coreFeatures    = `"kinds":["newsflash","hotlist"],"sources":true,"sourceSchema":true,"current":true`
	historyFeatures = coreFeatures + `,"batchCurrent":true,"history":true,"historySearch":true,"trendSeries":true,"coverage":true`
	coverage        = `{"historyEnabled":true,"complete":true}`
)

// capabilities takes the members of features, and any further members of its own.
func capabilities(features string, more ...string) string {
	members := append(more, `"backend":{"name":"mock","version":"9"},"boardKeyVersion":1,"features":{`+features+`}`)
	return "{" + strings.Join(members, ",") + "}"
}

func success(data string) http.HandlerFunc {
	return servertest.Reply(200, `{"data":`+data+`,"meta":{"requestId":"r"}}`)
}

func failure(status int, code string, retryable bool) http.HandlerFunc {
	return servertest.Reply(status, fmt.Sprintf(`{"error":{"code":%q,"message":"No.","retryable":%t},"meta":{"requestId":"r"}}`, code, retryable))
}

// backend is a mock that records what it is sent.
type backend struct {
	*httptest.Server
	mu       sync.Mutex
	received []request
}

type request struct {
	*http.Request
	body string
}

func newBackend(t *testing.T, atStart, later http.HandlerFunc) *backend {
	b := new(backend)
	b.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		b.mu.Lock()
		b.received = append(b.received, request{r, string(body)})
		b.mu.Unlock()
		if r.URL.Path == "/api/v1/capabilities" {
			atStart(w, r)
		} else {
			later(w, r)
		}
	}))
	t.Cleanup(b.Close)
	return b
}

// healthy has every feature but navigation.
func healthy(t *testing.T, later http.HandlerFunc) *backend {
	return newBackend(t, success(capabilities(historyFeatures)), later)
}

// take returns the requests since it was last called.
func (b *backend) take() (taken []request) {
	b.mu.Lock()
	defer b.mu.Unlock()
	taken, b.received = b.received, nil
	return taken
}

func (b *backend) last(t *testing.T) request {
	t.Helper()
	taken := b.take()
	if len(taken) == 0 {
		t.Fatal("the backend was sent nothing")
	}
	return taken[len(taken)-1]
}

// program prepares a process that knows no backend but b. A variable is given without its prefix.
func (b *backend) program(t *testing.T, args, config string, variables ...string) *exec.Cmd {
	t.Helper()
	command := exec.CommandContext(t.Context(), os.Args[0], strings.Fields(args)...)
	if config != "" {
		file := filepath.Join(t.TempDir(), "config.toml")
		must(t, os.WriteFile(file, []byte(config), 0o600))
		command.Args = append(command.Args, "--config", file)
	}
	command.Env = []string{"RUN_AS_PROGRAM=1", "WHATSHOT_MCP_BACKEND_URL=" + b.URL + "/api/v1"}
	for _, variable := range variables {
		command.Env = append(command.Env, "WHATSHOT_MCP_"+variable)
	}
	return command
}

// finish runs a command to its end.
func finish(command *exec.Cmd) (exit int, output string) {
	out, _ := command.CombinedOutput()
	return command.ProcessState.ExitCode(), strings.TrimSpace(string(out))
}

func freePort(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}

// server is the running program.
type server struct {
	t *testing.T
	// url is the MCP endpoint, and header is sent with every request.
	url    string
	header http.Header
}

func (b *backend) serve(t *testing.T, config string, variables ...string) *server {
	t.Helper()
	return listening(t, b.program(t, "serve --port "+freePort(t), config, variables...))
}

func listening(t *testing.T, command *exec.Cmd) *server {
	t.Helper()
	log, err := command.StderrPipe()
	must(t, err)
	must(t, command.Start())
	t.Cleanup(func() { _ = command.Wait() })
	var said []string
	for lines := bufio.NewScanner(log); lines.Scan(); said = append(said, lines.Text()) {
		if line := document(lines.Text()); line.at("msg") == "listening" {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return &server{t, line.at("url"), http.Header{}}
		}
	}
	t.Fatalf("the server did not start: %q", said)
	return nil
}

type reply struct {
	status int
	header http.Header
	body   document
}

func (s *server) send(method, path, body string) reply {
	s.t.Helper()
	r, err := http.NewRequestWithContext(s.t.Context(), method, s.url, strings.NewReader(body))
	must(s.t, err)
	r.URL.Path, r.Header, r.Host = cmp.Or(path, r.URL.Path), s.header.Clone(), s.header.Get("Host")
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Accept", "application/json, text/event-stream")
	response, err := http.DefaultClient.Do(r)
	must(s.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	must(s.t, err)
	return reply{response.StatusCode, response.Header, document(bytes.TrimSpace(text))}
}

func (s *server) get(path string) reply { return s.send(http.MethodGet, path, "") }

func (s *server) rpc(method, params string) reply {
	s.t.Helper()
	return s.send(http.MethodPost, "", fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`, method, params))
}

func (s *server) list() reply { return s.rpc("tools/list", "{}") }

// call returns a result's text, having checked that a success, and only that, repeats it as structured content.
func (s *server) call(tool, arguments string) document {
	s.t.Helper()
	answer := s.rpc("tools/call", fmt.Sprintf(`{"name":"whatshot_%s","arguments":%s}`, tool, arguments)).body
	var parsed struct {
		Result struct {
			Content           []struct{ Text string }
			StructuredContent json.RawMessage
			IsError           bool
		}
	}
	got := &parsed.Result
	if json.Unmarshal([]byte(answer), &parsed) != nil || len(got.Content) != 1 {
		s.t.Fatalf("%s answered %s", tool, answer)
	}
	if got.IsError && got.StructuredContent != nil || !got.IsError && string(got.StructuredContent) != got.Content[0].Text {
		s.t.Errorf("%s answered %s", tool, answer)
	}
	return document(got.Content[0].Text)
}

// document is JSON, or the text of an error.
type document string

// at is the value at a dotted path, as text. Several are joined with spaces.
func (d document) at(path string) string {
	decoded, _ := value.Decode([]byte(d))
	return strings.Trim(fmt.Sprint(value.At(decoded, path)), "[]")
}

func (d document) has(t *testing.T, want map[string]string) {
	t.Helper()
	for path, text := range want {
		if got := d.at(path); got != text {
			t.Errorf("%s is %q, want %q, in %s", path, got, text, d)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func contains[Text ~string](t *testing.T, text Text, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(string(text), part) {
			t.Errorf("%q is missing from %s", part, text)
		}
	}
}
