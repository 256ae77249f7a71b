package web

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/config"
)

// drainMargin is how long a stopping server waits beyond the backend's timeout.
const drainMargin = 15 * time.Second

func listen(ctx context.Context, s *config.Config, log *slog.Logger, handler http.Handler) error {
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
