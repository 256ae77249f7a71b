package settings

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/auth"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// checker gathers every problem, so that one run reports them all.
type checker struct {
	*Settings
	problems []error
}

func (c *checker) require(holds bool, key, otherwise string, args ...any) {
	if !holds {
		c.problems = append(c.problems, c.refuse(key, fmt.Sprintf(otherwise, args...)))
	}
}

func oneOf[T ~string](c *checker, key string, got T, allowed ...T) {
	c.require(slices.Contains(allowed, got), key, "must be one of %q", allowed)
}

func (s *Settings) check() error {
	c, server := &checker{Settings: s}, &s.Server
	oneOf(c, "server.transport", server.Transport, "stdio", "http")
	oneOf(c, "server.profile", server.Profile, catalog.Profiles...)
	oneOf(c, "server.toolset", server.Toolset, "full")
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
	for _, tool := range c.catalog.Tools {
		if r := tool.Request; b.URL == "" && r != nil && r.Backend == spec.Name && strings.HasPrefix(r.Server, "http:") {
			c.checkURL(table+".url", r.Server, b.AllowHTTP)
			break
		}
	}
	c.require(0 < b.TimeoutSeconds && b.TimeoutSeconds <= 300, table+".timeout_seconds", "must be above 0 and at most 300")
	c.require(b.MaxReplyBytes > 0, table+".max_reply_bytes", "must be above 0")
	c.require(0 <= b.Retries && b.Retries <= 10, table+".retries", "must be from 0 to 10")
	c.require(!strings.ContainsAny(b.APIKey, "\r\n"), table+".api_key", "must be on one line")
	c.require((b.ClientID == "") == (b.ClientSecret == ""), table+".client_id", "and client_secret go together")
	if b.TokenURL != "" {
		c.checkURL(table+".token_url", b.TokenURL, b.AllowHTTP)
	} else if b.ClientID != "" {
		c.require(slices.ContainsFunc(spec.Schemes, func(s catalog.Scheme) bool { return s.TokenURL != "" }),
			table+".token_url", "must be set, as the document names no token endpoint")
	}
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

// CheckServing adds the rules that matter only to a server that clients will reach.
func (s *Settings) CheckServing(needsLedger bool) error {
	c, server := &checker{Settings: s}, &s.Server
	oneOf(c, "server.auth.mode", server.Auth.Mode, AuthNone, AuthStatic)
	switch server.Auth.Mode {
	case AuthNone:
		c.require(auth.IsLoopback(server.Bind), "server.bind", "must be a loopback address unless server.auth.mode is set")
	case AuthStatic:
		c.require(server.Auth.Token != "", "server.auth.mode", "is %s, which needs a token: set %s", AuthStatic, s.catalog.Variable("server_token"))
	}
	c.require(!needsLedger || s.State.Dir != "", "state.dir", "must be set, as this user has no home folder: use --state-dir")
	return errors.Join(c.problems...)
}
