package config

import (
	"net/url"
	"slices"
	"time"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

// backend returns a backend's settings and the key of their table.
func (s *Config) backend(name string) (b *settings.Backend, table string) {
	if name == "" {
		return &s.Backend, "backend"
	}
	return s.Backends[name], "backends." + name
}

// Upstreams returns the options of each backend, by name.
func (s *Config) Upstreams() map[string]upstream.Options {
	options := map[string]upstream.Options{}
	for _, spec := range s.catalog.Backends {
		b, _ := s.backend(spec.Name)
		options[spec.Name] = upstream.Options{
			URL: b.URL, Timeout: time.Duration(b.TimeoutSeconds * float64(time.Second)), MaxReplyBytes: int64(b.MaxReplyBytes), Retries: b.Retries,
			Credentials: s.credentials(spec.Name), TLS: s.opened[spec.Name].tls,
		}
	}
	return options
}

// Toolsets lists full, dynamic, the project's toolsets, and code.
func (s *Config) Toolsets() []string {
	names := []string{catalog.FullToolset, catalog.DynamicToolset}
	for _, toolset := range s.catalog.Toolsets {
		names = append(names, toolset.Name)
	}
	if !s.IsNamedToolset(catalog.CodeToolset) {
		names = append(names, catalog.CodeToolset)
	}
	return names
}

// IsNamedToolset reports whether a toolset is one of the project's own, which have only some of the tools.
func (s *Config) IsNamedToolset(name string) bool {
	return slices.ContainsFunc(s.catalog.Toolsets, func(t catalog.Toolset) bool { return t.Name == name })
}

// Names lists the Host and Origin headers that the server answers to, besides loopback ones.
func (s *Config) Names() (hosts, origins []string) {
	hosts, origins = s.Server.AllowedHosts, s.Server.AllowedOrigins
	if u, err := url.Parse(s.Server.PublicURL); err == nil && u.Host != "" {
		return append(slices.Clip(hosts), u.Host), append(slices.Clip(origins), u.Scheme+"://"+u.Host)
	}
	return hosts, origins
}

// Secrets lists the values, other than the backends' credentials, that must never be shown.
func (s *Config) Secrets() []string {
	secrets := append(s.approvalSecrets(), s.Server.Auth.Token, s.Server.Auth.OAuth.ClientSecret, s.Feedback.Token, s.Audit.SigningKey)
	if u, err := url.Parse(s.State.URL); err == nil {
		password, _ := u.User.Password()
		secrets = append(secrets, password, u.Query().Get("password"))
	}
	return secrets
}

// HasTelemetry reports whether the operator asked for metrics or traces.
func (s *Config) HasTelemetry() bool { return s.Telemetry.Metrics || s.Telemetry.OTLPEndpoint != "" }
