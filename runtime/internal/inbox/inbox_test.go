package inbox_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/gate/desk"
	"github.com/mcpgen/mcpgen/runtime/internal/inbox"
	"github.com/mcpgen/mcpgen/runtime/internal/inbox/inboxtest"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

// as serves the pages to one person, and returns the address of their inbox.
func as(t testing.TB, pages *inbox.Pages, id string, groups ...string) string {
	visit := &inbox.Visit{Person: desk.Person{Person: record.Person{ID: id}, Groups: groups, How: record.ByLink}, Home: "/in", FormToken: "token"}
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if pages.Admit(w, r) {
			pages.Serve(w, r, visit, strings.Trim(strings.TrimPrefix(r.URL.Path, "/in"), "/"))
		}
	}))
	t.Cleanup(site.Close)
	return site.URL + "/in"
}

func TestOnlyASecondPersonApproves(t *testing.T) {
	pages, b := inboxtest.Pages(t), inboxtest.NewBrowser(t)
	id := inboxtest.Ask(t, pages.Desk.Ledger, inboxtest.Request("ann", "finance", "<script>\u202E")).ID
	ann, bob, eve := as(t, pages, "ann", "finance")+"/"+id, as(t, pages, "bob", "finance")+"/"+id, as(t, pages, "eve")+"/"+id
	approve := []string{"form", "token", "decision", "approve"}

	b.Get(ann).Want(200, "This is your own request", `!value="approve"`)
	b.Post(ann, approve...).Want(409, "its requester cannot")
	b.Get(eve).Want(404, "not in your inbox", "!Refund")
	b.Post(eve, approve...).Want(404)
	shown := b.Get(bob).Want(200, "live", "&lt;script&gt;", "U+202E", "!<script", "!\u202E", `value="approve"`)
	if policy := shown.Header.Get("Content-Security-Policy"); !strings.Contains(policy, "frame-ancestors 'none'") || !strings.Contains(policy, "default-src 'none'") {
		t.Errorf("the policy is %q", policy)
	}
	b.Get(bob + "?form=token&decision=approve").Want(200)
	b.Post(bob+"?form=token", "decision", "approve").Want(403, "not accepted")
	for name, value := range map[string]string{"Sec-Fetch-Site": "same-site", "Origin": "http://127.0.0.1:1"} {
		forger := inboxtest.NewBrowser(t)
		forger.Header.Set(name, value)
		forger.Post(bob, approve...).Want(403, "not accepted")
	}
	inboxtest.WantState(t, pages.Desk.Ledger, id, ledger.Pending)

	b.Post(bob, approve...).Want(200, "<h2>Approved</h2>")
	if d := inboxtest.WantState(t, pages.Desk.Ledger, id, ledger.Approved); d.By.ID != "bob" || d.How != record.ByLink {
		t.Errorf("decided as %+v", d)
	}
	b.Post(bob, approve...).Want(409, "no longer open")
}

func TestAnOldPageCannotApprovePastANewWarning(t *testing.T) {
	pages, b := inboxtest.Pages(t), inboxtest.NewBrowser(t)
	first, second := inboxtest.Request("ann", "", "cus_1"), inboxtest.Request("ann", "", "cus_1")
	second.Action = first.Action
	address := as(t, pages, "ann") + "/" + inboxtest.Ask(t, pages.Desk.Ledger, first).ID
	approveFrom := func(shown inboxtest.Page) inboxtest.Page {
		warned := regexp.MustCompile(`name="warned" value="(\w*)"`).FindStringSubmatch(shown.HTML)[1]
		return b.Post(address, "form", "token", "decision", "approve", "warned", warned)
	}
	old := b.Get(address).Want(200, "!Warning")
	inboxtest.Ask(t, pages.Desk.Ledger, second)
	warned := approveFrom(old).Want(409, "gained a warning", "Another request for this same action")
	approveFrom(warned).Want(200, "<h2>Approved")
}

func TestEachStateHasItsMessage(t *testing.T) {
	pages, b := inboxtest.Pages(t), inboxtest.NewBrowser(t)
	l, home := pages.Desk.Ledger, as(t, pages, "ann")
	denied, void := inboxtest.Ask(t, l, inboxtest.Request("ann", "", "a")).ID, inboxtest.Ask(t, l, inboxtest.Request("ann", "", "b")).ID
	expired, _, _ := l.Ask(t.Context(), inboxtest.Request("ann", "", "c"), -time.Second)
	if _, err := l.Pause(t.Context(), "refund", record.Decision{Note: "<incident>"}); err != nil {
		t.Fatal(err)
	}
	b.Get(home).Want(200, "is paused", "&lt;incident&gt;", denied, "!"+expired.ID)
	b.Post(home+"/"+denied, "form", "token", "decision", "deny", "note", strings.Repeat("n", desk.MaxNote+1)).Want(409, "at most", "nnnn", "is paused")
	b.Post(home+"/"+denied, "form", "token", "decision", "deny", "note", "<wrong>\xff").Want(200, "<h2>Denied", "&lt;wrong&gt;?", "!<form")
	if err := l.Decide(t.Context(), void, ledger.Void, record.Decision{Note: "the record changed"}); err != nil {
		t.Fatal(err)
	}
	b.Get(home+"/"+void).Want(200, "is void", "the record changed", "!<form")
	b.Get(home+"/"+expired.ID).Want(200, "has expired", "!<form")
	b.Get(home).Want(200, "Nothing is waiting")
	b.Get(home+"?closed").Want(200, denied, void, expired.ID)
}

func fill(t testing.TB, l *ledger.Ledger, requesters, each int) {
	var asking sync.WaitGroup
	for requester := range requesters {
		asking.Go(func() {
			for range each {
				inboxtest.Ask(t, l, inboxtest.Request(fmt.Sprint(requester), "finance", "cus_1"))
			}
		})
	}
	asking.Wait()
}

func TestPagesListEachRequestOnce(t *testing.T) {
	pages, b := inboxtest.Pages(t), inboxtest.NewBrowser(t)
	fill(t, pages.Desk.Ledger, 20, 3)
	home, seen, listed := as(t, pages, "bob", "finance"), map[string]bool{}, 0
	for older := []string{"", ""}; older != nil; {
		html := b.Get(home + older[1]).Want(200).HTML
		for _, link := range regexp.MustCompile(`href="/in/\w+"`).FindAllString(html, -1) {
			seen[link] = true
			listed++
		}
		older = regexp.MustCompile(`rel="next" href="/in([^"]+)"`).FindStringSubmatch(html)
	}
	if len(seen) != 60 || listed != 60 {
		t.Errorf("listed %d requests, of which %d differ", listed, len(seen))
	}
}

func BenchmarkInboxOf10000(b *testing.B) {
	pages, browser := inboxtest.Pages(b), inboxtest.NewBrowser(b)
	fill(b, pages.Desk.Ledger, 100, 100)
	for name, home := range map[string]string{"approver": as(b, pages, "bob", "finance"), "outsider": as(b, pages, "eve", "support")} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				browser.Get(home).Want(200)
			}
		})
	}
}
