package oauth

import (
	"net/http"

	"github.com/mcpgen/mcpgen/runtime/internal/auth"
)

func (b *broker) limit(l *auth.Limiter, key string) error {
	if !l.Allow(key, b.options.RequestsPerMinute, b.now()) {
		return &problem{http.StatusTooManyRequests, "too_many_requests", "there have been too many requests; wait a minute"}
	}
	return nil
}

func (b *broker) limitAddress(r *http.Request) error {
	return b.limit(&b.addresses, b.resource.Proxies.Subscriber(r))
}
