package pipeline_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

func TestBadArgumentsAreRefusedAtThePreview(t *testing.T) {
	h := shop.Start(t, shop.API)
	for args, want := range map[string]string{
		`{"id":"pay_1","amount":5}`:                            `$.amount: unknown argument; did you mean "partial_amount"?`,
		`{"id":"pay_1","partial_amount":-5}`:                   "$.partial_amount: must be > 0",
		`{"id":"pay_1","partial_amount":5,"partial_amount":9}`: "duplicate",
		`{"id":"pay_1","partial_amount":1e-9999999}`:           "digits",
		`{"id":".."}`: "path segment",
		`{"id":""}`:   "empty",
		`{"id":"pay_1","mcp_confirmation_token":"x"}`: "$.idempotency_key: is required",
	} {
		text, _ := h.Call("refund_payment", args)
		if shop.WantCode(t, text, "invalid_input"); !strings.Contains(shop.Field(t, text, "error.message"), want) {
			t.Errorf("%s: want %s in %s", args, want, text)
		}
	}
	if sent := h.Requests(); sent != nil {
		t.Errorf("sent %v", sent[0])
	}
}

func TestAClientMayRespellNumbersBetweenPreviewAndConfirmation(t *testing.T) {
	h := shop.Start(t, shop.API)
	confirming, _ := shop.Approve(t, h, "refund_payment", `{"id":"pay_1","partial_amount":10.50}`, "k")
	if text, failed := h.Call("refund_payment", strings.Replace(confirming, "10.50", "10.5", 1)); failed {
		t.Error(text)
	}
	text, _ := h.Call("refund_payment", strings.Replace(confirming, "10.50", "105", 1))
	shop.WantCode(t, text, "confirmation_invalid")
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { return 0, errors.New("disk full") }

func TestAWriteThatSucceededIsNeverReportedAsFailed(t *testing.T) {
	for name, reply := range map[string]http.HandlerFunc{
		"large":    servertest.Reply(http.StatusOK, `"`+strings.Repeat("x", 5000)+`"`),
		"not JSON": servertest.Reply(http.StatusOK, "<html>"),
		"empty":    servertest.Reply(http.StatusNoContent, ""),
		"cut short": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "100")
			_, _ = w.Write([]byte(`{"refund_id"`))
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := shop.Start(t, shop.OnWrite(reply), func(o *servertest.Options) { o.MaxReplyBytes = 1000 }, func(o *servertest.Options) { o.Audit = brokenWriter{} })
			confirming, _ := shop.Approve(t, h, "refund_payment", shop.Refund, "k")
			first, failed := h.Call("refund_payment", confirming)
			again, failedAgain := h.Call("refund_payment", confirming)
			if failed || failedAgain || shop.Field(t, again, "mcp_replayed") != "true" || len(shop.Writes(h)) != 1 {
				t.Errorf("%s, then %s", first, again)
			}
		})
	}
}

func TestErrorsSayWhatToDoNext(t *testing.T) {
	for status, want := range map[int][3]string{
		401: {"not_authenticated", "false", "credential"}, 403: {"upstream_error", "false", "not allowed"},
		404: {"upstream_error", "false", "identifiers"}, 422: {"upstream_error", "false", "refused"},
		429: {"upstream_error", "true", "Wait 30 seconds"},
	} {
		h := shop.Start(t, func(w http.ResponseWriter, r *http.Request) {
			if w.Header().Set("X-Request-Id", "req_1"); status == 429 {
				w.Header().Set("Retry-After", "30")
			}
			servertest.Reply(status, `{"error":{"message":"because","password":"hunter22"}}`)(w, r)
		}, func(o *servertest.Options) { o.Retries = 2 })
		text, _ := h.Call("get_payment", `{"id":"a"}`)
		got := [...]string{shop.Field(t, text, "error.code"), shop.Field(t, text, "error.retryable"), shop.Field(t, text, "error.status"), shop.Field(t, text, "error.request_id")}
		if got != [...]string{want[0], want[1], fmt.Sprint(status), "req_1"} || !strings.Contains(shop.Field(t, text, "error.next_step"), want[2]) ||
			!strings.HasSuffix(shop.Field(t, text, "error.message"), "because") || strings.Contains(text, "hunter22") || len(h.Requests()) != 1 {
			t.Errorf("%d: %s", status, text)
		}
	}
}

func TestOnlyReadsAndReplayedWritesAreRetried(t *testing.T) {
	for _, c := range []struct {
		tool    string
		replays bool
		sent    int
		code    string
	}{{"get_payment", false, 2, ""}, {"annotate_payment", true, 2, ""}, {"annotate_payment", false, 1, "outcome_unknown"}} {
		var tries atomic.Int32
		h := servertest.Start(t, shop.NewServer(payments.Hooks{}, func(tool *catalog.Tool) { tool.Safety.Replays = c.replays }), func(w http.ResponseWriter, r *http.Request) {
			if tries.Add(1) == 1 {
				w.WriteHeader(http.StatusServiceUnavailable)
			} else {
				shop.API(w, r)
			}
		}, func(o *servertest.Options) { o.Retries = 2 })
		text, _ := h.Call(c.tool, `{"id":"a"}`)
		sent := h.Requests()
		if shop.WantCode(t, text, c.code); len(sent) != c.sent || fmt.Sprint(sent[0]) != fmt.Sprint(sent[len(sent)-1]) {
			t.Errorf("%+v sent %v", c, sent)
		}
	}
}

func TestARefusedRepeatDoesNotEraseTheDoubt(t *testing.T) {
	var tries atomic.Int32
	h := servertest.Start(t, shop.NewServer(payments.Hooks{}, func(tool *catalog.Tool) { tool.Safety.Replays = true }), func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(map[bool]int{true: http.StatusGatewayTimeout, false: http.StatusConflict}[tries.Add(1) == 1])
	}, func(o *servertest.Options) { o.Retries = 2 })
	text, _ := h.Call("annotate_payment", `{"id":"a","idempotency_key":"k"}`)
	shop.WantCode(t, text, "outcome_unknown")
}

func TestATimeoutIsUnknownOnlyForAWrite(t *testing.T) {
	h := shop.Start(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, func(o *servertest.Options) { o.Timeout = 200 * time.Millisecond })
	read, _ := h.Call("get_payment", `{"id":"a"}`)
	shop.WantCode(t, read, "timeout")
	shop.WantCode(t, shop.Confirm(t, h, "delete_customer", `{"id":"a"}`, "k"), "outcome_unknown")
}

func TestRedirectsStayOnTheOrigin(t *testing.T) {
	var elsewhere atomic.Int32
	other := servertest.Start(t, shop.NewServer(payments.Hooks{}, nil), func(http.ResponseWriter, *http.Request) { elsewhere.Add(1) })
	h := shop.Start(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/payments/moved":
			http.Redirect(w, r, "/payments/here", http.StatusFound)
		case "/payments/away":
			http.Redirect(w, r, other.BackendURL, http.StatusFound)
		default:
			shop.API(w, r)
		}
	})
	moved, _ := h.Call("get_payment", `{"id":"moved"}`)
	away, _ := h.Call("get_payment", `{"id":"away"}`)
	if moved != shop.Payment || shop.Field(t, away, "error.status") != "302" || elsewhere.Load() != 0 {
		t.Errorf("%s; %s", moved, away)
	}
}

func TestProfiles(t *testing.T) {
	h := shop.Start(t, shop.API)
	for profile, want := range map[catalog.Profile]int{catalog.ProfileReadOnly: 2, catalog.ProfileStandard: 4, catalog.ProfileAdmin: 6} {
		h.Caller.Profile = profile
		text, _ := h.Call("refund_payment", shop.Refund)
		if hidden := shop.Field(t, text, "error.code") == "tool_not_found"; len(h.List()) != want || hidden == (profile == catalog.ProfileAdmin) {
			t.Errorf("%s lists %d, and the refund gave %s", profile, len(h.List()), text)
		}
	}
}

func TestASecretIsShownOnceAndKeptNowhere(t *testing.T) {
	const created, own = "sk-created-4471", "server-key-9913"
	var audit bytes.Buffer
	dir := t.TempDir()
	h := shop.Start(t, servertest.Reply(http.StatusCreated, `{"secret":"`+created+`","password":"other","label":"uses `+own+`"}`),
		func(o *servertest.Options) { o.APIKey = own },
		func(o *servertest.Options) { o.Audit, o.StateDir = &audit, dir })
	confirming, _ := shop.Approve(t, h, "create_key", `{"label":"private words"}`, "k")
	first, _ := h.Call("create_key", confirming)
	again, _ := h.Call("create_key", confirming)
	if first != `{"secret":"`+created+`","password":"[redacted]","label":"uses [redacted][mcp]"}` || shop.Field(t, again, "secret") != "[redacted]" {
		t.Errorf("%s, then %s", first, again)
	}
	kept := audit.String()
	files, _ := fs.Glob(os.DirFS(dir), "*")
	for _, name := range files {
		content, _ := fs.ReadFile(os.DirFS(dir), name)
		kept += string(content)
	}
	for _, secret := range []string{created, own} {
		if strings.Contains(kept, secret) || strings.Contains(audit.String(), "private words") || !strings.Contains(kept, "uses [redacted]") {
			t.Errorf("%s is in the ledger or the audit log, or the result is not", secret)
		}
	}
	var outcomes []string
	for line := range strings.Lines(audit.String()) {
		outcomes = append(outcomes, shop.Field(t, line, "outcome"))
	}
	if got := strings.Join(outcomes, " "); got != "prepared executed replayed" {
		t.Errorf("audited %s", got)
	}
}

func TestACredentialIsNotStoredWhateverHoldsIt(t *testing.T) {
	for mediaType, body := range map[string]string{"application/json": `{"id":4,"word":"tiger-4471"}`, "text/plain": "tiger-4471"} {
		server := shop.NewServer(payments.Hooks{}, func(tool *catalog.Tool) { tool.Safety.Reveal = nil })
		h := servertest.Start(t, server, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", mediaType)
			fmt.Fprint(w, body)
		})
		confirming, _ := shop.Approve(t, h, "create_key", `{"label":"ci"}`, "k")
		h.Call("create_key", confirming)
		stored, failed := h.Call("create_key", confirming)
		if failed || strings.Contains(stored, "tiger") || !strings.Contains(stored, `"id":4`) && !strings.Contains(stored, `"executed":true`) {
			t.Errorf("%s was stored as %s", body, stored)
		}
	}
}

func TestRateLimitsCountEachUser(t *testing.T) {
	h := shop.Start(t, shop.API, func(o *servertest.Options) { o.CallsPerMinute = 2 })
	var codes []string
	for _, h.Caller.User = range []string{"a", "a", "a", "b"} {
		text, _ := h.Call("get_payment", `{"id":"a"}`)
		codes = append(codes, shop.Field(t, text, "error.code")+shop.Field(t, text, "error.retry_after_seconds"))
	}
	if got := strings.Join(codes, ","); got != ",,rate_limited30," {
		t.Errorf("got %s", got)
	}
}

func TestConcurrencyLimit(t *testing.T) {
	var h *servertest.Harness
	var inner string
	h = shop.Start(t, func(w http.ResponseWriter, r *http.Request) {
		inner, _ = h.Call("list_payments", `{}`)
		shop.API(w, r)
	}, func(o *servertest.Options) { o.MaxConcurrent = 1 })
	if text, failed := h.Call("get_payment", `{"id":"a"}`); failed {
		t.Fatal(text)
	}
	shop.WantCode(t, inner, "rate_limited")
}

func TestSpendingLimits(t *testing.T) {
	var status atomic.Int32
	h := servertest.Start(t, shop.NewServer(payments.Hooks{}, func(tool *catalog.Tool) {
		if tool.Name == "refund_payment" {
			tool.Safety.Limit = &catalog.Limit{Name: "refunds", Amount: "partial_amount", Currency: "context.currency", Caps: []catalog.Cap{{Currency: "EUR", PerCall: "0.2", PerDay: "0.3"}}}
		}
	}), func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/payments/yen" {
			servertest.Reply(http.StatusOK, `{"currency":"jpy"}`)(w, r)
		} else {
			shop.OnWrite(servertest.Reply(int(status.Load()), "{}"))(w, r)
		}
	})
	for i, step := range []struct {
		args   string
		status int32
		code   string
	}{
		{`{"id":"a"}`, 200, "limit_exceeded"}, // a full refund
		{`{"id":"a","partial_amount":0.21}`, 200, "limit_exceeded"},
		{`{"id":"yen","partial_amount":0.1}`, 200, "limit_exceeded"},
		{`{"id":"b","partial_amount":0.2}`, 422, "upstream_error"},
		{`{"id":"c","partial_amount":0.1}`, 500, "outcome_unknown"},
		{`{"id":"d","partial_amount":0.2}`, 200, ""}, // in floating point, 0.1 + 0.2 would pass 0.3
		{`{"id":"e","partial_amount":0.0001}`, 200, "limit_exceeded"},
	} {
		status.Store(step.status)
		shop.WantCode(t, shop.Confirm(t, h, "refund_payment", step.args, fmt.Sprint(i)), step.code)
		if sent := len(shop.Writes(h)); (sent == 0) != (step.code == "limit_exceeded") {
			t.Errorf("%s sent %d", step.args, sent)
		}
	}
	h.Caller.User = "someone else"
	shop.WantCode(t, shop.Confirm(t, h, "refund_payment", `{"id":"e","partial_amount":0.2}`, "k"), "")
}

func TestRepliesOfEveryKind(t *testing.T) {
	for _, c := range [][3]string{
		{"text/plain; charset=iso-8859-1", "caf\xe9", "café"},
		{"text/plain", `{"password": "x"}`, `{"password":"[redacted]"}`},
		{"application/json", "\ufeff[1, 2]", "[1,2]"},
		{"application/x-ndjson", "{\"a\":1}\n\n{\"secret\":\"x\"}\n", `[{"a":1},{"secret":"[redacted]"}]`},
		{"application/x-www-form-urlencoded", "access_token=x&scope=a+b", `{"access_token":"[redacted]","scope":"a b"}`},
		{"text/event-stream", ": hi\r\nevent: e\r\ndata: {\"a\":\r\ndata: 1}\r\n\r\ndata: [DONE]", `{"events":[{"event":"e","data":{"a":1}},{"data":"[DONE]"}],"complete":true}`},
	} {
		h := shop.Start(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", c[0])
			_, _ = w.Write([]byte(c[1]))
		})
		if got, _ := h.Call("list_payments", "{}"); got != c[2] {
			t.Errorf("%s: got %s, want %s", c[0], got, c[2])
		}
	}
}
