package jwt

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

func TestJWTMetadataNamesTheProvider(t *testing.T) {
	w := newWorld(t, "auth.jwt.scopes = ['mcp', 'profile']")
	app := program.New(call.NewServer(&office), Enable)
	guard := check(program.LinksOf(app).AuthModes["jwt"](t.Context(), w.Host))
	const metadata = "https://mcp.example/.well-known/oauth-protected-resource/mcp"
	out := httptest.NewRecorder()
	guard.Routes(out, httptest.NewRequestWithContext(t.Context(), http.MethodGet, metadata, nil))
	if want := `{"resource":"` + endpoint + `","authorization_servers":["` + w.issuer + `"],`; !strings.HasPrefix(out.Body.String(), want) {
		t.Errorf("got %s, want %s…", out.Body, want)
	}
	if _, challenge := w.present("no token", "", 401); challenge != `Bearer resource_metadata="`+metadata+`", scope="mcp profile"` {
		t.Errorf("the challenge is %s", challenge)
	}
}

func TestJWTIsValidated(t *testing.T) {
	w := newWorld(t)
	caller, _ := w.present("a good token", w.sign(claims{"name": "Ann\nLee", "azp": "notes"}), 200)
	if caller.User != "ann" || caller.UserName != "Ann Lee" || caller.ClientName != "notes" {
		t.Errorf("the caller is %+v", caller)
	}
	for name, token := range map[string]string{
		"junk":           "a.b.c",
		"unsigned":       base64.RawURLEncoding.EncodeToString([]byte(`{"alg":"none"}`)) + "." + strings.Split(w.sign(nil), ".")[1] + ".",
		"shared secret":  w.signWith(jose.SigningKey{Algorithm: jose.HS256, Key: make([]byte, 32)}, nil),
		"another key":    w.signWith(jose.SigningKey{Algorithm: jose.ES256, Key: newKey()}, nil),
		"another issuer": w.sign(claims{"iss": w.issuer + "/other"}),
		"expired":        w.sign(claims{"exp": time.Now().Unix() - 1}),
		"no expiry":      w.sign(claims{"exp": nil}),
		"not yet valid":  w.sign(claims{"nbf": time.Now().Add(30 * time.Minute).Unix()}),
		"no subject":     w.sign(claims{"sub": nil}),
		"bound to a key": w.sign(claims{"cnf": claims{"jkt": "a"}}),
	} {
		if _, challenge := w.present(name, token, 401); !strings.Contains(challenge, `error="invalid_token"`) {
			t.Errorf("%s: the challenge is %s", name, challenge)
		}
	}
}

func TestJWTAudience(t *testing.T) {
	w := newWorld(t)
	for _, audience := range []any{nil, "", "https://mcp.example", "https://other.example/mcp", endpoint + "2", []string{"a", "b"}} {
		w.present(fmt.Sprint(audience), w.sign(claims{"aud": audience}), 401)
	}
	for _, audience := range []any{endpoint + "/dynamic", []string{"a", endpoint}} {
		w.present(fmt.Sprint(audience), w.sign(claims{"aud": audience}), 200)
	}
	w = newWorld(t, "auth.jwt.audience = 'api://office'", "auth.jwt.jwks_url = 'ISSUER/keys'")
	w.present("the audience that is set", w.sign(claims{"aud": "api://office"}), 200)
	w.present("the usual audience", w.sign(nil), 401)
}

func TestJWTNeverGoesUpstream(t *testing.T) {
	w := newWorld(t)
	token := w.sign(nil)
	caller, _ := w.present("a good token", token, 200)
	seen := make(chan string, 1)
	h := servertest.Start(t, call.NewServer(&office), func(_ http.ResponseWriter, r *http.Request) { seen <- fmt.Sprint(r.Header, r.URL) }, func(o *servertest.Options) {
		o.APIKey = "the-server's-key"
	})
	h.Caller = *caller
	h.Caller.Header = http.Header{"Authorization": {"Bearer " + token}}
	if text, isError := h.Call("desks", "{}"); isError {
		t.Fatal(text)
	}
	if request := <-seen; strings.Contains(request, token) || !strings.Contains(request, "Bearer the-server's-key") {
		t.Errorf("the API received %s", request)
	}
}

func TestJWTProfiles(t *testing.T) {
	const values = "auth.jwt.admin_values = ['admin']\nauth.jwt.standard_values = ['staff']\nauth.jwt.read_only_values = ['guest']\n"
	for _, c := range []struct {
		config string
		claims claims
		want   catalog.Profile
	}{
		{"", claims{"scope": "admin"}, "read_only"},
		{values, nil, "read_only"},
		{values, claims{"scope": "staff openid admin"}, "admin"},
		{values, claims{"scope": 1}, "read_only"},
		{values + "profile = 'standard'", claims{"scope": "admin"}, "standard"},
		{values + "auth.jwt.default_profile = 'standard'", claims{"scope": "guest"}, "read_only"},
		{values + "auth.jwt.profile_claim = 'role'", claims{"role": "former admin", "scope": "admin"}, "read_only"},
		{values + "auth.jwt.profile_claim = 'realm.roles'", claims{"realm": claims{"roles": []any{1, "staff"}}}, "standard"},
		{values + "auth.jwt.profile_claim = 'https://a.example/roles'", claims{"https://a.example/roles": []string{"admin"}}, "admin"},
	} {
		w := newWorld(t, c.config)
		if caller, _ := w.present(c.config, w.sign(c.claims), 200); caller.Profile != c.want {
			t.Errorf("%v under %s: got %s, want %s", c.claims, c.config, caller.Profile, c.want)
		}
	}
	w := newWorld(t, values, "auth.jwt.default_profile = 'none'")
	if _, challenge := w.present("no profile", w.sign(nil), 403); !strings.Contains(challenge, `error="insufficient_scope"`) {
		t.Errorf("the challenge is %s", challenge)
	}
}

func TestKeysRotateWithoutAFlood(t *testing.T) {
	w := newWorld(t)
	old := w.sign(nil)
	w.present("the first key", old, 200)
	w.key.Store(newKey())
	for range 20 {
		w.present("an unknown key, too soon", w.sign(nil), 401)
	}
	if fetches := w.fetches.Load(); fetches != 1 {
		t.Errorf("the keys were fetched %d times", fetches)
	}
	w.shift += fetchGap
	second := w.sign(nil)
	w.present("the second key", second, 200)
	w.present("the first key, withdrawn", old, 401)

	w.key.Store(newKey())
	w.shift += keysLife + time.Second
	w.present("a withdrawn key, though no other was seen", second, 401)
}

func TestProviderDownIsNotUnauthorized(t *testing.T) {
	w := newWorld(t)
	w.down.Store(true)
	w.present("no keys yet", w.sign(nil), 503)
	w.present("no token", "", 401)
	w.down.Store(false)
	w.shift += fetchGap
	w.present("the provider is back", w.sign(nil), 200)
	w.down.Store(true)
	w.shift += 2 * keysLife
	w.present("a known key", w.sign(nil), 200)
	w.present("an expired token", w.sign(claims{"exp": 1}), 401)
}

func TestJWTSettingsAreChecked(t *testing.T) {
	const issuer = "auth.jwt.issuer = 'https://id.example'\n"
	for config, want := range map[string]string{
		"":                                      "issuer must be a full",
		"auth.jwt.issuer = 'http://id.example'": "issuer must use https",
		issuer + "auth.jwt.default_profile = 'root'":                    "default_profile must be one of",
		issuer + "auth.jwt.scopes = ['a b']":                            "one scope in each entry",
		issuer + "bind = '0.0.0.0'\ntrusted_proxies = ['10.0.0.0/8']":   "public_url must be an https origin",
		issuer + "bind = '0.0.0.0'\npublic_url = 'https://mcp.example'": "or server.trusted_proxies must be set",
	} {
		if _, err := configure(t, config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", config, err, want)
		}
	}
}

func TestPlainHTTPNeedsATrustedProxy(t *testing.T) {
	w := newWorld(t, "trusted_proxies = ['10.0.0.0/8']")
	for peer, refused := range map[string]bool{"10.1.2.3:1": false, "[::ffff:10.1.2.3]:1": false, "192.0.2.1:1": true} {
		r := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "http://mcp.example/mcp", nil)
		r.RemoteAddr = peer
		r.Header.Set("X-Forwarded-Proto", "https")
		if got := w.resource.Routes(httptest.NewRecorder(), r); got != refused {
			t.Errorf("%s: refused is %v", peer, got)
		}
	}
}
