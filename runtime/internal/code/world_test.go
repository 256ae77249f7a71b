package code

import (
	"cmp"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream"
	"github.com/mcpgen/mcpgen/runtime/ledger/sqlite"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

// world is an API, and the replicas of the payments example that share a ledger in front of it.
type world struct {
	*testing.T
	url, state string
	mode       approval.Mode
	change     func(*catalog.Tool)
	caller     call.Caller
	pipeline   *pipeline.Pipeline

	mu sync.Mutex
	// writes are those that the API has received, and status has the payments whose writes fail.
	writes []string
	status map[string]int
	amount string
	// pages are those of the list of payments, by the argument "at".
	pages map[string]listReply
}

type listReply struct {
	body, link string
	status     int
}

func newWorld(t *testing.T, mode approval.Mode, change func(*catalog.Tool)) *world {
	w := &world{T: t, state: t.TempDir(), mode: mode, change: change, status: map[string]int{}, amount: "49.90"}
	w.caller = call.Caller{Profile: catalog.ProfileAdmin, Toolset: catalog.CodeToolset, User: "ann"}
	api := httptest.NewServer(w)
	t.Cleanup(api.Close)
	w.url = api.URL
	w.restart()
	return w
}

func (w *world) ServeHTTP(reply http.ResponseWriter, r *http.Request) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if page, found := w.pages[r.URL.Query().Get("at")]; found {
		if page.link != "" {
			reply.Header().Set("Link", page.link)
		}
		reply.Header().Set("Content-Type", "application/json")
		reply.WriteHeader(cmp.Or(page.status, http.StatusOK))
		fmt.Fprint(reply, page.body)
		return
	}
	id := strings.Split(r.URL.Path+"/", "/")[2]
	if r.Method == http.MethodGet {
		fmt.Fprintf(reply, `{"id":%q,"amount":%s,"currency":"eur","customer":"cus_%[1]s","client_secret":"q7Zp2LmX9vK4tR8wN3bY"}`, id, w.amount)
		return
	}
	w.writes = append(w.writes, strings.TrimPrefix(r.URL.Path, "/payments/"))
	reply.WriteHeader(cmp.Or(w.status[id], http.StatusOK))
	fmt.Fprintf(reply, `{"id":"made_%d"}`, len(w.writes))
}

// restart goes on with another replica.
func (w *world) restart() {
	p, err := pipeline.New(shop.NewServer(payments.Hooks{}, w.change), pipeline.Options{
		Backends: map[string]upstream.Options{"": {URL: w.url, Timeout: time.Minute, MaxReplyBytes: 1 << 20, Credentials: upstream.Credentials{APIKey: "the-api-key"}}},
		Ledger:   ledger.New(sqlite.Driver, w.state), Audit: io.Discard, Log: slog.New(slog.NewTextHandler(w.Output(), nil)),
		Approval: approval.Options{Mode: w.mode, Wait: time.Nanosecond}, MaxResultBytes: 4000,
	})
	if err != nil {
		w.Fatal(err)
	}
	stop, err := Add(p, settings.Code{TimeoutSeconds: 60, MemoryMiB: 32, MaxCalls: 100, MaxSteps: 100, MaxScripts: 2})
	if err != nil {
		w.Fatal(err)
	}
	w.Cleanup(func() { _ = p.Close(); stop() })
	w.pipeline = p
}

func (w *world) call(tool, arguments string, reply approval.Reply) pipeline.Response {
	return w.pipeline.Call(w.Context(), &w.caller, pipeline.Request{Name: tool, Arguments: []byte(arguments), Reply: reply})
}

func (w *world) script(code string) string {
	return string(w.call(catalog.CodeTool, shop.With("{}", "code", code), approval.Reply{}).Body)
}

// plan runs a script, and returns its preview with the arguments that run it.
func (w *world) plan(code string) (preview, running string) {
	w.Helper()
	preview = w.script(code)
	token := shop.Field(w.T, preview, catalog.TokenArg)
	if token == "" {
		w.Fatalf("there is no plan in %s", preview)
	}
	w.wantWrites()
	return preview, shop.With("{}", catalog.TokenArg, token, catalog.KeyArg, token[:24])
}

// run wants the steps' states, or else the error's code.
func (w *world) run(running, want string) (report string) {
	w.Helper()
	report = string(w.call(catalog.PlanTool, running, approval.Reply{}).Body)
	decoded, _ := value.Decode([]byte(report))
	got := strings.Trim(fmt.Sprint(value.At(decoded, "steps.state"), value.At(decoded, "error.code")), "[] ")
	if got != want {
		w.Fatalf("got %q, want %q, in %s", got, want, report)
	}
	return report
}

// wantWrites wants those since it was last called.
func (w *world) wantWrites(want ...string) {
	w.Helper()
	w.mu.Lock()
	defer w.mu.Unlock()
	if !slices.Equal(w.writes, want) {
		w.Fatalf("the API got %q, want %q", w.writes, want)
	}
	w.writes = nil
}

func (w *world) set(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
}

func (w *world) ledger() *ledger.Ledger { return w.pipeline.Approver().Gate.Ledger }

// approve decides a plan's request as a person would.
func (w *world) approve(preview string, leftOut ...int) {
	w.Helper()
	decision := record.Decision{By: record.Person{ID: "bob"}, How: record.ByLink, LeftOut: leftOut}
	if err := w.ledger().Decide(w.Context(), shop.Field(w.T, preview, "approval_id"), ledger.Approved, decision); err != nil {
		w.Fatal(err)
	}
}
