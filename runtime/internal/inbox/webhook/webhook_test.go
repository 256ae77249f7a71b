package webhook

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/runtime/internal/inbox/inboxtest"
)

func TestAMessageHasNoMentionOrLinkButOurs(t *testing.T) {
	var tries atomic.Int32
	got := make(chan string, 1)
	slack := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if tries.Add(1) == 1 {
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		var body map[string]any
		_ = json.UnmarshalRead(r.Body, &body)
		text, _ := body["text"].(string)
		got <- text
	}))
	defer slack.Close()
	h := Start(slack.URL, "Shop", slog.New(slog.DiscardHandler))
	defer h.Close()
	h.Announce(inboxtest.Request("@here", "finance", "2.50` <!channel>\n<https://a.example|x> tel:1 &lt;"), "https://mcp.example/approvals/1")
	want := "Approval needed: Shop (live)\nRefund `2.50' &lt;!channel&gt; &lt;https[:]//a[.]example|x&gt; tel[:]1 &amp;lt;`\n" +
		"Asked for `[at]here`\nA second person from finance must approve it.\n<https://mcp.example/approvals/1|Review the request>"
	if text := <-got; text != want {
		t.Errorf("got %s\nwant %s", text, want)
	}
}

func TestAStuckWebhookDelaysNothingAndStaysSecret(t *testing.T) {
	release := make(chan struct{})
	slack := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-release }))
	defer slack.Close()
	defer close(release)
	var log strings.Builder
	h := Start(slack.URL+"/secret-path", "Shop", slog.New(slog.NewTextHandler(&log, nil)))
	for range maxQueued + 2 {
		h.Announce(inboxtest.Request("ann", "", "cus_1"), "")
	}
	h.cancel()
	h.Close()
	if text := log.String(); strings.Contains(text, "secret-path") || strings.Count(text, "was not announced") != maxQueued+2 {
		t.Errorf("the log has %.1000s", text)
	}
}
