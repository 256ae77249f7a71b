package cli

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strconv"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/runtime/auth"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/ledger"
	"github.com/mcpgen/mcpgen/runtime/settings"
	"github.com/mcpgen/mcpgen/runtime/transport"
)

// drainMargin is how long a stopping server waits beyond the backend's timeout.
const drainMargin = 15 * time.Second

// Serve runs the server until its client leaves or it is told to stop, and lets
// the calls in flight finish. The command must have the server flags.
func (a *App) Serve(command *cobra.Command) error {
	s, err := a.load(command, true)
	if err != nil {
		return err
	}
	audit := command.ErrOrStderr()
	if s.Audit.File != "" {
		file, err := os.OpenFile(s.Audit.File, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
		if err != nil {
			return err
		}
		defer file.Close()
		audit = file
	}
	pipeline, err := a.pipeline(s, audit, command.ErrOrStderr())
	if err != nil {
		return err
	}
	ctx := UntilStopped(command.Context())
	caller := &call.Caller{Profile: s.Server.Profile}
	mcp := transport.New(pipeline, s.Server.MaxRequestBytes)
	if s.Server.Transport == "stdio" {
		protocol := command.OutOrStdout()
		os.Stdout = os.Stderr // whatever a hook prints stays out of the protocol
		err = mcp.Stdio(ctx, caller, command.InOrStdin(), protocol)
	} else {
		err = listen(ctx, s, pipeline.Log(), handler(s, pipeline, mcp.HTTP(), caller))
	}
	if err = errors.Join(err, pipeline.Close()); err != nil {
		return &ExitError{ExitFailure, err}
	}
	return nil
}

func (a *App) pipeline(s *settings.Settings, audit, log io.Writer) (*call.Pipeline, error) {
	options := call.Options{
		Backends: s.Upstreams(), Secrets: []string{s.Server.Auth.Token},
		Audit: audit, Log: slog.New(slog.NewJSONHandler(log, nil)),
	}
	if a.Server.NeedsLedger() {
		options.Ledger = ledger.New(*a.Server.Ledger, s.State.Dir)
	}
	return call.New(a.Server, options)
}

func handler(s *settings.Settings, pipeline *call.Pipeline, mcp transport.Endpoint, everyone *call.Caller) http.Handler {
	site := auth.Site{Loopback: auth.IsLoopback(s.Server.Bind), Hosts: s.Server.AllowedHosts, Origins: s.Server.AllowedOrigins}
	authenticate := auth.None(everyone)
	if s.Server.Auth.Mode == settings.AuthStatic {
		authenticate = auth.StaticToken(s.Server.Auth.Token, everyone)
	}
	catalogHash := sync.OnceValue(func() string {
		sum := sha256.Sum256(pipeline.List(everyone))
		return hex.EncodeToString(sum[:])
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/health" {
			probe(w, http.StatusOK, readiness{Status: "ok"})
			return
		}
		if r.URL.Path == s.Server.Path && !site.Admit(w, r) {
			return
		}
		switch caller := authenticate(w, r); {
		case caller == nil:
		case r.URL.Path == s.Server.Path:
			mcp(w, r, caller)
		case r.URL.Path != "/ready":
			http.NotFound(w, r)
		default:
			if err := pipeline.Ready(r.Context()); err != nil {
				pipeline.Log().Error("the ledger is unavailable", "error", err)
				probe(w, http.StatusServiceUnavailable, readiness{Status: "not-ready", Reason: "the ledger is unavailable"})
				return
			}
			probe(w, http.StatusOK, readiness{Status: "ready", CatalogHash: catalogHash()})
		}
	})
}

type readiness struct {
	Status      string `json:"status"`
	Reason      string `json:"reason,omitzero"`
	CatalogHash string `json:"catalogHash,omitzero"`
}

func probe(w http.ResponseWriter, status int, body readiness) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.MarshalWrite(w, body)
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
	log.Info("listening", "url", "http://"+listener.Addr().String()+s.Server.Path)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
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
