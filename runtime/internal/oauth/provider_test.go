package oauth

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/auth"
	"github.com/mcpgen/mcpgen/runtime/internal/resource"
)

// provider is an API with its own authorization server. Its codes and refresh tokens work once.
type provider struct {
	*httptest.Server

	mu sync.Mutex
	// What a test may change.
	expiresIn      int
	noRefreshToken bool
	delay          time.Duration
	failStatus     int
	failCode       string
	userinfo       string
	// scope is what a token reply says was granted, and deadStatus how userinfo answers a dead token.
	scope      any
	deadStatus int

	codes           map[string]url.Values
	access, refresh map[string]string
	issued, bearers []string
	refreshes       int
	payments        []string
	revoked         []string
}

func newProvider(t *testing.T) *provider {
	p := &provider{expiresIn: 3600, scope: "openid,me:read", deadStatus: http.StatusUnauthorized, codes: map[string]url.Values{}, access: map[string]string{}, refresh: map[string]string{}}
	p.Server = httptest.NewServer(p)
	t.Cleanup(p.Close)
	return p
}

func (p *provider) with(use func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	use()
}

func (p *provider) refreshed() (count int) {
	p.with(func() { count = p.refreshes })
	return count
}

func (p *provider) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	_ = r.ParseForm()
	who := p.access[auth.Bearer(r)]
	switch path := r.URL.Path; {
	case path == "/oauth/authorize":
		code := rand.Text()
		p.codes[code] = r.Form
		http.Redirect(w, r, r.Form.Get("redirect_uri")+"?code="+code+"&state="+r.Form.Get("state"), http.StatusFound)
	case path == "/oauth/token":
		p.token(w, r.Form)
	case path == "/oauth/revoke" && r.Form.Get("client_secret") == "the-server's-secret":
		p.revoked = append(p.revoked, r.Form.Get("token"))
	case who == "" && path == "/oauth/userinfo":
		w.WriteHeader(p.deadStatus)
	case who == "" || path == "/notes":
		resource.Fail(w, http.StatusUnauthorized, "invalid_token", "")
	case path == "/oauth/userinfo" && p.userinfo != "":
		_, _ = fmt.Fprint(w, p.userinfo)
	case path == "/oauth/userinfo":
		resource.Answer(w, http.StatusOK, map[string]string{"sub": who, "preferred_username": strings.ToUpper(who)})
	case path == "/payments":
		p.payments = append(p.payments, who)
		resource.Answer(w, http.StatusOK, map[string]string{"receipt": fmt.Sprint("paid by ", who, " #", len(p.payments))})
	default:
		p.bearers = append(p.bearers, fmt.Sprint(r.Header, r.URL))
		// Echoing the token shows whether the server would pass it on.
		resource.Answer(w, http.StatusOK, map[string]string{"user": who, "echo": auth.Bearer(r)})
	}
}

func (p *provider) token(w http.ResponseWriter, form url.Values) {
	who := p.refresh[form.Get("refresh_token")]
	if asked := p.codes[form.Get("code")]; asked.Get("code_challenge") == digest(form.Get("code_verifier")) {
		who = asked.Get("login_hint")
	} else {
		p.refreshes++
		time.Sleep(p.delay)
	}
	switch {
	case p.failStatus != 0:
		resource.Fail(w, p.failStatus, p.failCode, "about "+form.Get("refresh_token"))
		return
	case who == "" || form.Get("client_secret") != "the-server's-secret":
		resource.Fail(w, http.StatusBadRequest, "invalid_grant", "")
		return
	}
	delete(p.codes, form.Get("code"))
	delete(p.refresh, form.Get("refresh_token"))
	access, refresh := "api-access-"+rand.Text(), "api-refresh-"+rand.Text()
	p.access[access], p.refresh[refresh], p.issued = who, who, append(p.issued, access, refresh)
	if p.noRefreshToken {
		refresh = ""
	}
	resource.Answer(w, http.StatusOK, map[string]any{"access_token": access, "refresh_token": refresh, "token_type": "Bearer", "expires_in": p.expiresIn, "scope": p.scope})
}
