// Package hosted serves the inbox beside the MCP endpoint, to approvers who sign in.
//
// A sign-in under way and a session are cookies, sealed with a secret in the ledger, so any
// replica serves any step. Nothing here reads an Authorization header: an MCP token opens no page.
package hosted

import (
	"net/http"
	"strings"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/auth"
	"github.com/mcpgen/mcpgen/runtime/internal/config"
	"github.com/mcpgen/mcpgen/runtime/internal/inbox"
	"github.com/mcpgen/mcpgen/runtime/internal/page"
)

const (
	signInPath  = inbox.Path + "/sign-in"
	signOutPath = inbox.Path + "/sign-out"
)

// Site is the inbox of one replica.
type Site struct {
	pages    *inbox.Pages
	settings *config.Config
	// provider is nil if approvers have named credentials.
	provider auth.Provider
	origin   string
	cookies  page.Cookies
	proxies  auth.Proxies
	attempts auth.Limiter
	now      func() time.Time
}

// New returns the site. Without a provider, approvers sign in with the credentials in the settings.
func New(pages *inbox.Pages, settings *config.Config, provider auth.Provider) (*Site, error) {
	origin := settings.PublicOrigin()
	proxies, err := auth.ParseProxies(settings.Server.TrustedProxies)
	if err != nil {
		return nil, err
	}
	s := &Site{pages: pages, settings: settings, provider: provider, origin: origin, cookies: page.Cookies{Origin: origin}, proxies: proxies, now: time.Now}
	return s, pages.Posts.AddTrustedOrigin(origin)
}

// Routes is offered each request, and reports whether it answered.
func (s *Site) Routes(w http.ResponseWriter, r *http.Request) bool {
	path := r.URL.Path
	// In oauth mode, the sign-ins of MCP clients come back to the same path.
	isCallback := path == auth.CallbackPath && s.provider != nil && strings.HasPrefix(r.URL.Query().Get("state"), statePrefix)
	if !isCallback && path != inbox.Path && !strings.HasPrefix(path, inbox.Path+"/") {
		return false
	}
	var err error
	switch {
	case strings.HasPrefix(s.origin, "https:") && !s.proxies.Secure(r):
		s.pages.Tell(w, nil, inbox.Problem{Status: http.StatusBadRequest, Heading: "Use https", Text: "A proxy that ends TLS must be in server.trusted_proxies."})
	case !s.pages.Admit(w, r):
	case isCallback:
		err = s.callback(w, r)
	case path == signInPath && r.Method == http.MethodPost:
		err = s.signIn(w, r)
	default:
		err = s.serve(w, r)
	}
	if err != nil {
		s.pages.Fail(w, r, err)
	}
	return true
}

func (s *Site) serve(w http.ResponseWriter, r *http.Request) error {
	visit, err := s.visit(r)
	if err != nil {
		return err
	}
	id, isPost := strings.Trim(strings.TrimPrefix(r.URL.Path, inbox.Path), "/"), r.Method == http.MethodPost
	switch {
	case visit == nil && isPost:
		s.showSignIn(w, http.StatusForbidden, signInPage{Request: id, Trouble: "Your session has ended, so nothing was changed. Sign in, and decide again."})
	case visit == nil:
		s.showSignIn(w, http.StatusOK, signInPage{Request: id, SignedOut: r.URL.Query().Has("signed-out")})
	case r.URL.Path == signOutPath && isPost:
		return s.signOut(w, r, visit)
	default:
		s.pages.Serve(w, r, visit, id)
	}
	return nil
}
