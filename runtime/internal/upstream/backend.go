// Package upstream sends a request to an API, at most as often as is safe, and reads the reply.
package upstream

import (
	"cmp"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"github.com/mcpgen/mcpgen/internal/origin"
	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Options are the operator's settings for one backend.
type Options struct {
	// URL replaces every server URL that the document gives.
	URL           string
	Credentials   Credentials
	Timeout       time.Duration
	MaxReplyBytes int64
	// Retries is how often a read, or a write that the API replays, may be repeated.
	Retries int
}

// Backend sends requests to one API.
type Backend struct {
	spec      *catalog.Backend
	options   Options
	userAgent string
	pooled    *pool
	tokens    oauth2.TokenSource
}

// NewBackend prepares a backend without contacting it.
func NewBackend(spec *catalog.Backend, options Options, userAgent string) *Backend {
	options.URL = strings.TrimRight(options.URL, "/")
	b := &Backend{spec: spec, options: options, userAgent: userAgent, pooled: newPool()}
	b.tokens = b.clientCredentials()
	return b
}

// BaseURL is the address that requests go to by default.
func (b *Backend) BaseURL() string { return cmp.Or(b.options.URL, b.spec.URL) }

// URL is where r goes, without any credential.
func (b *Backend) URL(r *wire.Request) string {
	server := r.Tool.Request.Server
	switch {
	case server == "":
		server = b.BaseURL()
	case strings.HasPrefix(server, "/"):
		server = origin.Of(b.BaseURL()) + strings.TrimRight(server, "/")
	case b.options.URL != "":
		server = b.options.URL
	}
	return wire.EscapeTemplate(server) + r.Target
}

// Close drops the idle connections.
func (b *Backend) Close() { b.pooled.current.Load().CloseIdleConnections() }
