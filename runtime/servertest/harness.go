// Package servertest runs a server against a recording mock on loopback.
//
// Use [Start] in the tests of your hooks and hand-written tools. Generated
// packages call [Golden].
package servertest

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/internal/snapshot"
	"github.com/mcpgen/mcpgen/runtime/builtin"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/desk"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/mcp"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream"
)

// Harness is a running server whose backends are all one mock.
type Harness struct {
	// Caller makes the calls. It starts with the admin profile.
	Caller call.Caller
	// BackendURL is the mock's address.
	BackendURL string

	t        testing.TB
	pipeline *pipeline.Pipeline
	desk     desk.Desk
	server   *mcp.Server
	endpoint mcp.Endpoint
	mu       sync.Mutex
	requests []*Request
}

// Options stand for the settings that an operator would give.
type Options struct {
	// APIKey is the server's credential for every backend.
	APIKey        string
	Timeout       time.Duration
	Retries       int
	MaxReplyBytes int64
	// MaxRequestBytes is the longest message that a client may send.
	MaxRequestBytes int
	// Each of these limits is off at 0.
	MaxResultBytes, CallsPerMinute, MaxConcurrent int
	// Approval is as server.approval. It starts as "token", so that a test can confirm its own calls.
	// With "ask", which is a real server's default, a call that needs a person waits for Approve.
	Approval string
	// StateDir holds the ledger. Two harnesses that share it are like two processes.
	StateDir string
	// BackendURL, if set, takes the place of the mock's, such as another harness's.
	BackendURL string
	// Audit gets the audit lines.
	Audit    io.Writer
	Feedback builtin.Sink

	// credentials, by backend, take the place of APIKey.
	credentials map[string]upstream.Credentials
}

// Request is what the backend received.
type Request struct {
	// Line is the method, a space, and the path with its query.
	Line string `json:"line"`
	// Headers are sorted lines such as "Accept: application/json".
	Headers []string `json:"headers,omitempty"`
	Body    string   `json:"body,omitzero"`
}

// Start serves s until the test ends. The api plays the backend; if it is nil,
// every request is answered with {}. Each of adjust may change the options.
func Start(t testing.TB, s *call.Server, api http.HandlerFunc, adjust ...func(*Options)) *Harness {
	t.Helper()
	h := &Harness{t: t, Caller: call.Caller{Profile: catalog.ProfileAdmin, Transport: "http"}}
	if len(s.Catalog.Principals) > 0 {
		h.Caller.Principal = s.Catalog.Principals[0]
	}
	if api == nil {
		api = Reply(http.StatusOK, "{}")
	}
	mock := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		h.record((*Request)(snapshot.Record(r.Method, r.RequestURI, r.Header, body)))
		api(w, r)
	}))
	t.Cleanup(mock.Close)
	h.BackendURL = mock.URL

	o := Options{Timeout: 30 * time.Second, MaxReplyBytes: 16 << 20, MaxRequestBytes: 16 << 20, StateDir: t.TempDir(), BackendURL: mock.URL, Audit: io.Discard, Approval: "token"}
	for _, change := range adjust {
		change(&o)
	}
	var err error
	options := o.forPipeline(t, s)
	h.desk.Ledger = options.Ledger
	h.pipeline, err = pipeline.New(s, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = h.pipeline.Close() })
	h.server = mcp.New(h.pipeline, mcp.Options{MaxBytes: o.MaxRequestBytes})
	h.endpoint = h.server.HTTP()
	return h
}

func (o *Options) forPipeline(t testing.TB, s *call.Server) pipeline.Options {
	options := pipeline.Options{
		Backends: map[string]upstream.Options{}, Audit: o.Audit, Log: slog.New(slog.NewTextHandler(t.Output(), nil)), Feedback: o.Feedback,
		Approval:       approval.Options{Mode: approval.Mode(o.Approval), Links: noPages{}, Wait: time.Nanosecond},
		MaxResultBytes: o.MaxResultBytes, CallsPerMinute: o.CallsPerMinute, MaxConcurrent: o.MaxConcurrent,
	}
	for _, backend := range s.Catalog.Backends {
		credentials, own := o.credentials[backend.Name]
		if !own {
			credentials.APIKey = o.APIKey
		}
		options.Backends[backend.Name] = upstream.Options{
			URL: o.BackendURL, Credentials: credentials, Timeout: o.Timeout, MaxReplyBytes: o.MaxReplyBytes, Retries: o.Retries,
		}
	}
	if s.Ledger != nil {
		options.Ledger = ledger.New(*s.Ledger, o.StateDir)
	}
	return options
}

// ServeHTTP is the server's MCP endpoint, for a real client to connect to as the Caller.
func (h *Harness) ServeHTTP(w http.ResponseWriter, r *http.Request) { h.endpoint(w, r, &h.Caller) }

// ServeStdio serves one client as the Caller, until the input or ctx ends.
func (h *Harness) ServeStdio(ctx context.Context, in io.Reader, out io.Writer) error {
	caller := h.Caller
	caller.Transport = "stdio"
	return h.server.Stdio(ctx, &caller, in, out)
}

// Reply is a backend that always gives the same JSON answer.
func Reply(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func (h *Harness) record(r *Request) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.requests = append(h.requests, r)
}

// Requests returns what the backend has received since Requests was last called.
func (h *Harness) Requests() []*Request {
	h.mu.Lock()
	defer h.mu.Unlock()
	requests := h.requests
	h.requests = nil
	return requests
}

// Client calls the tools from Go, as the Caller.
func (h *Harness) Client() call.Client { return h.pipeline.Client(&h.Caller) }

// Call makes an MCP call with arguments in JSON, and returns the text of its result.
func (h *Harness) Call(tool, arguments string) (text string, isError bool) {
	h.t.Helper()
	var result struct {
		Content []struct {
			Text string `json:"text"`
		} `json:"content"`
		IsError bool `json:"isError"`
	}
	h.request("tools/call", fmt.Sprintf(`{"name":%q,"arguments":%s}`, tool, arguments), &result)
	if len(result.Content) == 0 {
		return "", true
	}
	return result.Content[0].Text, result.IsError
}

// List returns the entries of tools/list.
func (h *Harness) List() []catalog.JSON {
	h.t.Helper()
	var result struct {
		Tools []catalog.JSON `json:"tools"`
	}
	h.request("tools/list", "{}", &result)
	return result.Tools
}

func (h *Harness) request(method, params string, result any) {
	h.t.Helper()
	message := fmt.Appendf(nil, `{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`, method, params)
	r := httptest.NewRequestWithContext(h.t.Context(), http.MethodPost, "/mcp", bytes.NewReader(message))
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Accept", "application/json, text/event-stream")
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	var response struct {
		Result catalog.JSON `json:"result"`
	}
	if json.Unmarshal(w.Body.Bytes(), &response) != nil || json.Unmarshal([]byte(response.Result), result) != nil {
		h.t.Errorf("%s answered %d: %s", method, w.Code, w.Body)
	}
}
