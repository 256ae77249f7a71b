package builtins_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/builtins"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

func TestFeedbackOverHTTP(t *testing.T) {
	received := make(chan string, 2)
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		received <- r.Header.Get("Authorization") + " " + r.Header.Get("Idempotency-Key") + " " + string(body)
		if strings.Contains(string(body), "refuse") {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}))
	defer endpoint.Close()
	s := call.NewServer(&catalog.Catalog{Backends: make([]catalog.Backend, 1), Builtins: catalog.Builtins{Feedback: true}})
	h := servertest.Start(t, s, nil, func(o *servertest.Options) { o.Feedback = builtins.HTTPSink{URL: endpoint.URL, Token: "sink-token"} })
	receipt, _ := h.Call("ask_question", `{"content":"why?"}`)
	id := shop.Field(t, receipt, "submission_id")
	if got := <-received; id == "" || !strings.HasPrefix(got, "Bearer sink-token "+id+" ") || !strings.Contains(got, `"fields":{"content":"why?"}`) {
		t.Errorf("the endpoint got %s for the receipt %s", got, receipt)
	}
	refused, _ := h.Call("ask_question", `{"content":"refuse"}`)
	shop.WantCode(t, refused, "internal_error")
}
