package hosted

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"strings"
	"time"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/internal/auth"
	"github.com/mcpgen/mcpgen/runtime/internal/inbox"
	"github.com/mcpgen/mcpgen/runtime/internal/page"
)

const (
	statePrefix = "approver-"
	// flowLife is the time that a person has at the provider.
	flowLife = 10 * time.Minute
	// Each address has this many tries at a credential in a minute, or this many steps of a provider's sign-in.
	guessesPerMinute, stepsPerMinute = 10, 60
)

type signInPage struct {
	// Request is the id to go on to. Provider is empty if the page asks for a credential.
	Action, Request, Provider, Trouble string
	SignedOut                          bool
}

// flow is a sign-in under way. Only the browser that started it holds it.
type flow struct {
	auth.Flow
	Request string
	Expires time.Time
}

func (s *Site) showSignIn(w http.ResponseWriter, status int, p signInPage) {
	p.Action, p.Request = signInPath, inbox.ValidID(p.Request)
	if s.provider != nil {
		p.Provider = s.provider.Host()
	}
	s.pages.Show(w, status, "sign-in", nil, p)
}

// allow reports false once it has told an address to wait.
func (s *Site) allow(w http.ResponseWriter, r *http.Request, perMinute int, request string) bool {
	if s.attempts.Allow(s.proxies.Subscriber(r), perMinute, s.now()) {
		return true
	}
	w.Header().Set("Retry-After", "60")
	s.showSignIn(w, http.StatusTooManyRequests, signInPage{Request: request, Trouble: "There have been too many attempts. Wait a minute."})
	return false
}

func (s *Site) signIn(w http.ResponseWriter, r *http.Request) error {
	request := inbox.ValidID(r.PostForm.Get("request"))
	if s.provider == nil {
		return s.checkCredential(w, r, request)
	}
	if !s.allow(w, r, stepsPerMinute, request) {
		return nil
	}
	sealer, err := s.sealer(r.Context())
	if err != nil {
		return err
	}
	started := flow{auth.Flow{State: statePrefix + rand.Text(), Verifier: rand.Text() + rand.Text(), Nonce: rand.Text()}, request, s.now().Add(flowLife)}
	address, err := s.provider.SignInURL(r.Context(), started.Flow)
	if err != nil {
		return err
	}
	s.cookies.Set(w, started.State, sealer.Seal("flow "+started.State, started), flowLife)
	page.Redirect(w, address)
	return nil
}

func (s *Site) checkCredential(w http.ResponseWriter, r *http.Request, request string) error {
	if !s.allow(w, r, guessesPerMinute, request) {
		return nil
	}
	name := strings.TrimSpace(r.PostForm.Get("name"))
	_, named := s.settings.Approvers()[name]
	want, got := s.credentialOf(name), sha256.Sum256([]byte(r.PostForm.Get("credential")))
	if subtle.ConstantTimeCompare(want[:], got[:]) == 1 && named {
		return s.startSession(w, r, auth.Identity{ID: name}, request)
	}
	// The name is not logged, since people type credentials into that field.
	s.pages.Log.Warn("an approver's credential was refused", "address", s.proxies.Client(r))
	s.showSignIn(w, http.StatusForbidden, signInPage{Request: request, Trouble: "That name and credential do not match."})
	return nil
}

// callback takes the provider's answer.
func (s *Site) callback(w http.ResponseWriter, r *http.Request) error {
	sealer, err := s.sealer(r.Context())
	if err != nil {
		return err
	}
	var started flow
	query := r.URL.Query()
	state := query.Get("state")
	if !sealer.Open("flow "+state, s.cookies.Get(r, state), &started) || s.now().After(started.Expires) {
		s.showSignIn(w, http.StatusForbidden, signInPage{Trouble: "That sign-in has expired, or was started in another browser."})
		return nil
	}
	if !s.allow(w, r, stepsPerMinute, started.Request) {
		return nil
	}
	s.cookies.Delete(w, state)
	if query.Get("code") == "" {
		s.pages.Log.Info("an approver was not signed in", "error", spell.Clip(query.Get("error")+" "+query.Get("error_description"), 200))
		s.showSignIn(w, http.StatusForbidden, signInPage{Request: started.Request, Trouble: "The sign-in was cancelled or refused."})
		return nil
	}
	who, err := s.provider.Identify(r.Context(), started.Flow, query.Get("code"))
	if err != nil {
		return err
	}
	return s.startSession(w, r, who, started.Request)
}
