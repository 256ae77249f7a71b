package hosted

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/auth"
	"github.com/mcpgen/mcpgen/runtime/internal/config"
	"github.com/mcpgen/mcpgen/runtime/internal/inbox"
	"github.com/mcpgen/mcpgen/runtime/internal/inbox/inboxtest"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

const credential = "a-credential-for-bob-alone"

// cluster is two replicas that take turns, with a request of ann's for finance.
type cluster struct {
	settings           *config.Config
	ledger             *ledger.Ledger
	url, id, atRequest string
	shift              time.Duration
}

func newCluster(t *testing.T, provider auth.Provider) *cluster {
	var replicas [2]*Site
	var turn atomic.Int32
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !replicas[turn.Add(1)%2].Routes(w, r) {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(front.Close)
	pages, started := inboxtest.Pages(t), time.Now()
	c := &cluster{settings: config.Defaults(&catalog.Catalog{Name: "shop"}), ledger: pages.Desk.Ledger, url: front.URL}
	c.settings.Server.PublicURL, c.settings.Approvals.Groups["finance"] = front.URL, []string{"bob"}
	for i := range replicas {
		var err error
		if replicas[i], err = New(pages, c.settings, provider); err != nil {
			t.Fatal(err)
		}
		replicas[i].now = func() time.Time { return started.Add(c.shift) }
	}
	c.id = inboxtest.Ask(t, c.ledger, inboxtest.Request("ann", "finance", "cus_1")).ID
	c.atRequest = c.url + inbox.Path + "/" + c.id
	return c
}

func TestNamedCredentials(t *testing.T) {
	c, b := newCluster(t, nil), inboxtest.NewBrowser(t)
	c.settings.Approvals.Approvers = []string{"bob:" + credential}
	signIn := func(name, credential string) inboxtest.Page {
		return b.Post(c.url+signInPath, "name", name, "credential", credential, "request", c.id)
	}
	b.Header.Set("Authorization", "Bearer "+credential)
	b.Get(c.atRequest).Want(200, "Sign in to see", "!cus_1")
	b.Post(c.atRequest, "decision", "approve").Want(403, "session has ended")
	signIn("nobody", "").Want(403, "do not match")
	shown := signIn("bob", credential).Want(200, "cus_1")
	b.Post(c.atRequest, "form", shown.FormToken(), "decision", "approve").Want(200)
	if d := inboxtest.WantState(t, c.ledger, c.id, ledger.Approved); d.By.ID != "bob" {
		t.Errorf("approved by %+v", d.By)
	}

	address, _ := url.Parse(c.url)
	copied := b.Jar.Cookies(address)
	b.Post(c.url + signOutPath).Want(403)
	b.Post(c.url+signOutPath, "form", shown.FormToken()).Want(200, "You have signed out")
	b.Jar.SetCookies(address, copied)
	b.Get(c.atRequest).Want(200, "!cus_1")

	signIn("bob", credential).Want(200, "cus_1")
	c.shift = sessionLife + time.Second
	b.Get(c.atRequest).Want(200, "!cus_1")
	signIn("bob", credential).Want(200, "cus_1")
	c.settings.Approvals.Approvers = []string{"bob:new-" + credential}
	b.Get(c.atRequest).Want(200, "!cus_1")

	for range 2 * guessesPerMinute {
		signIn("bob", "a guess")
	}
	signIn("bob", "new-"+credential).Want(429, "too many attempts")
}

// trusting is a provider whose code is the person's id. Its page is one that the site does not have.
type trusting struct{}

func (trusting) Host() string { return "id.example" }

func (trusting) SignInURL(_ context.Context, flow auth.Flow) (string, error) {
	return "/provider?state=" + flow.State, nil
}

func (trusting) Identify(_ context.Context, _ auth.Flow, code string) (auth.Identity, error) {
	return auth.Identity{ID: code, Groups: map[string][]string{"ann": {"finance"}, "cy": {"finance"}}[code]}, nil
}

func TestSignInAtAProvider(t *testing.T) {
	c := newCluster(t, trusting{})
	start := func(request string) (b *inboxtest.Browser, callback string) {
		b = inboxtest.NewBrowser(t)
		atProvider, _ := url.Parse(b.Post(c.url+signInPath, "request", request).URL)
		return b, c.url + auth.CallbackPath + "?" + atProvider.RawQuery + "&code="
	}
	for who, want := range map[string]string{"ann": "your own request", "bob": `value="approve"`, "cy": `value="approve"`} {
		b, callback := start(c.id)
		inboxtest.NewBrowser(t).Get(callback+who).Want(403, "another browser")
		b.Get(callback+who).Want(200, want)
		b.Get(callback + who).Want(403)
	}
	b, callback := start(c.id)
	b.Get(callback+"eve").Want(404, "not in your inbox")
	b, callback = start("//elsewhere.invalid")
	b.Get(callback+"eve").Want(200, "Nothing is waiting")
	b, callback = start(c.id)
	b.Get(callback).Want(403, "cancelled")
	b, callback = start(c.id)
	c.shift = flowLife + time.Second
	b.Get(callback+"bob").Want(403, "expired")
}
