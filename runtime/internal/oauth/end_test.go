package oauth

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/internal/command"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
)

func (s *replica) operate(args ...string) (string, error) {
	var out strings.Builder
	root := command.Root(program.New(shop(s.api.URL), Enable))
	root.SetOut(&out)
	root.SetErr(&out)
	root.SetArgs(append(args, "--state-dir", s.dir))
	err := root.ExecuteContext(s.t.Context())
	return out.String(), err
}

func startRevoking(t *testing.T) *replica {
	t.Helper()
	api := newProvider(t)
	return startOn(t, api, t.TempDir(), nil, fmt.Sprintf("server.auth.oauth.revocation_url = %q", api.URL+"/oauth/revoke"))
}

func TestOperatorListsAndEndsGrants(t *testing.T) {
	s := startRevoking(t)
	ann, bob := s.signedIn("ann"), s.signedIn("bob")
	listed, err := s.operate("grants", "list", "ann")
	must(t, err)
	contains(t, listed, "ANN", "Notes", "admin")
	lacks(t, "the list", listed, "bob")

	_, err = s.operate("grants", "end", "ann", "--client", "Other")
	contains(t, fmt.Sprint(err), "no such grant")
	_, err = s.operate("grants", "end", "ann")
	must(t, err)
	s.list(ann.access).expect(401)
	s.list(bob.access).expect(200)
	listed, _ = s.operate("grants", "list")
	contains(t, listed, "bob")
	lacks(t, "the list", listed, "ann")

	ann.rotate(ann.refresh).expect(400, "invalid_grant")
	s.api.with(func() { equal(t, "revoked at the API", fmt.Sprint(s.api.revoked), fmt.Sprint(s.api.issued[1:2])) })
}

func TestAStaleWindowAlsoRevokesAtTheAPI(t *testing.T) {
	s := startRevoking(t)
	v := s.signedIn("ann")
	stale := v.refresh
	v.rotate(stale).expect(200)
	_, err := s.operate("grants", "end", "ann")
	must(t, err)
	v.rotate(stale).expect(400, "invalid_grant")
	s.api.with(func() { equal(t, "revoked at the API", fmt.Sprint(s.api.revoked), fmt.Sprint(s.api.issued[1:2])) })
}

func TestAClientsRevocationReachesTheAPI(t *testing.T) {
	s := startRevoking(t)
	v := s.signedIn("ann")
	s.post("/revoke", url.Values{"client_id": {v.id}, "token": {v.access}}).expect(200)
	s.api.with(func() { equal(t, "revoked at the API", fmt.Sprint(s.api.revoked), fmt.Sprint(s.api.issued[:1])) })
}

func TestTokenThatTheAPIHasEnded(t *testing.T) {
	s := start(t)
	v := s.signedIn("ann")
	v.use("note", "{}").expect(200, "not_authenticated") // a 401 for a live token
	s.list(v.access).expect(200)

	s.api.with(func() { clear(s.api.access) })
	v.use("me", "{}").expect(200, "not_authenticated")
	s.list(v.access).expect(401)
	v.rotate(v.refresh).expect(200)
	equal(t, "user after a refresh", v.use("me", "{}").field("user"), "ann")

	s.api.with(func() { clear(s.api.access); clear(s.api.refresh) })
	v.use("me", "{}")
	v.rotate(v.refresh).expect(400, "invalid_grant")
}

func TestEachWayOfCallingATokenDead(t *testing.T) {
	s := start(t)
	for status, want := range map[int]int{400: 401, 401: 401, 403: 401, 429: 200, 500: 200} {
		v := s.signedIn("ann")
		s.api.with(func() { s.api.deadStatus = status; clear(s.api.access) })
		v.use("me", "{}").expect(200, "not_authenticated")
		equal(t, fmt.Sprint("after userinfo's ", status), s.list(v.access).status, want)
	}
}
