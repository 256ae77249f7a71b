package web

import (
	"net/http"

	"github.com/mcpgen/mcpgen/runtime/internal/auth"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

// metrics answers /metrics. They are the operator's, so a user's credential does not open them.
func (s *site) metrics() pages {
	if s.Metrics == nil {
		return nil
	}
	given := &s.Settings.Server.Auth
	operator := auth.StaticToken(given.Token, &s.Caller)
	return func(w http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path != "/metrics" {
			return false
		}
		if given.Mode == settings.AuthNone || operator(w, r) != nil {
			s.Metrics.ServeHTTP(w, r)
		}
		return true
	}
}
