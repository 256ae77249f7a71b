package jwt

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/config"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
	"github.com/mcpgen/mcpgen/runtime/internal/resource"
)

const endpoint = "https://mcp.example/mcp"

var office = catalog.Catalog{
	Name: "office", Backends: []catalog.Backend{{URL: "https://api.example", Schemes: []catalog.Scheme{{Name: "key", Auth: catalog.AuthBearer}}}},
	Tools: []*catalog.Tool{{
		Name: "desks", Safety: catalog.Safety{Effect: catalog.EffectRead},
		Request: &catalog.Request{Method: "GET", Path: "/desks", Security: [][]string{{"key"}}},
	}},
}

// world is an identity provider, and a server that trusts it.
type world struct {
	*validator
	t       *testing.T
	issuer  string
	key     atomic.Pointer[ecdsa.PrivateKey]
	down    atomic.Bool
	fetches atomic.Int32
	shift   time.Duration
}

func check[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func newKey() *ecdsa.PrivateKey { return check(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)) }

// configure loads lines of TOML, in the table server.
func configure(t *testing.T, lines ...string) (*config.Config, error) {
	file := filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(file, []byte("[server]\nauth.mode = 'jwt'\n"+strings.Join(lines, "\n")), 0o600); err != nil {
		return nil, err
	}
	s := check(config.Load(&office, file, nil, nil))
	return s, s.CheckServing(config.Linked{AuthModes: []string{"jwt"}})
}

// newWorld replaces ISSUER in the lines with the provider's URL.
func newWorld(t *testing.T, lines ...string) *world {
	w := &world{t: t}
	w.key.Store(newKey())
	provider := httptest.NewServer(w)
	t.Cleanup(provider.Close)
	w.issuer = provider.URL
	text := strings.Join(append(lines, "public_url = 'https://mcp.example'", "auth.jwt.issuer = 'ISSUER'"), "\n")
	s := check(configure(t, strings.ReplaceAll(text, "ISSUER", w.issuer)))
	w.validator = check(newValidator(program.Host{Settings: s, Catalog: &office, Log: slog.New(slog.DiscardHandler), Caller: call.Caller{Profile: s.Server.Profile}}))
	w.keys.now = func() time.Time { return time.Now().Add(w.shift) }
	return w
}

func (w *world) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	switch {
	case w.down.Load():
		out.WriteHeader(http.StatusBadGateway)
	case r.URL.Path == "/keys":
		w.fetches.Add(1)
		resource.Answer(out, http.StatusOK, map[string][]any{"keys": {map[string]string{"kty": "unknown"}, jose.JSONWebKey{Key: w.key.Load().Public()}}})
	default:
		resource.Answer(out, http.StatusOK, map[string]string{"issuer": w.issuer, "jwks_uri": w.issuer + "/keys"})
	}
}

// sign makes a valid token, but for the changes. A nil value removes a claim.
func (w *world) sign(changes claims) string {
	return w.signWith(jose.SigningKey{Algorithm: jose.ES256, Key: w.key.Load()}, changes)
}

func (w *world) signWith(key jose.SigningKey, changes claims) string {
	c := claims{"iss": w.issuer, "aud": endpoint, "sub": "ann", "exp": time.Now().Add(time.Hour).Unix()}
	maps.Copy(c, changes)
	maps.DeleteFunc(c, func(_ string, v any) bool { return v == nil })
	return check(check(check(jose.NewSigner(key, nil)).Sign(check(json.Marshal(c)))).CompactSerialize())
}

// present checks a token's status, and returns its caller and the challenge.
func (w *world) present(what, token string, status int) (*call.Caller, string) {
	w.t.Helper()
	r, out := httptest.NewRequestWithContext(w.t.Context(), http.MethodPost, endpoint, nil), httptest.NewRecorder()
	r.Header.Set("Authorization", "Bearer "+token)
	caller := w.authenticate(out, r)
	if out.Code != status || (caller != nil) != (status == http.StatusOK) {
		w.t.Fatalf("%s: got %d and caller %v, want %d", what, out.Code, caller, status)
	}
	return caller, out.Header().Get("WWW-Authenticate")
}
