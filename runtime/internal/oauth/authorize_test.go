package oauth

import (
	"net/url"
	"strings"
	"testing"
	"time"
)

func TestRedirectURIMustMatchExactly(t *testing.T) {
	s := start(t)
	v := s.visitAs("ann", s.enrol(publicClient("Notes", appURI, "http://127.0.0.1/done?a=b")).field("client_id"))
	for _, uri := range []string{
		"", appURI + "/", appURI + "/../other", appURI + "?a=b", "https://APP.example/done", "https://app.example:8443/done",
		"https://other.example/done", "http://localhost/done?a=b", "http://127.0.0.1:1/other?a=b", "http://127.0.0.1:1@other.example/done?a=b",
	} {
		lacks(t, "the page for "+uri, v.ask(url.Values{"redirect_uri": {uri}}).expect(400, "redirect URI").body, "<form", "<a ")
	}
	// Only a loopback port may differ.
	back := v.decide(v.ask(url.Values{"redirect_uri": {"http://127.0.0.1:4321/done?a=b"}}), "deny", "").location()
	equal(t, "redirect", back.Host+" "+back.Query().Get("a"), "127.0.0.1:4321 b")
}

func TestBadRequestsAreNotRedirected(t *testing.T) {
	v := start(t).visit("ann")
	for want, change := range map[string]url.Values{
		"not registered":                  {"client_id": {v.id[1:]}},
		"malformed":                       {"redirect_uri": {appURI, "https://other.example/"}},
		"error=unsupported_response_type": {"response_type": {"token"}},
		"state is too long":               {"state": {strings.Repeat("s", maxRequest)}},
	} {
		equal(t, "Location", v.ask(change).expect(400, want).header.Get("Location"), "")
	}
}

func TestPKCEIsRequired(t *testing.T) {
	v := start(t).visit("ann")
	for _, change := range []url.Values{
		{"code_challenge": nil}, {"code_challenge_method": nil}, {"code_challenge": nil, "code_challenge_method": nil},
		{"code_challenge_method": {"plain"}}, {"code_challenge": {"short"}},
	} {
		v.ask(change).expect(400, "PKCE is required")
	}
	code := v.code()
	v.redeem(code, url.Values{"code_verifier": nil}).expect(400, "invalid_request")
	v.redeem(code, url.Values{"code_verifier": {verifier + "x"}}).expect(400, "invalid_grant")
	v.redeem(code, url.Values{"code_verifier": {digest(verifier)}}).expect(400, "invalid_grant")
	v.redeem(code).expect(200)
}

func TestConsentComesFirstEveryTime(t *testing.T) {
	v := start(t).signedIn("ann")
	page := v.ask(url.Values{"prompt": {"none"}, "state": {"next"}}).expect(200, `"client">Notes<`, `"place">app.example<`)
	contains(t, page.header.Get("Content-Security-Policy"), "default-src 'none'", "frame-ancestors 'none'")
	equal(t, "framing", page.header.Get("X-Frame-Options"), "DENY")
	equal(t, "caching", page.header.Get("Cache-Control"), "no-store")
	lacks(t, "the page", page.body, "your own device", "/oauth/authorize")
}

func TestClientNameStaysText(t *testing.T) {
	s := start(t)
	name := "<script>alert(1)</script>\r\n\u202e" + strings.Repeat("x", 500)
	page := s.visitAs("ann", s.enrol(publicClient(name, appURI)).field("client_id")).ask()
	page.expect(200, "&lt;script&gt;alert(1)&lt;/script&gt; &lt;U&#43;202E&gt;x", "x…")
	lacks(t, "the page", page.body, "<script>alert", "\u202e", strings.Repeat("x", 100))
}

func TestConsentCannotBeForged(t *testing.T) {
	s := start(t)
	ann, eve := s.visit("ann"), s.visit("eve")
	evesPage := eve.ask()
	ann.decide(evesPage, "allow", "admin").expect(403, "cookies were cleared")
	page := ann.ask()
	ann.decide(evesPage, "allow", "admin").expect(403) // with her own
	ann.decide(page, "allow", "admin", "Sec-Fetch-Site", "same-site").expect(403)
	ann.decide(page, "allow", "admin", "Origin", "https://other.example").expect(403)
	ann.open(s.url + "/consent").expect(405)
	ann.ask() // a second tab leaves the first one usable
	ann.decide(page, "allow", "admin", "Origin", s.url).expect(303)
	s.setClock(stepLife + time.Second)
	ann.decide(page, "allow", "admin").expect(403, "expired")
}

func TestOnlyTheConsentingBrowserFinishes(t *testing.T) {
	s := start(t)
	ann, eve := s.visit("ann"), s.visit("eve")
	// Eve consents for her own client, and passes the API's link to Ann.
	ann.ask()
	ann.open(ann.logIn(eve.decide(eve.ask(), "allow", "admin"))).expect(403)
	equal(t, "grants", s.stored(kindGrant), 0)

	callback := ann.logIn(ann.decide(ann.ask(), "allow", "admin"))
	s.setClock(stepLife + time.Second)
	ann.open(callback).expect(403, "has expired")
	s.setClock(0)
	ann.open(callback).expect(303)
	ann.open(callback).expect(403, "used already")
}

func TestEveryResponseHasIssuerAndState(t *testing.T) {
	s := start(t)
	v := s.visit("ann")
	fromAPI := func(result string) url.Values {
		state := v.decide(v.ask(), "allow", "admin").location().Query().Get("state")
		return v.open(s.url + "/callback?state=" + state + "&" + result).location().Query()
	}
	for _, c := range []struct {
		result url.Values
		error  string
	}{
		{v.decide(v.ask(), "deny", "admin").location().Query(), "access_denied"},
		{fromAPI("error=access_denied"), "access_denied"},
		{fromAPI("error=invalid_scope"), "server_error"},
		{fromAPI("code=unknown"), "server_error"},
		{v.approve(v.ask(), "admin"), ""},
	} {
		equal(t, "error", c.result.Get("error"), c.error)
		equal(t, "has a code", c.result.Has("code"), c.error == "")
		equal(t, "iss", c.result.Get("iss"), s.url)
		equal(t, "state", c.result.Get("state"), "a&b c")
	}
}

func TestLongestStateFitsInACookie(t *testing.T) {
	v := start(t).visit("ann")
	cookie := v.decide(v.ask(url.Values{"state": {strings.Repeat("s", maxRequest-300)}}), "allow", "read_only").header.Get("Set-Cookie")
	if len(cookie) > 4000 {
		t.Errorf("the cookie has %d bytes", len(cookie))
	}
}

func TestProfiles(t *testing.T) {
	s := start(t)
	for _, c := range []struct{ profile, upstreamScope, tools string }{
		{"read_only", "me:read openid", "me"},
		{"standard", "me:read note:write openid", "me note"},
		{"admin", "me:read note:write openid pay", "me note pay"},
	} {
		v := s.visit("ann")
		consented := v.decide(v.ask(url.Values{"scope": {"read_only admin other"}}), "allow", c.profile)
		equal(t, "scope at the API", consented.location().Query().Get("scope"), c.upstreamScope)
		v.redeem(v.open(v.logIn(consented)).location().Query().Get("code")).expect(200)
		equal(t, "scope", v.rotate(v.refresh, url.Values{"scope": {"admin"}}).field("scope"), c.profile)
		for _, tool := range []string{"me", "note", "pay", "books"} {
			equal(t, c.profile+" lists "+tool, strings.Contains(v.list(v.access).body, `"name":"`+tool+`"`), strings.Contains(c.tools, tool))
		}
		equal(t, c.profile+" may prepare a payment", strings.Contains(v.use("pay", "{}").body, `"prepared":true`), c.profile == "admin")
	}
}

func TestProfileNeverExceedsTheRequestOrTheCeiling(t *testing.T) {
	s := start(t)
	v := s.signedIn("ann").inNewBrowser()
	v.decide(v.ask(url.Values{"scope": {"standard"}}), "allow", "admin").expect(400, "not offered")
	v.decide(v.ask(), "allow", "root").expect(400, "not offered")

	lowered := v.at(s.twin(`server.profile = "read_only"`))
	lacks(t, "the list", lowered.list(v.access).expect(200).body, `"pay"`, `"note"`)
	lowered.decide(lowered.ask(url.Values{"scope": {"admin"}}), "allow", "standard").expect(400, "not offered")
}
