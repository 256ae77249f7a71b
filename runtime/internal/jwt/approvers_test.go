package jwt

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/internal/auth"
	"github.com/mcpgen/mcpgen/runtime/internal/resource"
)

func TestAnApproverHasTheIdentityOfTheirCalls(t *testing.T) {
	w := newWorld(t, "auth.jwt.client_id = 'pages'", "auth.jwt.groups_claim = 'groups'")
	var id, access claims
	provider := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/keys":
			w.ServeHTTP(out, r)
		case "/token":
			resource.Answer(out, http.StatusOK, map[string]string{"id_token": w.sign(id), "access_token": w.sign(access)})
		default:
			resource.Answer(out, http.StatusOK, map[string]string{"issuer": w.issuer, "jwks_uri": w.issuer + "/keys", "token_endpoint": w.issuer + "/token"})
		}
	}))
	defer provider.Close()
	w.issuer, w.options.Issuer, w.keys.issuer, w.groups = provider.URL, provider.URL, provider.URL, []string{"finance"}

	good := claims{"aud": "pages", "nonce": "n", "sub": "another-id", "name": "Ann"}
	for _, c := range []struct {
		what       string
		id, access claims
		want       string
	}{
		{"an ID token with another sub", good, claims{"groups": []string{"finance", "choir"}}, "{ann Ann [finance]} true"},
		{"an access token for another server", good, claims{"aud": "https://other.example"}, "{  []} false"},
		{"another sign-in's ID token", claims{"aud": "pages", "nonce": "old"}, nil, "{  []} false"},
		{"another client's ID token", claims{"aud": "other", "nonce": "n"}, nil, "{  []} false"},
	} {
		id, access = c.id, c.access
		who, err := approvers{w.validator}.Identify(t.Context(), auth.Flow{Nonce: "n"}, "code")
		if got := fmt.Sprint(who, err == nil); got != c.want {
			t.Errorf("%s: got %s, want %s: %v", c.what, got, c.want, err)
		}
	}
	caller, _ := w.present("a call", w.sign(claims{"groups": []string{"choir", "finance"}}), http.StatusOK)
	if got := fmt.Sprint(caller.User, caller.Groups); got != "ann[finance]" {
		t.Errorf("the caller is %s", got)
	}
}
