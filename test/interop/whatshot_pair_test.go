//go:build interop

package interop

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
)

type whatshotObject = map[string]any

func whatshotMust(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func whatshotOutput(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	var complaints bytes.Buffer
	command.Stderr = &complaints
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, &complaints)
	}
	return strings.TrimSpace(string(out))
}

// whatshotPrograms returns the original's program and ours.
func whatshotPrograms(t *testing.T) [2]string {
	t.Helper()
	ours, err := filepath.Abs("../../build/whatshot-interop/whatshot-mcp")
	whatshotMust(t, err)
	whatshotOutput(t, exec.CommandContext(t.Context(), "go", "build", "-o", ours, "../../cmd/whatshot-mcp"))
	return [2]string{whatshotOutput(t, exec.CommandContext(t.Context(), "./whatshot-venv.sh")), ours}
}

// whatshotPair is the original and our server, in that order, in front of one mock.
type whatshotPair struct {
	urls    [2]string
	backend *httptest.Server
	// capabilities are read at start-up, and again by the original when an analysis finds its copy stale.
	capabilities any

	mu       sync.Mutex
	answer   func(*http.Request) (status int, body any)
	received []any
}

func whatshotEnvelope(data any) any {
	return whatshotObject{"data": data, "meta": whatshotObject{"requestId": "r"}}
}

func startWhatshotPair(t *testing.T, programs [2]string, capabilities any) *whatshotPair {
	t.Helper()
	p := &whatshotPair{capabilities: capabilities}
	p.backend = httptest.NewServer(p)
	t.Cleanup(p.backend.Close)
	for i, program := range programs {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		whatshotMust(t, err)
		p.urls[i] = "http://" + listener.Addr().String()
		whatshotMust(t, listener.Close())
		server := p.command(t, program, "serve", "--port", fmt.Sprint(listener.Addr().(*net.TCPAddr).Port))
		whatshotMust(t, server.Start())
		t.Cleanup(func() { _ = server.Wait() })
		for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
			if connection, err := net.Dial("tcp", listener.Addr().String()); err == nil {
				connection.Close()
				break
			} else if time.Now().After(deadline) {
				t.Fatalf("%s did not start: %v", program, err)
			}
		}
	}
	return p
}

func (p *whatshotPair) command(t *testing.T, program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), program, args...)
	command.Env = []string{"WHATSHOT_MCP_BACKEND_URL=" + p.backend.URL + "/api/v1", "WHATSHOT_MCP_BACKEND_API_KEY=backend-key"}
	return command
}

func (p *whatshotPair) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	if r.URL.Path == "/api/v1/capabilities" {
		_ = json.NewEncoder(w).Encode(p.capabilities)
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	var sent any
	_ = json.NewDecoder(r.Body).Decode(&sent) // a GET has none
	seen := []any{r.Method, r.URL.EscapedPath(), r.URL.Query(), sent}
	for _, name := range []string{"Accept", "Authorization", "Content-Type", "User-Agent", "X-Whatshot-Tool-Name"} {
		seen = append(seen, r.Header.Get(name))
	}
	p.received = append(p.received, seen)
	status, body := p.answer(r)
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

// play sets what the mock answers, and returns what it received before.
func (p *whatshotPair) play(answer func(*http.Request) (int, any)) (received []any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	received, p.received, p.answer = p.received, nil, answer
	return received
}

// whatshotFetch posts the message, or gets the URL if there is none.
func whatshotFetch(t *testing.T, url string, message any) (decoded whatshotObject) {
	t.Helper()
	method, body := http.MethodGet, io.Reader(nil)
	if message != nil {
		text, err := json.Marshal(message)
		whatshotMust(t, err)
		method, body = http.MethodPost, bytes.NewReader(text)
	}
	r, err := http.NewRequestWithContext(t.Context(), method, url, body)
	whatshotMust(t, err)
	r.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Mcp-Protocol-Version": {"2025-06-18"}}
	response, err := http.DefaultClient.Do(r)
	whatshotMust(t, err)
	defer response.Body.Close()
	whatshotMust(t, json.NewDecoder(response.Body).Decode(&decoded))
	return decoded
}

func whatshotRPC(t *testing.T, url, method string, params any) whatshotObject {
	t.Helper()
	answer := whatshotFetch(t, url+"/mcp", whatshotObject{"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
	result, ok := answer["result"].(whatshotObject)
	if !ok {
		t.Fatalf("%s answered %v", method, answer)
	}
	return result
}

// whatshotOwnWords matches the errors that each server words itself, up to where the words begin.
var whatshotOwnWords = regexp.MustCompile(`^(INVALID_ARGUMENT: [^:]+: |Error executing tool \w+: UPSTREAM_UNAVAILABLE: )`)

// compare calls a tool on both servers, and requires equal requests and equal results, once hide
// has changed each result. It returns our result, or nil for an error.
func (p *whatshotPair) compare(t *testing.T, tool string, args any, answer func(*http.Request) (int, any), hide func(whatshotObject)) whatshotObject {
	t.Helper()
	var requests [2][]any
	var results [2]whatshotObject
	var failures [2]string
	for i, url := range p.urls {
		p.play(answer)
		result := whatshotRPC(t, url, "tools/call", whatshotObject{"name": "whatshot_" + tool, "arguments": args})
		requests[i] = p.play(answer)
		text := result["content"].([]any)[0].(whatshotObject)["text"].(string)
		if result["isError"] == true {
			failures[i] = whatshotFailure(text, answer)
			continue
		}
		whatshotMust(t, json.Unmarshal([]byte(text), &results[i]))
		whatshotEqual(t, "the text and the structured content", [2]any{results[i], result["structuredContent"]})
		if hide != nil {
			hide(results[i])
		}
	}
	whatshotEqual(t, "the requests", requests)
	whatshotEqual(t, "the errors", failures)
	whatshotEqual(t, "the results", results)
	return results[1]
}

// whatshotFailure keeps all of an error that came from the backend, and the code and place of any other.
func whatshotFailure(text string, answer func(*http.Request) (int, any)) string {
	text = strings.TrimSuffix(text, " (retryable)")
	own := whatshotOwnWords.FindString(text)
	_, body := answer(httptest.NewRequest(http.MethodGet, "/", nil))
	if envelope, _ := body.(whatshotObject); own == "" || envelope["error"] != nil && strings.HasPrefix(own, "Error") {
		return text
	}
	return own
}

func whatshotEqual[T any](t *testing.T, what string, both [2]T) {
	t.Helper()
	if !reflect.DeepEqual(both[0], both[1]) {
		theirs, _ := json.Marshal(both[0])
		ours, _ := json.Marshal(both[1])
		t.Errorf("%s differ:\noriginal %s\nours     %s", what, theirs, ours)
	}
}
