// Package inboxtest has requests to decide, and a browser to decide them with, for the tests of the pages.
package inboxtest

import (
	"crypto/rand"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/runtime/internal/gate/desk"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/sheet"
	"github.com/mcpgen/mcpgen/runtime/internal/inbox"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
	"github.com/mcpgen/mcpgen/runtime/ledger/sqlite"
)

// Pages returns pages on an empty ledger.
func Pages(t testing.TB) *inbox.Pages {
	l := ledger.New(sqlite.Driver, filepath.Join(t.TempDir(), "state"))
	t.Cleanup(func() { _ = l.Close() })
	return &inbox.Pages{Desk: desk.Desk{Ledger: l}, Title: "Shop", Log: slog.New(slog.DiscardHandler)}
}

// Request is a request to refund a customer. It is not stored yet.
func Request(requester, group, customer string) ledger.Approval {
	shown, _ := json.Marshal(sheet.Sheet{
		Environment: "live", Summary: sheet.Sentence{{Text: "Refund "}, {Text: customer, IsValue: true}},
		Fields: []sheet.Field{{Name: customer, Value: customer}},
	})
	unique := rand.Text()
	return ledger.Approval{
		Digest: unique, Call: unique, Action: unique, Group: group, Sheet: shown,
		Subject: record.Subject{Tool: "refund", Requester: record.Person{ID: requester}},
	}
}

// Ask stores a request for an hour.
func Ask(t testing.TB, l *ledger.Ledger, request ledger.Approval) ledger.Approval {
	t.Helper()
	stored, _, err := l.Ask(t.Context(), request, time.Hour)
	if err != nil {
		t.Error(err)
	}
	return stored
}

// WantState checks how far a request has got, and returns the decision on it.
func WantState(t testing.TB, l *ledger.Ledger, id string, want ledger.ApprovalState) record.Decision {
	t.Helper()
	got, err := l.Approval(t.Context(), id)
	if err != nil || got.State != want {
		t.Fatalf("the request is %s, want %s: %v", got.State, want, err)
	}
	return got.Decision
}

// Browser keeps cookies and follows redirects.
type Browser struct {
	http.Client
	// Header goes with each request.
	Header http.Header
	t      testing.TB
}

// NewBrowser returns one with no cookies.
func NewBrowser(t testing.TB) *Browser {
	jar, _ := cookiejar.New(nil)
	return &Browser{Client: http.Client{Jar: jar}, Header: http.Header{}, t: t}
}

// Page is where a browser ended up.
type Page struct {
	URL, HTML string
	Status    int
	Header    http.Header
	t         testing.TB
}

// Get opens an address.
func (b *Browser) Get(address string) Page { return b.send(http.MethodGet, address, "") }

// Post sends a form, given as names and values in turn.
func (b *Browser) Post(address string, fields ...string) Page {
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Add(fields[i], fields[i+1])
	}
	return b.send(http.MethodPost, address, form.Encode())
}

func (b *Browser) send(method, address, form string) Page {
	r, err := http.NewRequestWithContext(b.t.Context(), method, address, strings.NewReader(form))
	if err != nil {
		b.t.Fatal(err)
	}
	r.Header, r.Host = b.Header.Clone(), b.Header.Get("Host")
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	reply, err := b.Do(r)
	if err != nil {
		b.t.Fatal(err)
	}
	defer reply.Body.Close()
	html, _ := io.ReadAll(reply.Body)
	return Page{reply.Request.URL.String(), string(html), reply.StatusCode, reply.Header, b.t}
}

// Want checks the status, and that the page has each text. One that starts with ! must be absent.
func (p Page) Want(status int, texts ...string) Page {
	p.t.Helper()
	_, content, _ := strings.Cut(p.HTML, "</style>")
	if p.Status != status {
		p.t.Fatalf("status %d, want %d: %s", p.Status, status, content)
	}
	for _, text := range texts {
		if bare, absent := strings.CutPrefix(text, "!"); strings.Contains(content, bare) == absent {
			p.t.Fatalf("want %q in %s", text, content)
		}
	}
	return p
}

// FormToken is the secret in the page's forms.
func (p Page) FormToken() string {
	p.t.Helper()
	found := regexp.MustCompile(`name="form" value="(\w+)"`).FindStringSubmatch(p.HTML)
	if found == nil {
		p.t.Fatalf("no form in %s", p.HTML)
	}
	return found[1]
}
