// Package web is the HTTP server: the MCP endpoint, and the pages beside it.
package web

import (
	"context"
	"net/http"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/auth"
	"github.com/mcpgen/mcpgen/runtime/internal/inbox"
	"github.com/mcpgen/mcpgen/runtime/internal/inbox/hosted"
	"github.com/mcpgen/mcpgen/runtime/internal/mcp"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

// Parts are what a site is made of.
type Parts struct {
	program.Host
	Pipeline  *pipeline.Pipeline
	MCP       mcp.Endpoint
	AuthModes map[string]program.AuthMode
	// Metrics is nil unless the operator asked for them.
	Metrics http.Handler
	// Inbox is nil unless approvers sign in to this server.
	Inbox *inbox.Pages
	// Ready is an object whose members /ready adds to its own.
	Ready catalog.JSON
}

// pages is offered a request, and reports whether it answered.
type pages = func(http.ResponseWriter, *http.Request) bool

// site is all that a server answers over HTTP.
type site struct {
	Parts
	guard    program.Guard
	browsers auth.Site
	toolsets []string
	// pages are tried in order, before the MCP endpoint. A nil one is off.
	pages []pages
}

// Serve listens until ctx ends, and then lets the requests in flight finish.
func Serve(ctx context.Context, parts Parts) error {
	s, err := newSite(ctx, parts)
	if err != nil {
		return err
	}
	return listen(ctx, s.Settings, s.Log, s)
}

func newSite(ctx context.Context, parts Parts) (*site, error) {
	guard, err := newGuard(ctx, &parts)
	if err != nil {
		return nil, err
	}
	parts.Pipeline.TokenRejected = guard.TokenRejected
	hosts, origins := parts.Settings.Names()
	s := &site{
		Parts: parts, guard: guard, toolsets: parts.Settings.Toolsets(),
		browsers: auth.Site{Loopback: auth.IsLoopback(parts.Settings.Server.Bind), Hosts: hosts, Origins: origins},
	}
	approvals, err := s.approvals()
	s.pages = []pages{s.probes(), s.metrics(), approvals, guard.Routes, s.home}
	return s, err
}

func (s *site) approvals() (pages, error) {
	if s.Inbox == nil {
		return nil, nil
	}
	approvals, err := hosted.New(s.Inbox, s.Settings, s.guard.Approvers)
	return approvals.Routes, err
}

func newGuard(ctx context.Context, parts *Parts) (program.Guard, error) {
	switch given := &parts.Settings.Server.Auth; given.Mode {
	case settings.AuthNone:
		return program.Guard{Authenticate: auth.None(&parts.Caller)}, nil
	case settings.AuthStatic:
		return program.Guard{Authenticate: auth.StaticToken(given.Token, &parts.Caller)}, nil
	case settings.AuthPassthrough:
		return program.Guard{Authenticate: auth.Passthrough(parts.Catalog.Defaults.PassthroughPattern, &parts.Caller)}, nil
	default:
		return parts.AuthModes[given.Mode](ctx, parts.Host)
	}
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for _, answered := range s.pages {
		if answered != nil && answered(w, r) {
			return
		}
	}
	s.serveMCP(w, r)
}
