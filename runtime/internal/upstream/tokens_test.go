package upstream

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream/secret"
)

// tokenAPI issues numbered tokens, refuses those up to revoked, and echoes the Authorization header.
type tokenAPI struct {
	issued, revoked, writes atomic.Int32
	form                    atomic.Value
}

func (a *tokenAPI) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/login" {
		_ = r.ParseForm()
		a.form.Store(r.PostForm.Encode())
		w.Header().Set("Content-Type", "application/json")
		_, _ = fmt.Fprintf(w, `{"access_token":"token-%d"}`, a.issued.Add(1))
		return
	}
	if r.Method == http.MethodPost {
		a.writes.Add(1)
	}
	if got := r.Header.Get("Authorization"); strings.HasPrefix(got, "Bearer token-") && got <= fmt.Sprint("Bearer token-", a.revoked.Load()) {
		w.WriteHeader(http.StatusUnauthorized)
	}
	_, _ = fmt.Fprint(w, r.Header.Get("Authorization"))
}

func passwordBackend(t *testing.T, c Credentials) (api *tokenAPI, b *Backend, send func(method string) *Reply) {
	api = new(tokenAPI)
	server := httptest.NewServer(api)
	t.Cleanup(server.Close)
	tools := []*catalog.Tool{{Request: &catalog.Request{Security: [][]string{{"oauth"}}}}}
	b = NewBackend(&catalog.Backend{Schemes: []catalog.Scheme{{Name: "oauth", Auth: catalog.AuthBearer, PasswordURL: "login"}}},
		Options{URL: server.URL, Credentials: c, Tools: tools, Timeout: time.Minute, MaxReplyBytes: 1000, Retries: 2}, "test")
	return api, b, func(method string) *Reply {
		tool := &catalog.Tool{Request: &catalog.Request{Method: method, Security: [][]string{{"oauth"}}}}
		if method == http.MethodGet {
			tool.Safety.Effect = catalog.EffectRead
		}
		return b.Send(t.Context(), &wire.Request{Tool: tool}, "")
	}
}

func TestAPasswordIsTradedForAToken(t *testing.T) {
	api, b, send := passwordBackend(t, Credentials{APIKey: "ann:a b:c", ClientID: "app", Scopes: []string{"x", "y"}, TokenParameters: url.Values{"audience": {"shop"}}})
	identity := b.Identity()
	if got := string(send("GET").Body); got != "Bearer token-1" || api.form.Load() != "audience=shop&client_id=app&grant_type=password&password=a+b%3Ac&scope=x+y&username=ann" {
		t.Errorf("sent %s after %s", got, api.form.Load())
	}
	api.revoked.Store(1)
	if got := string(send("GET").Body); got != "Bearer token-2" || b.Identity() != identity {
		t.Errorf("sent %s, or the identity changed", got)
	}
	if hidden := b.LaterSecrets(); !slices.Contains(hidden, "token-1") || !slices.Contains(hidden, "token-2") {
		t.Errorf("only %q are hidden", hidden)
	}
}

func TestAWriteWithAStaleTokenIsLeftToTheCaller(t *testing.T) {
	api, _, send := passwordBackend(t, Credentials{APIKey: "ann:secret"})
	api.revoked.Store(1)
	if reply := send("POST"); reply.OK() || reply.Doubt || !reply.Transient() || api.writes.Load() != 1 {
		t.Errorf("got %+v after %d writes", reply, api.writes.Load())
	}
	if reply := send("POST"); !reply.OK() {
		t.Error(reply.Status)
	}
}

func TestAKeyFollowsItsFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "key")
	writeFile(t, path, "first-key\n")
	_, b, send := passwordBackend(t, Credentials{APIKey: "first-key", Files: Files{APIKey: must(secret.Open(path))}})
	identity := b.Identity()
	for _, key := range []string{"second-key", "third-key"} {
		writeFile(t, path, key+"\n")
		if got := string(send("GET").Body); got != "Bearer "+key || b.Identity() == identity {
			t.Errorf("sent %s, or the identity stayed", got)
		}
	}
	for _, key := range []string{"first-key", "second-key", "third-key"} {
		if !slices.Contains(b.LaterSecrets(), key) {
			t.Errorf("%s is not hidden", key)
		}
	}
}
