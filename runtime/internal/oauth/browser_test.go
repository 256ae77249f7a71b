package oauth

import (
	"net/url"
	"strings"
	"testing"
	"time"
)

func TestTheLowestNamedLevelIsSelected(t *testing.T) {
	v := start(t).visit("ann")
	for scope, checked := range map[string]string{"": "read_only", "openid email": "read_only", "standard": "standard", "other admin": "admin", "admin standard": "standard"} {
		v.ask(url.Values{"scope": {scope}}).expect(200, `value="`+checked+`" checked`)
	}
}

func TestAClientThatAsksForWhatTheServerNamesStartsAtReadOnly(t *testing.T) {
	s := start(t)
	challenge := send(t, plain, "POST", s.url+"/mcp", "{}").expect(401).header.Get("WWW-Authenticate")
	_, scope, _ := strings.Cut(challenge, "scope=")
	s.visit("ann").ask(url.Values{"scope": {strings.Trim(scope, `"`)}}).expect(200, `value="read_only" checked`, `value="admin"`)
}

func TestLevelsAreDescribedFromThePolicy(t *testing.T) {
	page := start(t).visit("ann").ask().expect(200,
		"Read your data with 1 tool, and change nothing.", "<code>me</code>",
		"All of the above, and 1 more tool.</small>", "<code>note</code>",
		"All of the above, and 1 more tool. It can move money or change finances (1 tool).", "<code>pay</code>")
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

func TestAnotherTabCannotDeclineAFinishedSignIn(t *testing.T) {
	v := start(t).visit("ann")
	state := v.decide(v.ask(), "allow", "admin").location().Query().Get("state")
	v.redeem(v.approve(v.ask(), "admin").Get("code")).expect(200)
	v.open(v.url+"/callback?error=access_denied&state="+state).expect(200, "already finished")
}

func TestALateAnswerIsToldFromALostCookie(t *testing.T) {
	s := start(t)
	v := s.visit("ann")
	page := v.ask()
	callback := v.logIn(v.decide(page, "allow", "admin"))
	v.inNewBrowser().open(callback).expect(403, "cookies were cleared")
	v.decide(page, "allow", "admin").expect(403, "cookies were cleared")
	// By now the browser has dropped the cookies by itself.
	s.setClock(time.Hour)
	v.open(callback).expect(403, "has expired")
	v.decide(page, "allow", "admin").expect(403, "has expired")
}

func TestNamesWithJoinersAreShownWhole(t *testing.T) {
	s := start(t)
	const name = "یادداشت\u200Cها 👩\u200D💻"
	s.visitAs("ann", s.enrol(publicClient(name, appURI)).field("client_id")).ask().expect(200, ">"+name+"<")
}

func TestWrongHostIsCaughtBeforeTheAPI(t *testing.T) {
	v := start(t).visit("ann")
	v.decide(v.ask(), "allow", "admin", "Origin", "http://localhost:1", "Sec-Fetch-Site", "same-origin").
		expect(403, "opened at localhost:1", v.resource.URI)
}

func TestEndpointInABrowser(t *testing.T) {
	s := start(t)
	for _, path := range []string{"/mcp", "/mcp/dynamic"} {
		s.get(path, "Accept", "text/html,application/xhtml+xml,*/*;q=0.8").expect(200, "Add this address", s.url+path+"<")
	}
	s.get("/mcp", "Accept", "text/event-stream").expect(401)
}
