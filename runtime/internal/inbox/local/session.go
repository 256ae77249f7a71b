package local

import (
	"crypto/rand"
	"crypto/subtle"
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/auth"
	"github.com/mcpgen/mcpgen/runtime/internal/inbox"
	"github.com/mcpgen/mcpgen/runtime/internal/page"
)

const (
	ticketPath, sessionPath = "/enter/", "/session/"
	cookieName              = "mcp_approver"

	// ticketLife lets a browser start.
	ticketLife  = 2 * time.Minute
	sessionLife = 12 * time.Hour
)

type ticket struct {
	request string
	expires time.Time
}

type session struct {
	cookie, formToken string
	expires           time.Time
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// A web page may point a name of its own at this port.
	if !auth.IsLoopback((&url.URL{Host: r.Host}).Hostname()) {
		http.Error(w, "open this page at 127.0.0.1", http.StatusMisdirectedRequest)
		return
	}
	if !s.Pages.Admit(w, r) {
		return
	}
	if secret, found := strings.CutPrefix(r.URL.Path, ticketPath); found {
		s.enter(w, r, secret)
	} else if rest, found := strings.CutPrefix(r.URL.Path, sessionPath); found {
		handle, id, _ := strings.Cut(rest, "/")
		s.resume(w, r, handle, id)
	} else if r.Method == http.MethodPost {
		s.press(w, r, strings.TrimPrefix(r.URL.Path, inbox.Path+"/"))
	} else {
		s.showEntrance(w, http.StatusOK, strings.TrimPrefix(r.URL.Path, inbox.Path+"/"), entrance{})
	}
}

func (s *Site) newTicket(id string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	now, secret := s.now(), rand.Text()
	maps.DeleteFunc(s.tickets, func(_ string, t ticket) bool { return now.After(t.expires) })
	maps.DeleteFunc(s.sessions, func(_ string, old session) bool { return now.After(old.expires) })
	s.tickets[secret] = ticket{id, now.Add(ticketLife)}
	return secret
}

// enter trades a ticket for a session.
func (s *Site) enter(w http.ResponseWriter, r *http.Request, secret string) {
	// Other users can read a ticket among the browser's arguments.
	if r.Method != http.MethodGet || fromAnotherUser(r.RemoteAddr, s.host) {
		s.showEntrance(w, http.StatusForbidden, "", entrance{Trouble: "Only a browser of the user who runs the server can open that address."})
		return
	}
	handle, started := rand.Text(), session{rand.Text(), rand.Text(), s.now().Add(sessionLife)}
	s.mu.Lock()
	t := s.tickets[secret]
	delete(s.tickets, secret)
	valid := s.now().Before(t.expires)
	if valid {
		s.sessions[handle] = started
	}
	s.mu.Unlock()
	if !valid {
		s.showEntrance(w, http.StatusForbidden, t.request, entrance{Trouble: "That address has been used, or is too old."})
		return
	}
	home := sessionPath + handle
	http.SetCookie(w, &http.Cookie{
		Name: cookieName, Value: started.cookie, Path: home, MaxAge: int(sessionLife.Seconds()), HttpOnly: true, SameSite: http.SameSiteLaxMode,
	})
	page.Redirect(w, path.Join(home, t.request))
}

func (s *Site) resume(w http.ResponseWriter, r *http.Request, handle, id string) {
	s.mu.Lock()
	known := s.sessions[handle]
	s.mu.Unlock()
	// A page on another port can add cookies of the same name.
	fits := func(c *http.Cookie) bool {
		return subtle.ConstantTimeCompare([]byte(c.Value), []byte(known.cookie)) == 1
	}
	if s.now().After(known.expires) || !slices.ContainsFunc(r.CookiesNamed(cookieName), fits) {
		s.showEntrance(w, http.StatusForbidden, id, entrance{Trouble: "This session has ended, or belongs to another browser. Nothing was changed."})
		return
	}
	s.Pages.Serve(w, r, &inbox.Visit{Person: s.Person, Home: sessionPath + handle, FormToken: known.formToken}, id)
}

// entrance is the page for whoever has no session. It says nothing of any request.
type entrance struct {
	Opened, HasBrowser             bool
	Trouble, Path, Folder, Command string
}

// press answers the entrance's button. Whoever pressed it, only the person's browser gets the ticket.
func (s *Site) press(w http.ResponseWriter, r *http.Request, id string) {
	switch {
	case s.Browser == nil || len(r.PostForm) > 0:
		s.showEntrance(w, http.StatusForbidden, id, entrance{Trouble: "Nothing was changed."})
	case !s.presses.AllowN(s.now(), 1):
		s.showEntrance(w, http.StatusTooManyRequests, id, entrance{Trouble: "Several tabs were opened just now. Wait half a minute, or use the terminal."})
	case s.open(inbox.ValidID(id)) != nil:
		s.showEntrance(w, http.StatusServiceUnavailable, id, entrance{Trouble: "The server could not open a browser. Use the terminal."})
	default:
		s.showEntrance(w, http.StatusOK, id, entrance{Opened: true})
	}
}

func (s *Site) showEntrance(w http.ResponseWriter, status int, id string, e entrance) {
	id = inbox.ValidID(id)
	e.HasBrowser, e.Path, e.Folder, e.Command = s.Browser != nil, path.Join(inbox.Path, id), s.Terminal.Folder, s.Terminal.command(id)
	s.Pages.Show(w, status, "local-entrance", nil, e)
}
