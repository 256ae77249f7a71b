package servertest

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/files"
	"github.com/mcpgen/mcpgen/runtime/internal/mcp"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
)

const ownKey = "sk_live_0123456789"

// startWith serves the payments example with a folder for files and a small budget of bytes in flight.
func startWith(t *testing.T, api http.HandlerFunc, change func(*catalog.Tool)) (h *Harness, dir string) {
	s := payments.New(payments.Hooks{})
	s.Keep(func(tool *catalog.Tool) bool {
		if tool.Request != nil {
			tool.Request, tool.Args = new(*tool.Request), append([]catalog.Arg(nil), tool.Args...)
		}
		change(tool)
		return true
	})
	var o Options
	h, dir = Start(t, s, api, func(usual *Options) { o = *usual }), t.TempDir()
	root, err := os.OpenRoot(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = root.Close() })
	o.APIKey, o.StateDir, o.Audit = ownKey, t.TempDir(), keyWatcher{t}
	options := o.forPipeline(t, s)
	options.Folder, options.Log = &files.Folder{Root: root, MaxUpload: 1 << 20}, slog.New(slog.NewTextHandler(keyWatcher{t}, nil))
	_ = h.pipeline.Close()
	if h.pipeline, err = pipeline.New(s, options); err != nil {
		t.Fatal(err)
	}
	h.server = mcp.New(h.pipeline, mcp.Options{MaxBytes: o.MaxRequestBytes, MaxBytesInFlight: 100_000})
	h.endpoint = h.server.HTTP()
	return h, dir
}

type keyWatcher struct{ t *testing.T }

func (w keyWatcher) Write(text []byte) (int, error) {
	if strings.Contains(string(text), ownKey) {
		w.t.Errorf("the key shows in %s", text)
	}
	return len(text), nil
}

func paymentAPI(w http.ResponseWriter, r *http.Request) {
	Reply(http.StatusOK, `{"id":"pay_1","amount":49.90,"currency":"eur","status":"paid"}`)(w, r)
}

// previewRefund returns the arguments that confirm a refund with more members.
func previewRefund(t *testing.T, h *Harness, more string) string {
	t.Helper()
	args := `{"id":"pay_1","partial_amount":5` + more
	text, failed := h.Call("refund_payment", args+"}")
	var preview struct {
		Token string `json:"mcp_confirmation_token"`
	}
	if err := json.Unmarshal([]byte(text), &preview); err != nil || failed || strings.Contains(text, ownKey) {
		t.Fatalf("the preview is %s", text)
	}
	return fmt.Sprintf(`%s,"mcp_confirmation_token":%q,"idempotency_key":"k"}`, args, preview.Token)
}

func writtenBodies(h *Harness) (bodies string) {
	for _, r := range h.Requests() {
		bodies += r.Body
	}
	return bodies
}

func TestOnlyTheAPISeesACredentialInTheBody(t *testing.T) {
	h, _ := startWith(t, paymentAPI, func(tool *catalog.Tool) {
		if tool.Name == "refund_payment" {
			tool.Args = append(tool.Args, catalog.Arg{Name: "login", In: catalog.InField, Fixed: `"placeholder"`, Credential: tool.Request.Security[0][0]})
		}
	})
	text, failed := h.Call("refund_payment", previewRefund(t, h, ""))
	if sent := writtenBodies(h); failed || !strings.Contains(sent, `"login":"`+ownKey+`"`) {
		t.Errorf("sent %s, and got %s", sent, text)
	}
}

func withReceipt(tool *catalog.Tool) {
	switch tool.Name {
	case "refund_payment":
		tool.Request.Body = &catalog.Body{MediaType: "multipart/form-data", Encoding: catalog.EncodingMultipart}
		tool.Args = append(tool.Args, catalog.Arg{Name: "receipt", In: catalog.InField, File: true, Schema: `{"type":"string"}`})
	case "list_payments":
		tool.Request.File = true
	}
}

func TestAnApprovalIsForTheContentOfAnUpload(t *testing.T) {
	h, dir := startWith(t, paymentAPI, withReceipt)
	write := func(content string) {
		if err := os.WriteFile(filepath.Join(dir, "a.txt"), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("approved")
	confirming := previewRefund(t, h, `,"receipt":"file:a.txt"`)
	write("replaced")
	if text, _ := h.Call("refund_payment", confirming); !strings.Contains(text, "confirmation_invalid") || writtenBodies(h) != "" {
		t.Errorf("with other content: %s", text)
	}
	write("approved")
	if text, failed := h.Call("refund_payment", confirming); failed || !strings.Contains(writtenBodies(h), "\r\napproved\r\n") {
		t.Errorf("with the same content: %s", text)
	}
}

func TestADeclaredFileKeepsItsBytesAndIsNotUploadedWithAMask(t *testing.T) {
	const content = "{\n \"password\": \"Passwort\",\n \"note\": \"we use " + ownKey + " today\"\n}\n"
	h, dir := startWith(t, Reply(http.StatusOK, content), withReceipt)
	post(t.Context(), h, "list_payments", "{}")
	saved, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(saved) != 1 {
		t.Fatalf("saved %v", saved)
	}
	if got, _ := os.ReadFile(saved[0]); string(got) != strings.Replace(content, ownKey, "[redacted][mcp]", 1) {
		t.Errorf("saved %q", got)
	}
	text, failed := h.Call("refund_payment", `{"id":"pay_1","partial_amount":5,"receipt":"file:`+filepath.Base(saved[0])+`"}`)
	if !failed || !strings.Contains(text, "$.receipt: holds [redacted]") {
		t.Errorf("got %s", text)
	}
}

func TestCodeIsToldThatItCannotUploadByPath(t *testing.T) {
	h, _ := startWith(t, paymentAPI, func(tool *catalog.Tool) {
		if tool.Name == "get_payment" {
			tool.Args = append(tool.Args, catalog.Arg{Name: "receipt", In: catalog.InField, File: true, Schema: `{"type":"string"}`})
		}
	})
	var page any
	err := h.Client().Pages("get_payment", map[string]string{"id": "pay_1", "receipt": "file:a.txt"}).Next(t.Context(), &page)
	if err == nil || !strings.Contains(err.Error(), "cannot upload by path") {
		t.Errorf("got %v", err)
	}
}

func post(ctx context.Context, h *Harness, tool, args string) *httptest.ResponseRecorder {
	message := fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, tool, args)
	w, r := httptest.NewRecorder(), httptest.NewRequestWithContext(ctx, http.MethodPost, "/mcp", strings.NewReader(message))
	r.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Mcp-Protocol-Version": {"2025-11-25"}}
	h.ServeHTTP(w, r)
	return w
}

func TestRequestsAndRepliesShareOneBudget(t *testing.T) {
	begun, finish, finished := make(chan struct{}), make(chan struct{}), make(chan struct{})
	h, _ := startWith(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/payments/large" {
			_, _ = io.WriteString(w, strings.Repeat("x", 300_000))
			return
		}
		if r.URL.Path == "/payments/slow" {
			close(begun)
			<-finish
		}
		paymentAPI(w, r)
	}, func(*catalog.Tool) {})
	padding := strings.Repeat(" ", 300_000)
	go func() {
		defer close(finished)
		post(t.Context(), h, "get_payment", `{"id":"slow"`+padding+"}")
	}()
	<-begun
	impatient := func(args string) *httptest.ResponseRecorder {
		ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
		defer cancel()
		return post(ctx, h, "get_payment", args)
	}
	if w := impatient(`{"id":"pay_1"` + padding + "}"); w.Code != http.StatusServiceUnavailable {
		t.Errorf("a large request got %d", w.Code)
	}
	if got := impatient(`{"id":"large"}`).Body.String(); strings.Contains(got, "xxxx") {
		t.Error("a large reply was read while the budget was overdrawn")
	}
	if got := post(t.Context(), h, "get_payment", `{"id":"pay_1"}`).Body.String(); !strings.Contains(got, "paid") {
		t.Errorf("a small call got %s", got)
	}
	close(finish)
	<-finished
	if got := post(t.Context(), h, "get_payment", `{"id":"large"}`).Body.String(); !strings.Contains(got, "xxxx") {
		t.Errorf("once there was room, a large reply gave %s", got)
	}
}
