// Package servertest runs a server against a recording mock on loopback. The
// generated golden tests use it, and so can the tests of your hooks.
package servertest

import (
	"bytes"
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
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/transport"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream"
)

// Harness is a running server whose backends are all one mock.
type Harness struct {
	Pipeline *call.Pipeline
	// Caller makes the calls. It starts with the admin profile.
	Caller call.Caller

	t        testing.TB
	endpoint transport.Endpoint
	mu       sync.Mutex
	requests []*snapshot.Request
}

// Start serves s until the test ends. The api plays the backend; if it is nil,
// every request is answered with {}. Each of adjust may change the options.
func Start(t testing.TB, s *call.Server, api http.HandlerFunc, adjust ...func(*call.Options)) *Harness {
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
		h.record(snapshot.Record(r.Method, r.RequestURI, r.Header, body))
		api(w, r)
	}))
	t.Cleanup(mock.Close)

	options := call.Options{Backends: map[string]upstream.Options{}, Audit: io.Discard, Log: slog.New(slog.NewTextHandler(t.Output(), nil))}
	for _, backend := range s.Catalog.Backends {
		options.Backends[backend.Name] = upstream.Options{URL: mock.URL, Timeout: 30 * time.Second, MaxReplyBytes: 16 << 20}
	}
	if s.Ledger != nil {
		options.Ledger = ledger.New(*s.Ledger, t.TempDir())
	}
	for _, change := range adjust {
		change(&options)
	}
	var err error
	if h.Pipeline, err = call.New(s, options); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = h.Pipeline.Close() })
	h.endpoint = transport.New(h.Pipeline, transport.Options{MaxBytes: 16 << 20}).HTTP()
	return h
}

// Reply is a backend that always gives the same JSON answer.
func Reply(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func (h *Harness) record(r *snapshot.Request) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.requests = append(h.requests, r)
}

// Requests returns what the backend has received since Requests was last called.
func (h *Harness) Requests() []*snapshot.Request {
	h.mu.Lock()
	defer h.mu.Unlock()
	requests := h.requests
	h.requests = nil
	return requests
}

// Client calls the tools from Go, as the Caller.
func (h *Harness) Client() call.Client { return h.Pipeline.Client(&h.Caller) }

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
	h.endpoint(w, r, &h.Caller)
	var response struct {
		Result catalog.JSON `json:"result"`
	}
	if json.Unmarshal(w.Body.Bytes(), &response) != nil || json.Unmarshal([]byte(response.Result), result) != nil {
		h.t.Errorf("%s answered %d: %s", method, w.Code, w.Body)
	}
}
