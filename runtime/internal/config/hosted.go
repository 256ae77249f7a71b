package config

import (
	"cmp"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/mcpgen/mcpgen/internal/origin"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/auth"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

// NoProfile is the default_profile that refuses a token.
const NoProfile = "none"

// PublicOrigin is where clients reach the server: public_url, or else the address that it listens on.
func (s *Config) PublicOrigin() string {
	server, scheme := &s.Server, "http://"
	if server.TLSCert != "" {
		scheme = "https://"
	}
	return origin.Of(cmp.Or(server.PublicURL, scheme+net.JoinHostPort(server.Bind, strconv.Itoa(server.Port))))
}

// Ceiling is the most that a signed-in user may be given.
func (s *Config) Ceiling() catalog.Profile {
	if project := s.catalog.OAuth; project != nil && !s.Given("server.profile") {
		return cmp.Or(project.Profile, s.Server.Profile)
	}
	return s.Server.Profile
}

// OAuth returns the settings of that mode, completed from the project and the defaults.
func (s *Config) OAuth() settings.OAuth {
	o, project := s.Server.Auth.OAuth, cmp.Or(s.catalog.OAuth, &catalog.OAuth{})
	o.AuthorizeURL = cmp.Or(o.AuthorizeURL, s.besideBackend(project.AuthorizeURL))
	o.TokenURL = cmp.Or(o.TokenURL, s.besideBackend(project.TokenURL))
	o.UserinfoURL = cmp.Or(o.UserinfoURL, s.besideBackend(project.UserinfoURL))
	if o.Scopes == nil {
		o.Scopes = project.Scopes
	}
	if o.RedirectSchemes == nil {
		o.RedirectSchemes = []string{"cursor", "vscode", "vscode-insiders"}
	}
	o.ClientAuth = cmp.Or(o.ClientAuth, "post")
	o.AccessTokenMinutes, o.GrantDays = cmp.Or(o.AccessTokenMinutes, 60), cmp.Or(o.GrantDays, 30)
	o.RequestsPerMinute, o.MaxGrants = cmp.Or(o.RequestsPerMinute, 60), cmp.Or(o.MaxGrants, 100_000)
	return o
}

// besideBackend moves an endpoint on the API's own origin with the API, to a sandbox for instance.
func (s *Config) besideBackend(endpoint string) string {
	if s.Backend.URL == "" || len(s.catalog.Backends) == 0 {
		return endpoint
	}
	if site, rest := origin.Cut(endpoint); site != "" && site == origin.Of(s.catalog.Backends[0].URL) {
		return origin.Of(s.Backend.URL) + rest
	}
	return endpoint
}

// JWT returns the settings of that mode, completed from the defaults.
func (s *Config) JWT() settings.JWT {
	j := s.Server.Auth.JWT
	j.ProfileClaim, j.DefaultProfile = cmp.Or(j.ProfileClaim, "scope"), cmp.Or(j.DefaultProfile, string(catalog.ProfileReadOnly))
	return j
}

// checkHosted holds the rules of the oauth and jwt modes.
func (c *checker) checkHosted() {
	c.checkPublic()
	if c.Server.Auth.Mode == settings.AuthOAuth {
		c.checkOAuth()
	} else {
		c.checkJWT()
	}
}

// checkPublic holds the rules of a server at which people sign in.
func (c *checker) checkPublic() {
	server := &c.Server
	if server.PublicURL != "" {
		u, err := url.Parse(server.PublicURL)
		c.require(err == nil && u.Hostname() != "" && u.User == nil && (u.Path == "" || u.Path == "/") && !strings.ContainsAny(server.PublicURL, `?#"`) &&
			(u.Scheme == "https" || u.Scheme == "http" && auth.IsLoopback(u.Hostname())),
			"server.public_url", "must be an https origin with no path, such as https://mcp.example.com")
	}
	_, err := auth.ParseProxies(server.TrustedProxies)
	c.require(err == nil, "server.trusted_proxies", "must hold addresses or CIDR ranges")
	if !auth.IsLoopback(server.Bind) {
		c.require(server.PublicURL != "" && strings.HasPrefix(c.PublicOrigin(), "https://"), "server.public_url", "must be an https origin for sign-in on a network")
		c.require(server.TLSCert != "" || len(server.TrustedProxies) > 0, "server.tls_cert", "or server.trusted_proxies must be set for sign-in on a network")
	}
}

func (c *checker) checkOAuth() {
	const table = "server.auth.oauth."
	o := c.OAuth()
	c.require(o.ClientID != "", table+"client_id", "must be set: register a client with the API, whose redirect URI is %s/callback", c.PublicOrigin())
	oneOf(c, table+"client_auth", o.ClientAuth, "post", "basic")
	authorize, _, _ := strings.Cut(o.AuthorizeURL, "?")
	for _, endpoint := range [][2]string{{"authorize_url", authorize}, {"token_url", o.TokenURL}, {"userinfo_url", o.UserinfoURL}} {
		if key, address := table+endpoint[0], endpoint[1]; address == "" {
			c.require(false, key, "must be set, as mcpgen.yaml has no server.oauth")
		} else {
			c.checkURL(key, address, c.Backend.AllowHTTP)
		}
	}
	if o.RevocationURL != "" {
		c.checkURL(table+"revocation_url", o.RevocationURL, c.Backend.AllowHTTP)
	}
	unfit := func(scheme string) bool {
		u, err := url.Parse(scheme + ":")
		return err != nil || u.Scheme != scheme || slices.Contains([]string{"http", "javascript", "vbscript", "data", "blob", "file"}, scheme)
	}
	c.require(!slices.ContainsFunc(o.RedirectSchemes, unfit), table+"redirect_schemes", "must hold applications' own schemes, in lower case and without ://")
	c.require(0 < o.AccessTokenMinutes && o.AccessTokenMinutes <= 1440, table+"access_token_minutes", "must be from 1 to 1440")
	c.require(0 < o.GrantDays && o.GrantDays <= 365, table+"grant_days", "must be from 1 to 365")
	c.require(o.RequestsPerMinute > 0, table+"requests_per_minute", "must be above 0")
	c.require(o.MaxGrants > 0, table+"max_grants", "must be above 0")
	for _, path := range []string{"/register", "/authorize", "/consent", "/callback", "/token", "/revoke"} {
		c.require(c.Server.Path != path && (c.Server.Path != "/" || !slices.Contains(c.Toolsets(), path[1:])), "server.path", "must leave %s free for sign-in", path)
	}
	// A user's token takes the place of the default backend's api_key, but of no other credential.
	lends := len(c.Backend.Credentials) > 0
	for _, b := range c.Backends {
		lends = lends || b.APIKey+b.ClientID != "" || len(b.Credentials) > 0
	}
	c.require(!lends, "server.auth.mode", "is oauth, so backend.credentials and other backends' credentials must be unset, or all who sign in could use them")
}

func (c *checker) checkJWT() {
	const table = "server.auth.jwt."
	j := c.JWT()
	c.checkURL(table+"issuer", j.Issuer, false)
	c.require(j.ClientSecret == "" || j.ClientID != "", table+"client_secret", "needs client_id")
	if j.JWKSURL != "" {
		keys, _, _ := strings.Cut(j.JWKSURL, "?")
		c.checkURL(table+"jwks_url", keys, false)
	}
	oneOf(c, table+"default_profile", catalog.Profile(j.DefaultProfile), append([]catalog.Profile{NoProfile}, catalog.Profiles...)...)
	c.require(!slices.ContainsFunc(j.Scopes, func(scope string) bool { return scope == "" || strings.ContainsAny(scope, " \"\\") }),
		table+"scopes", "must hold one scope in each entry")
}
