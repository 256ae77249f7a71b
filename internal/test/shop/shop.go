// Package shop serves the payments example, for tests that take calls through the whole runtime.
package shop

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

// Payment is what a read finds, and Refund the arguments of a refund of it.
const (
	Payment = `{"id":"pay_1","amount":49.90,"currency":"eur","status":"paid","customer":"cus_1"}`
	Refund  = `{"id":"pay_1","partial_amount":5}`
)

// API is a backend on which reads find the payment and writes succeed.
func API(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodGet {
		servertest.Reply(http.StatusOK, Payment)(w, r)
	} else {
		servertest.Reply(http.StatusCreated, `{"refund_id":"re_1","partial_amount":5}`)(w, r)
	}
}

// OnWrite is API with another answer to writes.
func OnWrite(write http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			API(w, r)
		} else {
			write(w, r)
		}
	}
}

// NewServer returns the example, after change has seen each of its tools.
func NewServer(hooks payments.Hooks, change func(*catalog.Tool)) *call.Server {
	s := payments.New(hooks)
	s.Keep(func(t *catalog.Tool) bool {
		if change != nil {
			change(t)
		}
		return true
	})
	return s
}

// On limits a change to one tool.
func On(name string, change func(*catalog.Tool)) func(*catalog.Tool) {
	return func(t *catalog.Tool) {
		if t.Name == name {
			change(t)
		}
	}
}

// Start serves the example as it was generated.
func Start(t *testing.T, backend http.HandlerFunc, adjust ...func(*servertest.Options)) *servertest.Harness {
	return servertest.Start(t, NewServer(payments.Hooks{}, nil), backend, adjust...)
}

// Writes returns the writes that the backend has received since it was last asked.
func Writes(h *servertest.Harness) (sent []*servertest.Request) {
	for _, r := range h.Requests() {
		if !strings.HasPrefix(r.Line, "GET ") {
			sent = append(sent, r)
		}
	}
	return sent
}

// Field returns the value at a path in JSON text: a string as it is, anything else as JSON.
func Field(t *testing.T, text, path string) string {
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

// With adds names and strings, in pairs, to a JSON object.
func With(args string, more ...string) string {
	for i := 0; i < len(more); i += 2 {
		name, _ := json.Marshal(more[i])
		text, _ := json.Marshal(more[i+1])
		args = string(catalog.JSON(args).With(catalog.JSON(string(name) + ":" + string(text))))
	}
	return args
}

// Approve previews a call, and returns the arguments that confirm it. A failed preview is returned as it is.
func Approve(t *testing.T, h *servertest.Harness, tool, args, key string) (confirming string, ok bool) {
	t.Helper()
	text, failed := h.Call(tool, args)
	if failed {
		return text, false
	}
	return With(args, catalog.TokenArg, Field(t, text, catalog.TokenArg), catalog.KeyArg, key), true
}

// Confirm previews a call and confirms it.
func Confirm(t *testing.T, h *servertest.Harness, tool, args, key string) string {
	t.Helper()
	text, ok := Approve(t, h, tool, args, key)
	if ok {
		text, _ = h.Call(tool, text)
	}
	return text
}

// WantCode fails the test unless the result is an error with this code, or is none if the code is empty.
func WantCode(t *testing.T, text, code string) {
	t.Helper()
	if got := Field(t, text, "error.code"); got != code {
		t.Fatalf("code %q, want %q, in %s", got, code, text)
	}
}

// Connect joins the SDK's client to the harness's pipeline.
func Connect(t *testing.T, h *servertest.Harness, over, revision string, options *mcp.ClientOptions) *mcp.ClientSession {
	t.Helper()
	var link mcp.Transport
	if over == "stdio" {
		serverIn, clientOut := io.Pipe()
		clientIn, serverOut := io.Pipe()
		done := make(chan struct{})
		go func() {
			defer close(done)
			_ = h.ServeStdio(t.Context(), serverIn, serverOut)
		}()
		t.Cleanup(func() { <-done })
		link = &mcp.IOTransport{Reader: clientIn, Writer: clientOut}
	} else {
		site := httptest.NewServer(h)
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

// CallOver calls a tool through a real client.
func CallOver(t *testing.T, session *mcp.ClientSession, tool, args string) string {
	t.Helper()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(args)})
	if err != nil {
		t.Fatal(err)
	}
	return result.Content[0].(*mcp.TextContent).Text
}

// Person answers every question alike, and remembers them.
type Person struct {
	Action  string
	Content map[string]any
	Asked   []string
}

// Approving returns a person who says yes.
func Approving() *Person { return &Person{Action: "accept", Content: map[string]any{"approve": true}} }

// Options are those of a client that shows the person forms.
func (p *Person) Options() *mcp.ClientOptions {
	return &mcp.ClientOptions{ElicitationHandler: func(_ context.Context, r *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		p.Asked = append(p.Asked, r.Params.Message)
		return &mcp.ElicitResult{Action: p.Action, Content: p.Content}, nil
	}}
}

// Asking gives a harness the approval that a server has by default.
func Asking(o *servertest.Options) { o.Approval = "ask" }
