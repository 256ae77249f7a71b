package grant_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream/grant"
	"github.com/mcpgen/mcpgen/runtime/ledger/sqlite"
)

// endpoint accepts each refresh token once, and the client's secret only in the form.
type endpoint struct {
	request grant.Request
	life    int
	// spent runs when a token has been spent, before the reply.
	spent func()

	mu             sync.Mutex
	issued, reused int
	status         int
}

func newEndpoint(t *testing.T, life int) *endpoint {
	e := &endpoint{life: life, spent: func() {}}
	server := httptest.NewServer(e)
	t.Cleanup(server.Close)
	e.request = grant.Request{URL: server.URL, ClientID: "id", ClientSecret: "secret", RefreshToken: "refresh-0"}
	return e
}

func (e *endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	e.mu.Lock()
	defer e.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	switch {
	case e.status != 0:
		w.WriteHeader(e.status)
		e.status = 0
	case r.FormValue("client_secret") != "secret":
		w.WriteHeader(http.StatusUnauthorized)
	case r.FormValue("grant_type") != "refresh_token" || r.FormValue("refresh_token") != fmt.Sprint("refresh-", e.issued):
		e.reused++
		w.WriteHeader(http.StatusBadRequest)
		_, _ = fmt.Fprint(w, `{"error":"invalid_grant"}`)
	default:
		e.issued++
		e.spent()
		_, _ = fmt.Fprintf(w, `{"access_token":"access-%d","refresh_token":"refresh-%[1]d","expires_in":%d}`, e.issued, e.life)
	}
}

// replica is a server's source, with its own connection to the ledger in dir.
func replica(t *testing.T, dir string) (_ *grant.Source, stop func()) {
	s := &grant.Source{Transport: http.DefaultTransport, Timeout: time.Minute, Ledger: ledger.New(sqlite.Driver, dir)}
	stop = func() {
		s.Close()
		_ = s.Ledger.Close()
	}
	t.Cleanup(stop)
	return s, stop
}

func wantToken(t *testing.T, s *grant.Source, r grant.Request, want string) {
	t.Helper()
	if got, err := s.Token(t.Context(), r); err != nil || want != "" && got != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestReplicasNeverPresentASpentToken(t *testing.T) {
	e, dir := newEndpoint(t, -1), t.TempDir() // every token has ended when it arrives
	var all sync.WaitGroup
	for range 4 {
		s, _ := replica(t, dir)
		for range 3 {
			all.Go(func() {
				for range 5 {
					wantToken(t, s, e.request, "")
				}
			})
		}
	}
	all.Wait()
	if e.reused > 0 || e.issued < 20 {
		t.Errorf("%d tokens were issued, and %d presented again", e.issued, e.reused)
	}
}

func TestReplicasShareATokenAndItsReplacement(t *testing.T) {
	e, dir := newEndpoint(t, 3600), t.TempDir()
	one, _ := replica(t, dir)
	two, _ := replica(t, dir)
	wantToken(t, one, e.request, "access-1")
	wantToken(t, two, e.request, "access-1")
	for _, s := range []*grant.Source{one, two} {
		s.Reject("access-1")
		wantToken(t, s, e.request, "access-2")
	}
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, file := range files {
		if text, _ := os.ReadFile(file); strings.Contains(string(text), "refresh-") || strings.Contains(string(text), "access-") {
			t.Errorf("%s has a token in clear", file)
		}
	}
}

func TestATokenSurvivesItsCallerAndARestart(t *testing.T) {
	e, dir := newEndpoint(t, -1), t.TempDir()
	ctx, leave := context.WithCancel(t.Context())
	e.spent = leave
	before, stop := replica(t, dir)
	_, _ = before.Token(ctx, e.request)
	stop()
	after, _ := replica(t, dir)
	wantToken(t, after, e.request, "access-2")
}

func TestAnOutageIsNoRefusalAndIsNotRepeated(t *testing.T) {
	e := newEndpoint(t, 3600)
	e.status = http.StatusBadGateway
	s, _ := replica(t, t.TempDir())
	if _, err := s.Token(t.Context(), e.request); err == nil || grant.Refusal(err) != nil {
		t.Errorf("got %v", err)
	}
	wantToken(t, s, e.request, "access-1")
}

func TestTheOperatorsNewTokenStartsAfresh(t *testing.T) {
	e := newEndpoint(t, 3600)
	s, _ := replica(t, t.TempDir())
	wantToken(t, s, e.request, "access-1")
	e.request.RefreshToken = "revoked"
	if _, err := s.Token(t.Context(), e.request); grant.Refusal(err) == nil || e.reused != 1 {
		t.Errorf("got %v after %d tries", err, e.reused)
	}
}
