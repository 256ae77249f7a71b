package oauth

import (
	"net/url"
	"testing"
)

func TestAnApproverSignsInAtTheAPI(t *testing.T) {
	s := start(t)
	ann := s.visit("ann")
	atAPI := send(t, ann.browser, "POST", s.url+"/approvals/sign-in", url.Values{"request": {"abc"}}.Encode(), "Content-Type", formType).expect(303)
	equal(t, "PKCE", atAPI.location().Query().Get("code_challenge_method"), "S256")
	equal(t, "where the callback leads", ann.open(ann.logIn(atAPI)).expect(303).header.Get("Location"), "/approvals/abc")
	contains(t, ann.open(s.url+"/approvals").expect(200).body, "Nothing is waiting for you", "Sign out")
	equal(t, "grants", s.stored(kindGrant), 0)
}
