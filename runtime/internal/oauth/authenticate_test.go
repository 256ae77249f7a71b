package oauth

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/seal"
)

func TestOnlyItsOwnAccessTokensAreAccepted(t *testing.T) {
	s := start(t)
	v := s.signedIn("ann")
	var apiToken string
	s.api.with(func() { apiToken = s.api.issued[0] })
	handle := parseToken(accessPrefix, v.access).handle
	for _, bearer := range []string{
		"junk", apiToken, v.refresh, v.code(), v.id, v.access + "A", accessPrefix,
		accessPrefix + v.refresh[len(refreshPrefix):], newToken(accessPrefix, handle).text,
	} {
		refusal := s.rpc("/mcp", bearer, "tools/call", `{"name":"me"}`).expect(401, "invalid_token")
		contains(t, refusal.header.Get("WWW-Authenticate"), `error="invalid_token"`, "resource_metadata=")
	}
	s.api.with(func() { equal(t, "requests at the API", len(s.api.bearers), 0) })
}

func TestEveryRequestNeedsTheHeader(t *testing.T) {
	s := start(t)
	v := s.signedIn("ann")
	s.rpc("/mcp/dynamic", v.access, "tools/list", "{}").expect(200)
	for _, method := range []string{"initialize", "server/discover", "tools/list", "tools/call"} {
		s.rpc("/mcp", "", method, "{}").expect(401)
	}
	s.rpc("/mcp?access_token="+v.access, "", "tools/list", "{}").expect(401)
	s.post("/mcp", url.Values{"access_token": {v.access}}).expect(401)
}

func TestTokensAreBoundToTheResource(t *testing.T) {
	s := start(t)
	v := s.signedIn("ann")
	for _, uri := range []string{"https://other.example/mcp", s.url, s.url + "/mcp2", s.url + "/mcp/unknown", s.url + "/mcp#a", s.url + "/mcp?a"} {
		other := url.Values{"resource": {s.url + "/mcp", uri}}
		v.ask(other).expect(400, "error=invalid_target")
		v.rotate(v.refresh, other).expect(400, "invalid_target")
	}
	for _, uri := range []string{s.url + "/mcp/", s.url + "/mcp/dynamic", strings.ToUpper(s.url) + "/mcp"} {
		v.ask(url.Values{"resource": {uri}}).expect(200)
	}
	// Another resource does not honour the grant, even from the same ledger.
	neighbour := startOn(t, s.api, s.dir, nil)
	neighbour.list(v.access).expect(401)
	v.at(neighbour).rotate(v.refresh).expect(401, "invalid_client")
	s.list(v.access).expect(200)
}

func TestTokensStayOnTheirOwnSide(t *testing.T) {
	s := start(t, `log.level = "debug"`)
	s.api.with(func() { s.api.expiresIn = 600 })
	v := s.visit("ann")
	code := v.code()
	seen := v.redeem(code).body
	ours := []string{code, v.access, v.refresh}
	seen += v.rotate(v.refresh).body + v.use("me", "{}").expect(200, `"user":"ann"`).body + v.use("pay", "{}").expect(200, "prepared").body
	ours = append(ours, v.access, v.refresh)

	files, _ := filepath.Glob(filepath.Join(s.dir, "*"))
	var database string
	for _, file := range files {
		content, err := os.ReadFile(file)
		must(t, err)
		database += string(content)
	}
	contains(t, database, `"client_name":"Notes"`)
	contains(t, s.output.String(), `"userId":"ann"`, `"clientName":"Notes"`)
	s.api.with(func() {
		theirs := s.api.issued
		equal(t, "tokens from the API", len(theirs), 4)
		contains(t, s.api.bearers[0], "Bearer "+theirs[2])
		lacks(t, "the request to the API", s.api.bearers[0], ours...)
		lacks(t, "what the client saw", seen, theirs...)
		lacks(t, "the database", database, append(ours, theirs...)...)
		lacks(t, "the log", s.output.String(), append(ours, theirs...)...)
	})

	// Neither the database's own key nor the access token opens the API's refresh token.
	access := parseToken(accessPrefix, v.access)
	g, err := s.findGrant(t.Context(), access)
	must(t, err)
	own, err := s.sealer(t.Context())
	must(t, err)
	var opened any
	equal(t, "the server's key opens it", own.Open("slot", g.Renewal.Sealed, &opened) || own.Open("slot", g.Access[0].Sealed, &opened), false)
	equal(t, "the access token opens it", seal.New(access.key).Open("slot", g.Renewal.Sealed, &opened), false)
	equal(t, "the refresh token opens it", parseToken(refreshPrefix, v.refresh).open(g.Renewal, &opened), true)
}

func TestUsersAreKeptApart(t *testing.T) {
	s := start(t)
	// Both use one client, so only the user tells them apart.
	ann := s.signedIn("ann")
	bob := s.visitAs("bob", ann.id)
	bob.redeem(bob.code()).expect(200)
	equal(t, "Ann's user", ann.use("me", "{}").field("user"), "ann")
	equal(t, "Bob's user", bob.use("me", "{}").field("user"), "bob")

	// Bob's key does not open Ann's grant.
	annToken, bobToken := parseToken(accessPrefix, ann.access), parseToken(accessPrefix, bob.access)
	s.list(accessPrefix + encode(append(annToken.handle[:handleSize:handleSize], bobToken.key[:]...))).expect(401)

	confirming := func(preview answer) string {
		return fmt.Sprintf(`{"mcp_confirmation_token":%q,"idempotency_key":"shared"}`, preview.field("mcp_confirmation_token"))
	}
	anns := confirming(ann.use("pay", "{}"))
	lacks(t, "Bob's use of Ann's preview", bob.use("pay", anns).expect(200, "confirmation_invalid").body, "paid by")
	ann.use("pay", anns).expect(200, "paid by ann #1")
	lacks(t, "Bob's replay of Ann's call", bob.use("pay", anns).expect(200, "confirmation_invalid").body, "paid by")

	// Ann's preview tells her of her payment. Bob's does not, and the same key is his own.
	ann.use("pay", "{}").expect(200, "earlier_attempts")
	preview := bob.use("pay", "{}")
	lacks(t, "Bob's preview", preview.body, "earlier_attempts")
	bob.use("pay", confirming(preview)).expect(200, "paid by bob #2")

	// Ann's result is hers under any later sign-in.
	s.signedIn("ann").use("pay", anns).expect(200, "paid by ann #1")
	s.api.with(func() { equal(t, "payments", fmt.Sprint(s.api.payments), "[ann bob]") })
}

func TestStoreDownIsNotUnauthorized(t *testing.T) {
	s := start(t)
	v := s.signedIn("ann")
	must(t, s.Ledger.Close())
	equal(t, "challenge", s.list(v.access).expect(503).header.Get("WWW-Authenticate"), "")
	v.rotate(v.refresh).expect(503, "temporarily_unavailable")
	s.post("/revoke", url.Values{"client_id": {v.id}, "token": {v.access}}).expect(503)
	equal(t, "sign-in", v.approve(v.inNewBrowser().ask(), "admin").Get("error"), "temporarily_unavailable")
}

func TestUnreadableGrantCountsAsNone(t *testing.T) {
	s := start(t)
	v := s.signedIn("ann")
	held := parseToken(accessPrefix, v.access)
	g, err := s.findGrant(t.Context(), held)
	must(t, err)
	must(t, s.Ledger.Update(t.Context(), func(records ledger.Records) error {
		return records.Put(kindGrant, held.grantID(), []byte("{"), g.Ends)
	}))
	s.list(v.access).expect(401)
}
