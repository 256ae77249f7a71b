//go:build unix

// Package chaos tests real server processes from outside, under crashes and broken connections.
package chaos

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/mcpgen/mcpgen/internal/test/rig"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

func TestMain(m *testing.M) { rig.Main(m) }

// api counts the requests that it has read. It does not deduplicate.
type api struct {
	url      string
	requests atomic.Int64
}

func startAPI(t *testing.T, answer http.HandlerFunc) *api {
	a := new(api)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		a.requests.Add(1)
		answer(w, r)
	}))
	t.Cleanup(server.Close)
	a.url = server.URL
	return a
}

func (a *api) want(t *testing.T, requests int64) {
	t.Helper()
	if got := a.requests.Load(); got != requests {
		t.Fatalf("the API got %d requests, want %d", got, requests)
	}
}

func reply(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

var paid = reply(http.StatusOK, `{"id":"pay_1"}`)

// reset drops the connection without an answer.
func reset(w http.ResponseWriter, _ *http.Request) {
	if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
		_ = conn.(*net.TCPConn).SetLinger(0)
		_ = conn.Close()
	}
}

// startSlowAPI answers nothing until it is released. Each request is announced on arrived.
func startSlowAPI(t *testing.T) (a *api, arrived <-chan struct{}, release func()) {
	announce, released := make(chan struct{}, 100), make(chan struct{})
	a = startAPI(t, func(w http.ResponseWriter, r *http.Request) {
		announce <- struct{}{}
		<-released
		paid(w, r)
	})
	release = sync.OnceFunc(func() { close(released) })
	t.Cleanup(release)
	return a, announce, release
}

func expect(t *testing.T, s *rig.Server, c rig.Call, code fault.Code) rig.Answer {
	t.Helper()
	answer, err := s.Call(t.Context(), c)
	if err != nil || answer.Code() != code {
		t.Fatalf("%s answered %s (%v), want the code %q", c.Tool, answer.Text, err, code)
	}
	return answer
}

// approve previews a call, and returns its confirmation.
func approve(t *testing.T, s *rig.Server, c rig.Call, key string) rig.Call {
	t.Helper()
	return c.Confirmed(expect(t, s, c, "").Token, key)
}

// together makes the calls at once, spread over the servers.
func together(t *testing.T, servers []*rig.Server, calls []rig.Call) []rig.Answer {
	answers := make([]rig.Answer, len(calls))
	var wg sync.WaitGroup
	for i, c := range calls {
		wg.Go(func() {
			var err error
			if answers[i], err = servers[i%len(servers)].Call(t.Context(), c); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	return answers
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantReady(t *testing.T, s *rig.Server, want int) {
	t.Helper()
	if status, body, err := s.Request(t.Context(), http.MethodGet, "/ready", ""); status != want {
		t.Fatalf("/ready answered %d %s (%v), want %d", status, body, err, want)
	}
}
