package config

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/auth"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

// checker gathers every problem, so that one run reports them all.
type checker struct {
	*Config
	problems []error
}

func (c *checker) require(holds bool, key, otherwise string, args ...any) {
	if !holds {
		c.problems = append(c.problems, c.Refuse(key, fmt.Sprintf(otherwise, args...)))
	}
}

func oneOf[T ~string](c *checker, key string, got T, allowed ...T) {
	c.require(slices.Contains(allowed, got), key, "must be one of %q", allowed)
}

func (s *Config) check() error {
	c, server := &checker{Config: s}, &s.Server
	oneOf(c, "server.transport", server.Transport, "stdio", "http")
	oneOf(c, "server.profile", server.Profile, catalog.Profiles...)
	oneOf(c, "server.toolset", server.Toolset, s.Toolsets()...)
	oneOf(c, "server.approval", server.Approval, "ask", "link", "token")
	oneOf(c, "log.level", s.Log.Level, "debug", "info", "warn", "error")
	if server.Principal != "" || s.catalog.Principals != nil {
		oneOf(c, "server.principal", server.Principal, s.catalog.Principals...)
	}
	if rule := s.catalog.Account; server.Account != "" {
		// Ignoring it would leave the operator believing that calls are confined.
		c.require(rule != nil, "server.account", "needs an account rule in mcpgen.yaml")
		c.require(rule == nil || regexp.MustCompile(rule.Pattern).MatchString(server.Account), "server.account", "must be an account's id")
	}
	c.require(server.MaxResultBytes == 0 || server.MaxResultBytes >= 2000, "server.max_result_bytes", "must be 0, or 2000 or more")
	c.require(server.CallsPerMinute >= 0, "server.calls_per_minute", "must not be negative")
	c.require(server.MaxBytesInFlight >= 0, "server.max_bytes_in_flight", "must not be negative")
	c.require(server.FilesDir == "" || server.Transport == "stdio", "server.files_dir", "needs the stdio transport, since all callers would share the folder")
	c.require(server.FilesDir == "" || filepath.IsAbs(server.FilesDir), "server.files_dir", "must be an absolute path")
	c.require(server.MaxConcurrent >= 0, "server.max_concurrent", "must not be negative")
	c.require((server.TLSCert == "") == (server.TLSKey == ""), "server.tls_cert", "and tls_key go together")
	c.require(s.Feedback.File+s.Feedback.URL == "" || s.catalog.Builtins.Feedback, "feedback", "needs builtins.feedback in mcpgen.yaml")
	c.require(s.Feedback.File == "" || s.Feedback.URL == "", "feedback.url", "and feedback.file cannot both be set")
	if s.Feedback.URL != "" {
		c.checkURL("feedback.url", s.Feedback.URL, s.Backend.AllowHTTP)
	}
	c.checkCode()
	if s.Telemetry.OTLPEndpoint != "" {
		c.checkURL("telemetry.otlp_endpoint", s.Telemetry.OTLPEndpoint, true) // collectors are seldom behind TLS, and spans hold no secret
	}
	c.require(s.State.URL == "" || strings.HasPrefix(s.State.URL, "postgres://") || strings.HasPrefix(s.State.URL, "postgresql://"), "state.url", "must start with postgres://")
	c.require(0 <= s.Audit.RetentionDays && s.Audit.RetentionDays <= 36500, "audit.retention_days", "must be from 0 to 36500")
	c.require(s.Audit.SigningKey == "" || len(s.Audit.SigningKey) >= 32, "audit.signing_key", "must have 32 characters or more; openssl rand -hex 32 makes one")
	c.require(server.Bind != "", "server.bind", "must name an address, such as 127.0.0.1")
	c.require(1 <= server.Port && server.Port <= 65535, "server.port", "must be from 1 to 65535")
	c.require(strings.HasPrefix(server.Path, "/") && !strings.ContainsAny(server.Path, "?# ") && server.Path != "/health" && server.Path != "/ready",
		"server.path", "must start with /, hold no ?, # or space, and differ from /health and /ready")
	c.require(server.MaxRequestBytes > 0, "server.max_request_bytes", "must be above 0")
	padded := func(entry string) bool { return entry == "" || entry != strings.TrimSpace(entry) }
	c.require(!slices.ContainsFunc(server.AllowedHosts, padded), "server.allowed_hosts", "must have no empty or padded entry")
	c.require(!slices.ContainsFunc(server.AllowedOrigins, padded), "server.allowed_origins", "must have no empty or padded entry")
	for i := range s.catalog.Backends {
		c.checkBackend(&s.catalog.Backends[i])
	}
	return errors.Join(c.problems...)
}

func (c *checker) checkBackend(spec *catalog.Backend) {
	b, table := c.backend(spec.Name)
	if address := cmp.Or(b.URL, spec.URL); address == "" {
		c.require(!c.catalog.Calls(spec.Name), table+".url", "must be set, as the document gives no full server URL: use %s", c.catalog.Variable(table, "url"))
	} else {
		c.checkURL(table+".url", address, b.AllowHTTP)
	}
	// Whoever points the server at a sandbox must not have half of it still write to production.
	moved := slices.ContainsFunc(c.catalog.Backends, func(other catalog.Backend) bool {
		b, _ := c.backend(other.Name)
		return b.URL != "" && other.URL != "" && strings.TrimRight(b.URL, "/") != strings.TrimRight(other.URL, "/")
	})
	c.require(!moved || b.URL != "" || spec.URL == "" || !c.catalog.Calls(spec.Name), table+".url",
		"must be set too, as another backend's is: use %s, with %s to keep the document's", c.catalog.Variable(table, "url"), spec.URL)
	for _, tool := range c.catalog.Tools {
		if r := tool.Request; b.URL == "" && r != nil && r.Backend == spec.Name && strings.HasPrefix(r.Server, "http:") {
			c.checkURL(table+".url", r.Server, b.AllowHTTP)
			break
		}
	}
	c.require(0 < b.TimeoutSeconds && b.TimeoutSeconds <= 300, table+".timeout_seconds", "must be above 0 and at most 300")
	c.require(b.MaxReplyBytes > 0, table+".max_reply_bytes", "must be above 0")
	c.require(0 <= b.Retries && b.Retries <= 10, table+".retries", "must be from 0 to 10")
	c.openFiles(spec)
	c.checkCredentials(spec)
}

func (c *checker) checkURL(key, address string, allowHTTP bool) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		c.require(false, key, "must be a full http or https URL")
		return
	}
	c.require(u.User == nil && !strings.ContainsAny(address, "?#"), key, "must have no user, query or fragment")
	c.require(u.Scheme == "https" || allowHTTP || auth.IsLoopback(u.Hostname()), key,
		"must use https, or credentials would cross the network in clear; on a trusted network, set allow_http = true")
}

// Linked is what the program was built with, and needs.
type Linked struct {
	AuthModes                                  []string
	NeedsLedger, SharedLedger, Telemetry, Code bool
}

// CheckServing adds the rules that matter only to a server that clients will reach.
func (s *Config) CheckServing(linked Linked) error {
	const unlinked = "needs a server that was built with it: in its main.go, pass %s.Enable to cli.Main, and then run mcpgen generate && go mod tidy"
	c, server := &checker{Config: s}, &s.Server
	oneOf(c, "server.auth.mode", server.Auth.Mode, settings.AuthNone, settings.AuthStatic, settings.AuthPassthrough, settings.AuthOAuth, settings.AuthJWT)
	switch mode := server.Auth.Mode; mode {
	case settings.AuthNone:
		c.require(auth.IsLoopback(server.Bind), "server.bind", "must be a loopback address unless server.auth.mode is set")
	case settings.AuthStatic:
		c.require(server.Auth.Token != "", "server.auth.mode", "is %s, which needs a token: set %s", mode, s.catalog.Variable("server_token"))
	case settings.AuthPassthrough:
		c.require(s.Backend.APIKey+s.Backend.ClientID+s.Backend.RefreshToken == "" && len(s.Backend.Credentials) == 0, "server.auth.mode", "is %s, so the backend must have no credential of its own", mode)
		c.require(auth.IsLoopback(server.Bind) || len(server.AllowedHosts) > 0, "server.allowed_hosts", "must be set for %s on a network", mode)
	case settings.AuthOAuth, settings.AuthJWT:
		c.require(slices.Contains(linked.AuthModes, mode), "server.auth.mode", unlinked, mode)
		if c.problems == nil {
			c.checkHosted()
		}
	}
	c.checkApprovals()
	// A caller's own token goes to the default backend alone; the others would lend the server's credentials to anyone.
	c.require(server.Auth.Mode != settings.AuthPassthrough || len(s.Backends) == 0, "server.auth.mode", "cannot be %s with several backends", settings.AuthPassthrough)
	c.require(!s.Telemetry.Metrics || server.Auth.Mode == settings.AuthNone || server.Auth.Token != "", "telemetry.metrics", "needs server.auth.token, for whoever reads them")
	c.require(s.State.URL == "" || linked.SharedLedger, "state.url", unlinked, "postgres")
	c.require(server.Toolset != catalog.CodeToolset || s.IsNamedToolset(server.Toolset) || linked.Code, "server.toolset", unlinked, "code")
	c.require(!s.HasTelemetry() || linked.Telemetry, "telemetry", unlinked, "telemetry")
	c.require(!linked.NeedsLedger || s.State.Dir+s.State.URL != "", "state.dir", "must be set, as this user has no home folder: use --state-dir")
	return errors.Join(c.problems...)
}
