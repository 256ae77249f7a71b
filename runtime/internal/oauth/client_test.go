package oauth

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestRedirectURIsMustBeHTTPSOrLoopback(t *testing.T) {
	s := start(t, `server.auth.oauth.redirect_schemes = ["editor"]`)
	for _, uri := range []string{"https://app.example/done?a=b", "http://localhost:3000/done", "http://127.0.0.1/done", "http://[::1]:1/", "editor://app/done"} {
		s.enrol(publicClient("Notes", uri)).expect(201)
	}
	for _, uri := range []string{
		"", "/done", "http://app.example/done", "http://localhost.app.example/", "http://localhost@app.example/", "https://app.example/#",
		"https://a.example@b.example/", `https://a.example\.b.example/`, "https://аpp.example/", "https://%D0%B0pp.example/", "https:done",
		"javascript:alert(1)", "other://app/done", "https://app.example/" + strings.Repeat("a", maxURL),
	} {
		s.enrol(publicClient("Notes", uri)).expect(400, "invalid_redirect_uri")
		equal(t, "registered beside "+uri, s.enrol(publicClient("Notes", appURI, uri)).expect(201).field("redirect_uris"), "["+appURI+"]")
	}
}

func TestBadRegistrations(t *testing.T) {
	s := start(t)
	uris := `{"redirect_uris":["` + appURI + `"],`
	for _, metadata := range []string{
		"", "[]", uris + `"token_endpoint_auth_method":"private_key_jwt"}`, uris + `"grant_types":["implicit"]}`, uris + `"response_types":["token"]}`,
		publicClient(strings.Repeat("a", maxBody), appURI), publicClient("Notes", slices.Repeat([]string{appURI}, 200)...),
	} {
		s.enrol(metadata).expect(400, "invalid_client_metadata")
	}
	s.enrol(publicClient("Notes")).expect(400, "invalid_redirect_uri")
}

func TestConfidentialClient(t *testing.T) {
	s := start(t)
	registration := s.enrol(`{"redirect_uris":["` + appURI + `"]}`).expect(201)
	v, secret := s.visitAs("ann", registration.field("client_id")), registration.field("client_secret")
	code := v.code()
	v.redeem(code).expect(401, "invalid_client")
	v.redeem(code, url.Values{"client_secret": {"wrong"}}).expect(401, "invalid_client")
	v.redeem(code, url.Values{"client_secret": {secret}}).expect(200)

	v.rotate(v.refresh).expect(401, "invalid_client")
	v.post("/revoke", url.Values{"client_id": {v.id}, "token": {v.access}}).expect(401, "invalid_client")
	basic := "Basic " + base64.StdEncoding.EncodeToString([]byte(v.id+":"+secret))
	form := url.Values{"grant_type": {"refresh_token"}, "refresh_token": {v.refresh}}
	v.post("/token", form, "Authorization", basic).expect(200)
	form.Set("client_secret", secret)
	v.post("/token", form, "Authorization", basic).expect(400, "only one way")
}

func TestRateLimits(t *testing.T) {
	s := start(t, "server.auth.oauth.requests_per_minute = 5", `server.trusted_proxies = ["127.0.0.1"]`)
	v, metadata := s.signedIn("ann"), publicClient("Notes", appURI)
	v.ask().expect(200)
	equal(t, "Retry-After", v.ask().expect(429).header.Get("Retry-After"), "60")
	s.enrol(metadata).expect(429)

	// One /64 is one address, whatever it claims to be forwarding.
	for i := range 5 {
		s.enrol(metadata, "X-Forwarded-For", fmt.Sprintf("192.0.2.%d, 2001:db8::%[1]d", i)).expect(201)
	}
	s.enrol(metadata, "X-Forwarded-For", "192.0.2.9, 2001:db8::9").expect(429)

	for range 4 {
		v.rotate(v.refresh).expect(200)
	}
	v.rotate(v.refresh).expect(429)
	v.list(v.access).expect(200)
	s.setClock(time.Minute)
	v.rotate(v.refresh).expect(200)
	v.ask().expect(200)
}

func TestForwardedForNeedsATrustedProxy(t *testing.T) {
	s, metadata := start(t, "server.auth.oauth.requests_per_minute = 1"), publicClient("Notes", appURI)
	s.enrol(metadata, "X-Forwarded-For", "192.0.2.1").expect(201)
	s.enrol(metadata, "X-Forwarded-For", "192.0.2.2").expect(429)
}

func TestStorageIsBounded(t *testing.T) {
	s := start(t, "server.auth.oauth.requests_per_minute = 1000", fmt.Sprint("server.auth.oauth.max_grants = ", maxGrantsPerUser+1))
	stranger := s.visit("eve")
	stranger.decide(stranger.ask(), "allow", "admin").expect(303)
	equal(t, "records before a sign-in", s.stored(kindGrant)+s.stored(kindUser)+s.stored(kindReply), 0)

	oldest, next := s.signedIn("ann"), s.signedIn("ann")
	for range maxGrantsPerUser - 1 {
		s.signedIn("ann")
	}
	equal(t, "grants of one user", s.stored(kindGrant), maxGrantsPerUser)
	s.list(oldest.access).expect(401)
	s.list(next.access).expect(200)

	s.signedIn("bob")
	equal(t, "error when full", stranger.approve(stranger.ask(), "admin").Get("error"), "temporarily_unavailable")
	contains(t, s.output.String(), "max_grants has been reached")
}
