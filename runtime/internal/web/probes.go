package web

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"net/http"
	"sync"
	"time"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

// readyTimeout is how long /ready waits for the ledger.
const readyTimeout = 5 * time.Second

// probes answers /health and /ready.
func (s *site) probes() pages {
	report, mode := sync.OnceValue(s.readiness), s.Settings.Server.Auth.Mode
	return func(w http.ResponseWriter, r *http.Request) bool {
		switch r.URL.Path {
		case "/health":
			answer(w, http.StatusOK, value.Object{"status": "ok"})
		case "/ready":
			// A probe cannot sign in.
			if mode == settings.AuthOAuth || mode == settings.AuthJWT || s.guard.Authenticate(w, r) != nil {
				s.serveReady(w, r, report)
			}
		default:
			return false
		}
		return true
	}
}

func (s *site) serveReady(w http.ResponseWriter, r *http.Request, report func() value.Object) {
	ctx, cancel := context.WithTimeout(r.Context(), readyTimeout)
	defer cancel()
	if err := s.Pipeline.Ready(ctx); err != nil {
		s.Log.Error("the ledger is unavailable", "error", string(s.Pipeline.Redactor().Text([]byte(err.Error()))))
		answer(w, http.StatusServiceUnavailable, value.Object{"status": "not-ready", "reason": "the ledger is unavailable"})
		return
	}
	answer(w, http.StatusOK, report())
}

func (s *site) readiness() value.Object {
	sum := sha256.Sum256(s.Pipeline.Tools().List(&s.Caller))
	report := value.Object{"status": "ready", "catalogHash": hex.EncodeToString(sum[:])}
	decoded, _ := value.Decode([]byte(s.Ready))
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
