package server

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/internal/snapshot"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/builtin"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/transport"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

const (
	payment = `{"id":"pay_1","amount":49.90,"currency":"eur","status":"paid","customer":"cus_1"}`
	refund  = `{"id":"pay_1","partial_amount":5}`
)

// api is a backend on which reads find the payment and writes succeed.
func api(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodGet {
		servertest.Reply(http.StatusOK, payment)(w, r)
	} else {
		servertest.Reply(http.StatusCreated, `{"refund_id":"re_1","partial_amount":5}`)(w, r)
	}
}

// onWrite is api with another answer to writes.
func onWrite(write http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			api(w, r)
		} else {
			write(w, r)
		}
	}
}

// newServer returns the example with the runtime's own tools, after change has seen each of the others.
func newServer(hooks payments.Hooks, change func(*catalog.Tool)) *call.Server {
	s := payments.New(hooks)
	s.Keep(func(t *catalog.Tool) bool {
		if change != nil {
			change(t)
		}
		return true
	})
	builtin.Add(s, nil)
	return s
}

// on limits a change to one tool.
func on(name string, change func(*catalog.Tool)) func(*catalog.Tool) {
	return func(t *catalog.Tool) {
		if t.Name == name {
			change(t)
		}
	}
}

func start(t *testing.T, backend http.HandlerFunc, adjust ...func(*call.Options)) *servertest.Harness {
	return servertest.Start(t, newServer(payments.Hooks{}, nil), backend, adjust...)
}

func writes(h *servertest.Harness) (sent []*snapshot.Request) {
	for _, r := range h.Requests() {
		if !strings.HasPrefix(r.Line, "GET ") {
			sent = append(sent, r)
		}
	}
	return sent
}

// field returns the value at a path in JSON text: a string as it is, anything else as JSON.
func field(t *testing.T, text, path string) string {
	t.Helper()
	decoded, err := value.Decode([]byte(text))
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	found := value.At(decoded, path)
	if len(found) == 0 {
		return ""
	}
	if text, ok := found[0].(string); ok {
		return text
	}
	return string(value.Append(nil, found[0]))
}

func with(args string, more ...string) string {
	for i := 0; i < len(more); i += 2 {
		name, _ := json.Marshal(more[i])
		text, _ := json.Marshal(more[i+1])
		args = string(catalog.JSON(args).With(catalog.JSON(string(name) + ":" + string(text))))
	}
	return args
}

// approve previews a call, and returns the arguments that confirm it. A failed preview is returned as it is.
func approve(t *testing.T, h *servertest.Harness, tool, args, key string) (confirming string, ok bool) {
	t.Helper()
	text, failed := h.Call(tool, args)
	if failed {
		return text, false
	}
	return with(args, catalog.TokenArg, field(t, text, catalog.TokenArg), catalog.KeyArg, key), true
}

func confirm(t *testing.T, h *servertest.Harness, tool, args, key string) string {
	t.Helper()
	text, ok := approve(t, h, tool, args, key)
	if ok {
		text, _ = h.Call(tool, text)
	}
	return text
}

func wantCode(t *testing.T, text, code string) {
	t.Helper()
	if got := field(t, text, "error.code"); got != code {
		t.Fatalf("code %q, want %q, in %s", got, code, text)
	}
}

// connect joins the SDK's client to the harness's pipeline.
func connect(t *testing.T, h *servertest.Harness, over, revision string, options *mcp.ClientOptions) *mcp.ClientSession {
	t.Helper()
	server, caller := transport.New(h.Pipeline, transport.Options{MaxBytes: 1 << 20}), h.Caller
	caller.Transport = over
	var link mcp.Transport
	if over == "stdio" {
		serverIn, clientOut := io.Pipe()
		clientIn, serverOut := io.Pipe()
		done := make(chan struct{})
		go func() {
			defer close(done)
			_ = server.Stdio(t.Context(), &caller, serverIn, serverOut)
		}()
		t.Cleanup(func() { <-done })
		link = &mcp.IOTransport{Reader: clientIn, Writer: clientOut}
	} else {
		endpoint := server.HTTP()
		site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { endpoint(w, r, &caller) }))
		t.Cleanup(site.Close)
		link = &mcp.StreamableClientTransport{Endpoint: site.URL}
	}
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, options)
	session, err := client.Connect(t.Context(), link, &mcp.ClientSessionOptions{ProtocolVersion: revision})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	if got := session.InitializeResult().ProtocolVersion; got != revision {
		t.Fatalf("negotiated %s, want %s", got, revision)
	}
	return session
}

func callOver(t *testing.T, session *mcp.ClientSession, tool, args string) string {
	t.Helper()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(args)})
	if err != nil {
		t.Fatal(err)
	}
	return result.Content[0].(*mcp.TextContent).Text
}
