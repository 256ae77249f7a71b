// Package local serves the inbox to the person at the server's own machine, with no set-up.
//
// The server opens the person's browser at a ticket, which works once. The ticket buys a session
// of two secrets: a path, and a cookie that is sent only below that path. A browser sends cookies
// to every port of a host, and people paste addresses into chats, so neither is enough alone.
package local

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/mcpgen/mcpgen/runtime/internal/gate/desk"
	"github.com/mcpgen/mcpgen/runtime/internal/inbox"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

const (
	// After a tab whose request nobody has decided, the next waits this long, and each further one twice as long.
	firstQuiet = time.Minute
	// The button, which anyone on the machine can press, has a limit of its own.
	pressEvery, pressBurst = 30 * time.Second, 3
)

// Terminal says how to run the server's commands.
type Terminal struct {
	// Program and Flags stand before and after a command's own words. Both are quoted for a shell.
	Folder, Program, Flags string
}

// command decides a request or, without an id, lists them.
func (t Terminal) command(id string) string {
	if id == "" {
		return t.Program + " approvals list " + t.Flags
	}
	return t.Program + " approvals approve " + id + " " + t.Flags
}

// Options describe the person and their machine.
type Options struct {
	Pages  *inbox.Pages
	Person desk.Person
	// Browser opens an address without waiting for the person. It is nil if the machine has no browser.
	Browser  func(address string) error
	Terminal Terminal
}

// Site is the inbox on a loopback port of its own. It listens only once a request needs it.
type Site struct {
	Options
	presses *rate.Limiter
	now     func() time.Time

	mu     sync.Mutex
	server *http.Server
	host   string
	closed bool
	// tickets are by their secret, and sessions by the secret in their path.
	tickets  map[string]ticket
	sessions map[string]session

	// announcing guards lastTab.
	announcing sync.Mutex
	lastTab    tab
}

// tab is one that the server opened unasked.
type tab struct {
	request string
	at      time.Time
	quiet   time.Duration
}

// New returns a site that is not listening yet.
func New(o Options) *Site {
	return &Site{
		Options: o, presses: rate.NewLimiter(rate.Every(pressEvery), pressBurst), now: time.Now,
		tickets: map[string]ticket{}, sessions: map[string]session{},
	}
}

// URL is a request's address, which lets nobody in.
func (s *Site) URL(id string) (string, error) {
	origin, err := s.listen()
	if err != nil {
		return "", err
	}
	return origin + inbox.Path + "/" + id, nil
}

func (s *Site) listen() (origin string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return "", http.ErrServerClosed
	}
	if s.server == nil {
		listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
		if err != nil {
			return "", err
		}
		s.host, s.server = listener.Addr().String(), &http.Server{
			Handler: s, ErrorLog: slog.NewLogLogger(s.Pages.Log.Handler(), slog.LevelError),
			ReadTimeout: 30 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 64 << 10,
		}
		go s.server.Serve(listener) //nolint:errcheck // it ends when the site is closed
	}
	return "http://" + s.host, nil
}

// Close stops listening.
func (s *Site) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	if s.server == nil {
		return nil
	}
	return s.server.Close()
}

// Announce opens the person's browser at a request, unless they have yet to deal with the last tab.
func (s *Site) Announce(request ledger.Approval, isNew bool) {
	if isNew {
		s.Pages.Log.Info("a request awaits approval", "folder", s.Terminal.Folder, "command", s.Terminal.command(request.ID))
	}
	// The person here is the requester, so a second person's request is not for them.
	if s.Browser == nil || request.Group != "" {
		return
	}
	go func() {
		if s.takeTurn(request.ID) {
			_ = s.open(request.ID) // it is logged
		}
	}()
}

// takeTurn keeps a model that loops from filling the screen with tabs.
func (s *Site) takeTurn(id string) bool {
	s.announcing.Lock()
	defer s.announcing.Unlock()
	last, quiet := s.lastTab, firstQuiet
	if id == last.request {
		return false
	}
	if last.request != "" && s.isPending(last.request) {
		if s.now().Sub(last.at) < last.quiet {
			return false
		}
		quiet = min(2*last.quiet, time.Hour)
	}
	s.lastTab = tab{id, s.now(), quiet}
	return true
}

func (s *Site) isPending(id string) bool {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	request, err := s.Pages.Desk.Ledger.Approval(ctx, id)
	return request.State == ledger.Pending || err != nil && !errors.Is(err, ledger.ErrNoApproval)
}

// open has the browser go to a request or, without an id, to the inbox.
func (s *Site) open(id string) error {
	origin, err := s.listen()
	if err == nil {
		err = s.Browser(origin + ticketPath + s.newTicket(id))
	}
	if err != nil {
		s.Pages.Log.Warn("no browser opened, so decide at a terminal", "error", err, "folder", s.Terminal.Folder, "command", s.Terminal.command(id))
	}
	return err
}
