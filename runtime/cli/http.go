package cli

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/internal/auth"
	"github.com/mcpgen/mcpgen/runtime/internal/mcp"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

// drainMargin is how long a stopping server waits beyond the backend's timeout.
const drainMargin = 15 * time.Second

// site is all that a server answers over HTTP.
type site struct {
	Host
	pipeline *pipeline.Pipeline
	mcp      mcp.Endpoint
	metrics  http.Handler
	started  Started

	guard    Guard
	browsers auth.Site
	toolsets []string
	ready    func() value.Object
}

func (a *App) serveHTTP(ctx context.Context, s *site) (err error) {
	server := &s.Settings.Server
	switch server.Auth.Mode {
	case settings.AuthNone:
		s.guard.Authenticate = auth.None(&s.Caller)
	case settings.AuthStatic:
		s.guard.Authenticate = auth.StaticToken(server.Auth.Token, &s.Caller)
	case settings.AuthPassthrough:
		s.guard.Authenticate = auth.Passthrough(s.Catalog.Defaults.PassthroughPattern, &s.Caller)
	default:
		if s.guard, err = a.AuthModes[server.Auth.Mode](ctx, s.Host); err != nil {
			return err
		}
	}
	hosts, origins := s.Settings.Names()
	s.browsers = auth.Site{Loopback: auth.IsLoopback(server.Bind), Hosts: hosts, Origins: origins}
	s.toolsets, s.ready = s.Settings.Toolsets(), sync.OnceValue(s.readiness)
	return listen(ctx, s.Settings, s.Log, s)
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	path, mode := r.URL.Path, &s.Settings.Server.Auth
	switch {
	case path == "/health":
		answer(w, http.StatusOK, value.Object{"status": "ok"})
	case path == "/ready":
		// A probe cannot sign in.
		if mode.Mode == settings.AuthOAuth || mode.Mode == settings.AuthJWT || s.guard.Authenticate(w, r) != nil {
			s.serveReady(w, r)
		}
	case path == "/metrics" && s.metrics != nil:
		// They are the operator's, so a user's credential does not open them.
		if mode.Mode == settings.AuthNone || auth.StaticToken(mode.Token, &s.Caller)(w, r) != nil {
			s.metrics.ServeHTTP(w, r)
		}
	case s.guard.Routes == nil || !s.guard.Routes(w, r):
		s.serveMCP(w, r)
	}
}

func (s *site) serveMCP(w http.ResponseWriter, r *http.Request) {
	toolset, isMCP := s.toolset(r.URL.Path)
	if isMCP && !s.browsers.Admit(w, r) {
		return
	}
	switch known := s.guard.Authenticate(w, r); {
	case known == nil:
	case isMCP:
		caller := *known
		caller.Toolset, caller.Header = toolset, r.Header
		s.mcp(w, r, &caller)
	default:
		http.NotFound(w, r)
	}
}

// toolset finds the toolset of an MCP path: the operator's at /mcp, and billing at /mcp/billing.
func (s *site) toolset(path string) (name string, isMCP bool) {
	server := &s.Settings.Server
	if path == server.Path {
		return server.Toolset, true
	}
	name, below := strings.CutPrefix(path, strings.TrimSuffix(server.Path, "/")+"/")
	// A path cannot widen a named toolset that the operator chose.
	widens := name != server.Toolset && slices.Index(s.toolsets, server.Toolset) > 1
	return name, below && slices.Contains(s.toolsets, name) && !widens
}

func (s *site) serveReady(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), flushTimeout)
	defer cancel()
	if err := s.pipeline.Ready(ctx); err != nil {
		s.Log.Error("the ledger is unavailable", "error", string(s.pipeline.Redactor().Text([]byte(err.Error()))))
		answer(w, http.StatusServiceUnavailable, value.Object{"status": "not-ready", "reason": "the ledger is unavailable"})
		return
	}
	answer(w, http.StatusOK, s.ready())
}

func (s *site) readiness() value.Object {
	sum := sha256.Sum256(s.pipeline.Tools().List(&s.Caller))
	report := value.Object{"status": "ready", "catalogHash": hex.EncodeToString(sum[:])}
	decoded, _ := value.Decode([]byte(s.started.Ready))
	more, _ := decoded.(value.Object)
	maps.Copy(report, more)
	return report
}

func answer(w http.ResponseWriter, status int, body value.Object) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_, _ = w.Write(value.Append(nil, body))
}

func listen(ctx context.Context, s *settings.Settings, log *slog.Logger, handler http.Handler) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(s.Server.Bind, strconv.Itoa(s.Server.Port)))
	if err != nil {
		return err
	}
	server := &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelError),
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
	}
	failed, scheme := make(chan error, 1), "http"
	if s.Server.TLSCert == "" {
		go func() { failed <- server.Serve(listener) }()
	} else {
		scheme = "https"
		go func() { failed <- server.ServeTLS(listener, s.Server.TLSCert, s.Server.TLSKey) }()
	}
	log.Info("listening", "url", scheme+"://"+listener.Addr().String()+s.Server.Path)
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.Upstreams()[""].Timeout+drainMargin)
	defer cancel()
	if server.Shutdown(draining) != nil {
		return server.Close()
	}
	return nil
}
