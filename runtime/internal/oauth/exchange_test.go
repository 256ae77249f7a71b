package oauth

import (
	"net/url"
	"sync"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

func TestCodeIsBoundAndWorksOnce(t *testing.T) {
	s := start(t)
	v := s.visit("ann")
	code := v.code()
	s.visit("eve").redeem(code).expect(400, "invalid_grant")
	v.redeem(code, url.Values{"redirect_uri": {appURI + "/other"}}).expect(400, "invalid_grant")
	equal(t, "caching", v.redeem(code).expect(200).header.Get("Cache-Control"), "no-store")

	// Whoever finds the code in a history, without the verifier, cannot end the grant.
	v.redeem(code, url.Values{"code_verifier": {verifier + "x"}}).expect(400, "invalid_grant")
	v.rotate(refreshPrefix+code[len(codePrefix):]).expect(400, "invalid_grant")
	s.list(v.access).expect(200)

	v.redeem(code).expect(400, "invalid_grant")
	s.list(v.access).expect(401)
}

func TestBadTokenRequests(t *testing.T) {
	v := start(t).signedIn("ann")
	for _, kind := range []string{"password", "client_credentials"} {
		v.rotate(v.refresh, url.Values{"grant_type": {kind}}).expect(400, "unsupported_grant_type")
	}
	v.rotate("").expect(400, "invalid_request")
	v.rotate(v.refresh, url.Values{"client_id": {v.id, v.id}}).expect(400, "invalid_request")
	v.rotate(v.access).expect(400, "invalid_grant")
	v.get("/token").expect(405)
	v.rotate(v.refresh).expect(200)
}

func TestLifetimes(t *testing.T) {
	s := start(t, "server.auth.oauth.access_token_minutes = 5", "server.auth.oauth.grant_days = 1")
	v := s.visit("ann")
	s.setClock(-codeLife)
	code := v.code()
	s.setClock(0)
	v.redeem(code).expect(400, "invalid_grant")

	equal(t, "expires_in", v.redeem(v.code()).field("expires_in"), "300")
	s.setClock(5 * time.Minute)
	s.list(v.access).expect(401, "invalid_token")
	s.setClock(12 * time.Hour)
	v.rotate(v.refresh).expect(200)
	s.list(v.access).expect(200)

	g, err := s.findGrant(t.Context(), parseToken(refreshPrefix, v.refresh))
	must(t, err)
	equal(t, "refreshing leaves the grant's end alone", time.Until(g.Renewal.Expires).Round(time.Hour), 24*time.Hour)
}

func TestRefreshTokensRotate(t *testing.T) {
	s := start(t)
	v := s.signedIn("ann")
	first, firstAccess := v.refresh, v.access
	s.visit("eve").rotate(first).expect(400, "invalid_grant")
	reply := v.rotate(first).expect(200)
	equal(t, "rotated", v.refresh != first && v.access != firstAccess, true)
	equal(t, "a prompt retry", v.rotate(first).body, reply.body)
	s.list(firstAccess).expect(200)
	for range maxAccess {
		v.rotate(v.refresh).expect(200)
	}
	s.list(firstAccess).expect(401)
	equal(t, "refreshes at the API, whose token is fresh", s.api.refreshed(), 0)
}

func TestReuseEndsTheGrant(t *testing.T) {
	s := start(t, `server.trusted_proxies = ["127.0.0.1"]`)
	for name, spend := range map[string]func(*visitor){
		"after its successor": func(v *visitor) { v.rotate(v.refresh); v.rotate(v.refresh) },
		"later, from elsewhere": func(v *visitor) {
			s.setClock(-retryWindow)
			form := url.Values{"grant_type": {"refresh_token"}, "refresh_token": {v.refresh}, "client_id": {v.id}}
			v.access = v.post("/token", form, "X-Forwarded-For", "192.0.2.1").field("access_token")
			s.setClock(0)
		},
	} {
		v := s.signedIn("ann")
		stolen := v.refresh
		spend(v)
		s.list(v.access).expect(200)
		equal(t, name, v.rotate(stolen).field("error"), "invalid_grant")
		s.list(v.access).expect(401)
		v.rotate(v.refresh).expect(400, "invalid_grant")
	}
	contains(t, s.output.String(), "was used twice")
}

func TestReplicasRefreshUpstreamOnce(t *testing.T) {
	s := start(t)
	replicas := []*replica{s, s.twin()}
	s.api.with(func() { s.api.expiresIn, s.api.delay = 600, 200*time.Millisecond })
	// Each step of the sign-in may reach either replica.
	v := s.visit("ann")
	other := v.at(replicas[1])
	other.redeem(other.approve(v.ask(), "admin").Get("code")).expect(200)

	visitors := make([]*visitor, 12)
	var all sync.WaitGroup
	for i := range visitors {
		visitors[i] = v.at(replicas[i%2])
		all.Go(func() { equal(t, "status", visitors[i].rotate(other.refresh).status, 200) })
	}
	all.Wait()
	equal(t, "refreshes at the API", s.api.refreshed(), 1)
	for _, each := range visitors {
		equal(t, "refresh token", each.refresh, visitors[0].refresh)
		equal(t, "user", each.use("me", "{}").field("user"), "ann")
	}
	visitors[1].rotate(visitors[0].refresh).expect(200)
	equal(t, "refreshes with the API's rotated token", s.api.refreshed(), 2)
}

func TestLeaseOfADeadReplicaLapses(t *testing.T) {
	s := start(t)
	s.api.with(func() { s.api.expiresIn = 600 })
	v := s.signedIn("ann")
	held := parseToken(refreshPrefix, v.refresh)
	g, err := s.findGrant(t.Context(), held)
	must(t, err)
	g.Lease = time.Now().Add(300 * time.Millisecond)
	must(t, s.Ledger.Update(t.Context(), func(records ledger.Records) error { return g.save(records, held.grantID()) }))
	v.rotate(v.refresh).expect(200)
	equal(t, "waited for the lease", time.Now().After(g.Lease), true)
	equal(t, "refreshes at the API", s.api.refreshed(), 1)
}

func TestUpstreamRefreshFailures(t *testing.T) {
	s := start(t)
	fail := func(status int, code string) {
		s.api.with(func() { s.api.expiresIn, s.api.failStatus, s.api.failCode = 600, status, code })
	}
	fail(0, "")
	v := s.signedIn("ann")
	fail(500, "")
	v.rotate(v.refresh).expect(503)
	fail(401, "invalid_client")
	v.rotate(v.refresh).expect(503)
	fail(0, "")
	v.rotate(v.refresh).expect(200)
	fail(400, "invalid_grant")
	v.rotate(v.refresh).expect(400, "invalid_grant")
	s.list(v.access).expect(401)
	lacks(t, "the log", s.output.String(), "api-refresh-")
}

func TestAPIWithoutRefreshTokens(t *testing.T) {
	s := start(t)
	s.api.with(func() { s.api.expiresIn, s.api.noRefreshToken = 600, true })
	expiring := s.signedIn("ann")
	s.api.with(func() { s.api.expiresIn = 0 })
	lasting := s.signedIn("bob")
	expiring.rotate(expiring.refresh).expect(200)

	s.setClock(590 * time.Second)
	s.list(expiring.access).expect(401) // before the API's own token runs out
	expiring.rotate(expiring.refresh).expect(400, "invalid_grant")
	s.setClock(48 * time.Hour)
	lasting.rotate(lasting.refresh).expect(200)
	equal(t, "user", lasting.use("me", "{}").field("user"), "bob")
}

func TestRevocationHoldsOnEveryReplica(t *testing.T) {
	s := start(t)
	twin := s.twin()
	for _, choose := range []func(*visitor) string{func(v *visitor) string { return v.access }, func(v *visitor) string { return v.refresh }} {
		v := s.signedIn("ann")
		s.post("/revoke", url.Values{"client_id": {s.visit("eve").id}, "token": {choose(v)}}).expect(400)
		twin.list(v.access).expect(200)
		for range 2 {
			s.post("/revoke", url.Values{"client_id": {v.id}, "token": {choose(v)}}).expect(200)
		}
		twin.list(v.access).expect(401)
		v.at(twin).rotate(v.refresh).expect(400, "invalid_grant")
	}
	equal(t, "grants", s.stored(kindGrant), 0)
}
