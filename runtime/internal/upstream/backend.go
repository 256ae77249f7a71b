// Package upstream sends a request to an API, at most as often as is safe, and reads the reply.
package upstream

import (
	"cmp"
	"crypto/tls"
	"strings"
	"time"

	"github.com/mcpgen/mcpgen/internal/origin"
	"github.com/mcpgen/mcpgen/internal/scheme"
	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream/grant"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream/secret"
)

// Options are the operator's settings for one backend.
type Options struct {
	// URL replaces every server URL that the document gives.
	URL         string
	Credentials Credentials
	// TLS is nil unless there is a private authority or a client certificate.
	TLS           *tls.Config
	Timeout       time.Duration
	MaxReplyBytes int64
	// Retries is how often a read, or a write that the API replays, may be repeated.
	Retries int
	// Tools decide which scheme the API key belongs to.
	Tools []*catalog.Tool
	// Ledger keeps a refresh token that rotates.
	Ledger *ledger.Ledger
}

// Backend sends requests to one API.
type Backend struct {
	spec      *catalog.Backend
	options   Options
	userAgent string
	pooled    *pool
	tokens    *grant.Source
	files     []*secret.File
	keyScheme map[scheme.Shape]func() *catalog.Scheme
}

// NewBackend prepares a backend without contacting it.
func NewBackend(spec *catalog.Backend, options Options, userAgent string) *Backend {
	options.URL = strings.TrimRight(options.URL, "/")
	b := &Backend{spec: spec, options: options, userAgent: userAgent, pooled: newPool(options.TLS), files: options.Credentials.Files.all()}
	b.tokens = &grant.Source{Transport: once{b.pooled}, Timeout: options.Timeout, Ledger: options.Ledger}
	b.keyScheme = b.keySchemes()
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

// Close lets a new refresh token be stored, and drops the idle connections.
func (b *Backend) Close() {
	b.tokens.Close()
	b.pooled.current.Load().CloseIdleConnections()
}
