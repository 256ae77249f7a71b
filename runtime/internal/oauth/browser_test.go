package oauth

import (
	"net/url"
	"testing"
)

func TestOnlyANamedLevelIsSelected(t *testing.T) {
	v := start(t).visit("ann")
	for scope, checked := range map[string]string{"": "read_only", "openid email": "read_only", "standard": "standard", "other admin": "admin"} {
		v.ask(url.Values{"scope": {scope}}).expect(200, `value="`+checked+`" checked`)
	}
}

func TestLevelsAreDescribedFromThePolicy(t *testing.T) {
	page := start(t).visit("ann").ask().expect(200,
		"Read your data with 1 tool, and change nothing.", "<code>me</code>",
		"All of the above, and 1 tool more.</small>", "<code>note</code>",
		"All of the above, and 1 tool more. 1 can move money or change finances.", "<code>pay</code>")
	lacks(t, "the page", page.body, "books")
}

func TestTabsThatOpenAtOnceBothWork(t *testing.T) {
	s := start(t)
	v := s.visit("ann")
	// Neither request carries a cookie, and the browser keeps those of both replies.
	other := s.visitAs("ann", v.id)
	first, second := v.ask(), other.ask()
	site, _ := url.Parse(s.url)
	v.browser.Jar.SetCookies(site, other.browser.Jar.Cookies(site))
	v.decide(first, "allow", "admin").expect(303)
	v.decide(second, "allow", "admin").expect(303)
}

func TestAFinishedSignInOffersNoForm(t *testing.T) {
	v := start(t).visit("ann")
	page := v.ask()
	v.redeem(v.approve(page, "admin").Get("code")).expect(200)
	lacks(t, "the page", v.ask().expect(200, "already finished").body, "<form")
	v.decide(page, "deny", "").expect(200, "already finished")
}

func TestWrongHostIsCaughtBeforeTheAPI(t *testing.T) {
	v := start(t).visit("ann")
	v.decide(v.ask(), "allow", "admin", "Origin", "http://localhost:1", "Sec-Fetch-Site", "same-origin").
		expect(403, "opened at localhost:1", v.resource.URI)
}

func TestEndpointInABrowser(t *testing.T) {
	s := start(t)
	s.get("/mcp", "Accept", "text/html,application/xhtml+xml,*/*;q=0.8").expect(200, "Add this address")
	s.get("/mcp", "Accept", "text/event-stream").expect(401)
}
