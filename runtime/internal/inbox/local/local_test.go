package local

import (
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/gate/desk"
	"github.com/mcpgen/mcpgen/runtime/internal/inbox/inboxtest"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

// machine is a site with one request, and the addresses at which it has opened the browser.
type machine struct {
	*Site
	ledger  *ledger.Ledger
	request ledger.Approval
	bare    string
	opened  chan string
	shift   time.Duration
}

func newMachine(t *testing.T) *machine {
	pages := inboxtest.Pages(t)
	m := &machine{ledger: pages.Desk.Ledger, opened: make(chan string, 10)}
	m.Site = New(Options{
		Pages: pages, Person: desk.Person{Person: record.Person{ID: "local:ann"}, Operator: true, How: record.ByLink},
		Terminal: Terminal{Program: "shop-mcp", Flags: "--state-dir=/s"},
		Browser: func(address string) error {
			m.opened <- address
			return nil
		},
	})
	m.now = func() time.Time { return time.Now().Add(m.shift) }
	t.Cleanup(func() { _ = m.Close() })
	m.request = m.ask(t)
	var err error
	if m.bare, err = m.URL(m.request.ID); err != nil {
		t.Fatal(err)
	}
	return m
}

func (m *machine) ask(t *testing.T) ledger.Approval {
	return inboxtest.Ask(t, m.ledger, inboxtest.Request("local:ann", "", "cus_1"))
}

func TestOnlyTheOpenedBrowserApproves(t *testing.T) {
	m, person, model := newMachine(t), inboxtest.NewBrowser(t), inboxtest.NewBrowser(t)
	var log strings.Builder
	m.Pages.Log = slog.New(slog.NewTextHandler(&log, nil))
	m.Announce(m.request, true)
	ticket := <-m.opened
	shown := person.Get(ticket).Want(200, "cus_1")
	approve := []string{"form", shown.FormToken(), "decision", "approve"}

	command := "shop-mcp approvals approve " + m.request.ID + " --state-dir=/s"
	model.Get(m.bare).Want(200, command, "Open in my browser", "!cus_1")
	model.Post(m.bare, approve...).Want(403)
	pressed := model.Post(m.bare).Want(200, "Look for a new tab", "!"+ticketPath, "!"+sessionPath)
	if cookies := pressed.Header.Values("Set-Cookie"); cookies != nil || <-m.opened == ticket {
		t.Errorf("the button gave cookies %q, or an old ticket", cookies)
	}
	// The person has pasted both addresses into the chat.
	model.Get(ticket).Want(403, "has been used")
	model.Get(shown.URL).Want(403, "!cus_1")
	model.Post(shown.URL, approve...).Want(403)
	model.Get(m.bare+"%20%3Bwords").Want(200, "approvals list", "!words")
	inboxtest.WantState(t, m.ledger, m.request.ID, ledger.Pending)
	if text := log.String(); strings.Contains(text, ticketPath) || !strings.Contains(text, command) {
		t.Errorf("the log has %s", text)
	}

	otherPort := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if len(r.Cookies()) > 0 {
			t.Errorf("another port got %v at %s", r.Cookies(), r.URL)
		}
	}))
	defer otherPort.Close()
	for _, path := range []string{"/", sessionPath, "/approvals/" + m.request.ID} {
		person.Get(otherPort.URL + path)
	}

	person.Post(shown.URL, approve...).Want(200, "<h2>Approved")
	m.shift = sessionLife + time.Second
	person.Get(shown.URL).Want(403, "session has ended")
}

func TestTheEntranceHasLimits(t *testing.T) {
	m, b := newMachine(t), inboxtest.NewBrowser(t)
	for range pressBurst {
		b.Post(m.bare).Want(200)
	}
	b.Post(m.bare).Want(429, "At a terminal")
	m.shift = ticketLife + time.Second
	b.Get(<-m.opened).Want(403, "too old")

	m.Browser = func(string) error { return errors.New("no display") }
	b.Post(m.bare).Want(503, "could not open a browser", "approvals approve")
	m.Browser = nil
	b.Get(m.bare).Want(200, "no browser", "approvals approve", "!<button")

	b.Header.Set("Host", "rebound.example")
	b.Get(m.bare).Want(http.StatusMisdirectedRequest)
}

func TestALoopingModelGetsFewTabs(t *testing.T) {
	m := newMachine(t)
	want := func(why string, request ledger.Approval, opens bool) {
		t.Helper()
		if m.takeTurn(request.ID) != opens {
			t.Errorf("%s: want a tab: %v", why, opens)
		}
	}
	want("the first request", m.request, true)
	want("another at once", m.ask(t), false)
	m.shift += firstQuiet
	want("the first again", m.request, false)
	ignored := m.ask(t)
	want("after the quiet time", ignored, true)
	m.shift += firstQuiet
	want("after as long again", m.ask(t), false)
	if err := m.Pages.Desk.Deny(t.Context(), m.Person, ignored.ID, ""); err != nil {
		t.Fatal(err)
	}
	want("after a decision", m.ask(t), true)
}

func TestAnotherUsersConnectionIsKnown(t *testing.T) {
	for owner, want := range map[string]bool{"1000": false, "0": false, "1001": true} {
		table := "  sl  local_address rem_address   st tx_queue rx_queue tr tm->when retrnsmt   uid\n" +
			" 0: 0100007F:1F90 0100007F:C350 01 00000000:00000000 00:00000000 00000000  1000 0 1\n" +
			" 1: 0100007F:C351 0100007F:1F90 01 00000000:00000000 00:00000000 00000000  1002 0 1\n" +
			" 2: 0100007F:C350 0100007F:1F90 01 00000000:00000000 00:00000000 00000000  " + owner + " 0 1\n"
		if got := listsAnotherUser(table, "127.0.0.1:50000", "127.0.0.1:8080", 1000); got != want {
			t.Errorf("user %s: got %v", owner, got)
		}
	}
}
