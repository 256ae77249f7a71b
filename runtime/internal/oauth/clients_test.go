package oauth

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
)

func TestCursorRegistersAndSignsIn(t *testing.T) {
	uris := []string{"cursor://anysphere.cursor-mcp/oauth/callback", "https://www.cursor.com/agents/mcp/oauth/callback", "http://localhost:8787/callback"}
	s := start(t)
	id := s.enrol(publicClient("Cursor", uris...)).expect(201).field("client_id")
	for _, uri := range uris {
		v, to := s.visitAs("ann", id), url.Values{"redirect_uri": {uri}}
		v.redeem(v.approve(v.ask(to), "admin").Get("code"), to).expect(200)
	}
	start(t, "server.auth.oauth.redirect_schemes = []").enrol(publicClient("Cursor", uris[0])).expect(400)
}

func TestASecondWindowKeepsWorking(t *testing.T) {
	s := start(t)
	first := s.signedIn("ann")
	second := first.at(s)
	first.rotate(first.refresh).expect(200)
	s.setClock(10 * time.Minute)
	second.rotate(second.refresh).expect(200)
	equal(t, "the windows share one token again", second.refresh, first.refresh)

	// The first window has been idle for so long that its access token has ended.
	first.rotate(first.refresh).expect(200)
	s.setClock(3 * time.Hour)
	second.rotate(second.refresh).expect(200)
	s.list(second.access).expect(200)
	first.rotate(first.refresh).expect(200)
	s.list(first.access).expect(200)
}

func TestIdleWindowsDoNotEndTheGrant(t *testing.T) {
	s := start(t, `server.trusted_proxies = ["127.0.0.1"]`)
	first := s.signedIn("ann")
	second, third, stale := first.at(s), first.at(s), first.refresh
	first.rotate(stale).expect(200)

	s.setClock(2 * time.Hour)
	reply := second.rotate(stale).expect(200)
	equal(t, "a prompt retry", second.rotate(stale).expect(200).body, reply.body)
	s.setClock(4 * time.Hour)
	for _, window := range []*visitor{third, first, second} {
		window.rotate(window.refresh).expect(200)
		s.list(window.access).expect(200)
	}

	form := url.Values{"grant_type": {"refresh_token"}, "refresh_token": {stale}, "client_id": {first.id}}
	s.post("/token", form, "X-Forwarded-For", "192.0.2.1").expect(400, "invalid_grant")
	s.list(first.access).expect(401)
}

func TestWindowsThatWakeTogetherShareOneRefresh(t *testing.T) {
	s := start(t)
	first := s.signedIn("ann")
	second := first.at(s)
	first.rotate(first.refresh).expect(200)
	s.setClock(2 * time.Hour)
	s.api.with(func() { s.api.delay = time.Second })

	held := parseToken(refreshPrefix, first.refresh)
	var refreshing sync.WaitGroup
	refreshing.Go(func() { equal(t, "status", first.rotate(held.text).status, 200) })
	for leased := false; !leased && !t.Failed(); time.Sleep(time.Millisecond) {
		g, err := s.findGrant(t.Context(), held)
		must(t, err)
		leased = !g.Lease.IsZero()
	}
	second.rotate(second.refresh).expect(200)
	refreshing.Wait()
	equal(t, "the windows share one token again", second.refresh, first.refresh)
}

func TestUsedTokensAreBounded(t *testing.T) {
	s := start(t)
	v := s.signedIn("ann")
	stale := v.refresh
	for turn := range maxUsed + 1 {
		s.setClock(time.Duration(turn) * 2 * time.Hour)
		v.rotate(stale).expect(200)
	}
	v.rotate(stale).expect(400, "invalid_grant")
}

func TestStatusTellsTheGrantedScopes(t *testing.T) {
	s := start(t)
	for _, c := range []struct {
		said any
		want string
	}{
		{"openid me:read", `["openid","me:read"]`},
		{"openid,me:read", `["openid","me:read"]`},
		{[]string{"openid", "pay"}, `["openid","pay"]`},
		{nil, `["me:read","note:write","openid","pay"]`}, // silence means all that was asked for
	} {
		s.api.with(func() { s.api.scope = c.said })
		s.signedIn("ann").use("connection_status", "{}").expect(200, c.want)
	}
}

func TestProviderWithoutOpenID(t *testing.T) {
	s := start(t)
	s.api.with(func() { s.api.userinfo = `{"id":9007199254740993,"login":"ann","name":null}` })
	s.signedIn("ann")
	listed, err := s.operate("grants", "list")
	must(t, err)
	contains(t, listed, "9007199254740993  ann")
}

func TestOnlyAFinalRefusalLeadsToANewSignIn(t *testing.T) {
	s := start(t, "server.auth.oauth.requests_per_minute = 1000")
	for _, c := range []struct {
		status int
		code   string
		want   int
	}{
		{200, "bad_refresh_token", 400}, {200, "access_denied", 400}, {200, "account_inactive", 400},
		{400, "", 400}, {403, "invalid_grant", 400}, {403, "invalid_token", 400}, {404, "not_found", 400},
		{200, "ratelimited", 503}, {200, "internal_error", 503}, {200, "incorrect_client_credentials", 503},
		{400, "temporarily_unavailable", 503}, {400, "Server_Error", 503}, {403, "", 503}, {429, "quota", 503}, {502, "bad_token", 503},
	} {
		s.api.with(func() { s.api.expiresIn, s.api.failStatus = 600, 0 })
		v := s.signedIn("ann")
		s.api.with(func() { s.api.failStatus, s.api.failCode = c.status, c.code })
		equal(t, fmt.Sprint("after ", c.status, " ", c.code), v.rotate(v.refresh).status, c.want)
	}
}

// signingClient publishes a document of the shape that ChatGPT's has, and whichever key is current.
func signingClient(t *testing.T, methods string, current *atomic.Pointer[jose.JSONWebKey]) *visitor {
	t.Helper()
	text := `{"token_endpoint_auth_method":"private_key_jwt","token_endpoint_auth_signing_alg":"RS256",
		"token_endpoint_auth_methods_supported":` + methods + `,"jwks_uri":"https://example.com/jwks.json",` + document[1:]
	v, _ := publish(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/jwks.json" {
			_, _ = w.Write(marshal(jose.JSONWebKeySet{Keys: []jose.JSONWebKey{current.Load().Public()}}))
			return
		}
		serve(text, "")(w, r)
	})
	return v
}

func (v *visitor) assertion(key *jose.JSONWebKey, change func(*jwt.Claims)) url.Values {
	v.t.Helper()
	claims := jwt.Claims{Issuer: v.id, Subject: v.id, Audience: jwt.Audience{v.url + "/token"}, Expiry: jwt.NewNumericDate(time.Now().Add(time.Minute))}
	change(&claims)
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.SignatureAlgorithm(key.Algorithm), Key: key}, nil)
	must(v.t, err)
	text, err := jwt.Signed(signer).Claims(claims).Serialize()
	must(v.t, err)
	return url.Values{"client_id": nil, "client_assertion_type": {assertionType}, "client_assertion": {text}}
}

func TestPrivateKeyJWT(t *testing.T) {
	rsaKey, err := rsa.GenerateKey(rand.Reader, 2048)
	must(t, err)
	ecKey, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	key, next := &jose.JSONWebKey{Key: rsaKey, KeyID: "1", Algorithm: "RS256"}, &jose.JSONWebKey{Key: ecKey, KeyID: "2", Algorithm: "ES256"}
	var current atomic.Pointer[jose.JSONWebKey]
	current.Store(key)
	asIs := func(*jwt.Claims) {}

	either := signingClient(t, `["none","private_key_jwt"]`, &current)
	either.redeem(either.code()).expect(200)
	either.rotate(either.refresh, either.assertion(next, asIs)).expect(401, "invalid_client")
	either.rotate(either.refresh, either.assertion(key, asIs)).expect(200)

	v := signingClient(t, `["private_key_jwt"]`, &current)
	code := v.code()
	v.redeem(code).expect(401, "invalid_client")
	for _, spoil := range []func(*jwt.Claims){
		func(c *jwt.Claims) { c.Audience = jwt.Audience{"https://other.example/token"} },
		func(c *jwt.Claims) { c.Issuer = "https://other.example/client.json" },
		func(c *jwt.Claims) { c.Expiry = jwt.NewNumericDate(time.Now().Add(-time.Hour)) },
		func(c *jwt.Claims) { c.Expiry = nil },
	} {
		v.redeem(code, v.assertion(key, spoil)).expect(401, "invalid_client")
	}
	v.redeem(code, v.assertion(key, asIs)).expect(200)
	current.Store(next)
	v.rotate(v.refresh, v.assertion(next, asIs)).expect(200)
	v.rotate(v.refresh).expect(401, "invalid_client")
}
