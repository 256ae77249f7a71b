package settings

import (
	"cmp"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/auth"
)

// OAuth is how the server signs users in to the API.
type OAuth struct {
	ClientID           string   `toml:"client_id" doc:"The server's client at the API's authorization server."`
	ClientSecret       string   `toml:"client_secret" doc:"That client's secret, if it has one."`
	ClientAuth         string   `toml:"client_auth" doc:"How that secret is sent: post (the default) or basic."`
	AuthorizeURL       string   `toml:"authorize_url" doc:"Replaces the project's authorization endpoint. It may have a query, such as ?prompt=consent."`
	TokenURL           string   `toml:"token_url" doc:"Replaces the project's token endpoint."`
	UserinfoURL        string   `toml:"userinfo_url" doc:"Replaces the project's userinfo endpoint."`
	Scopes             []string `toml:"scopes" doc:"Replaces the scopes that the project always asks the API for."`
	RedirectSchemes    []string `toml:"redirect_schemes" doc:"Desktop applications' own URL schemes to accept in redirect URIs, besides https and loopback http."`
	AccessTokenMinutes int      `toml:"access_token_minutes" doc:"The longest life of an access token; 60 if unset."`
	GrantDays          int      `toml:"grant_days" doc:"The days until a user must sign in again; 30 if unset."`
	RequestsPerMinute  int      `toml:"requests_per_minute" doc:"Registration and sign-in requests for each address, and token requests for each grant, in each process; 60 if unset."`
	MaxGrants          int      `toml:"max_grants" doc:"The most sign-ins that are stored at once; 100000 if unset."`
}

// JWT is how the server trusts an identity provider's tokens.
type JWT struct {
	Issuer         string   `toml:"issuer" doc:"The identity provider's issuer URL, exactly as its tokens spell it."`
	Audience       string   `toml:"audience" doc:"What a token's aud must include; if unset, public_url followed by server.path."`
	JWKSURL        string   `toml:"jwks_url" doc:"Where the signing keys are, for a provider without OpenID discovery."`
	Scopes         []string `toml:"scopes" doc:"The scopes that clients are told to ask the provider for."`
	ProfileClaim   string   `toml:"profile_claim" doc:"The claim that decides the profile, such as groups or realm_access.roles; scope if unset."`
	AdminValues    []string `toml:"admin_values" doc:"The values of that claim that give the admin profile."`
	StandardValues []string `toml:"standard_values" doc:"Those that give the standard profile."`
	ReadOnlyValues []string `toml:"read_only_values" doc:"Those that give the read_only profile."`
	DefaultProfile string   `toml:"default_profile" doc:"The profile of a token with none of those values, or none to refuse it; read_only if unset."`
}

// NoProfile is the default_profile that refuses a token.
const NoProfile = "none"

// Secrets lists the values of these modes that must never be shown.
func (a *Auth) Secrets() []string { return []string{a.Token, a.OAuth.ClientSecret} }

// PublicOrigin is where clients reach the server: public_url, or else the address that it listens on.
func (s *Settings) PublicOrigin() string {
	server, scheme := &s.Server, "http://"
	if server.TLSCert != "" {
		scheme = "https://"
	}
	return auth.Origin(cmp.Or(server.PublicURL, scheme+net.JoinHostPort(server.Bind, strconv.Itoa(server.Port))))
}

// Ceiling is the most that a signed-in user may be given.
func (s *Settings) Ceiling() catalog.Profile {
	if project := s.catalog.OAuth; project != nil && !s.Given("server.profile") {
		return cmp.Or(project.Profile, s.Server.Profile)
	}
	return s.Server.Profile
}

// OAuth returns the settings of that mode, completed from the project and the defaults.
func (s *Settings) OAuth() OAuth {
	o, project := s.Server.Auth.OAuth, cmp.Or(s.catalog.OAuth, &catalog.OAuth{})
	o.AuthorizeURL = cmp.Or(o.AuthorizeURL, s.besideBackend(project.AuthorizeURL))
	o.TokenURL = cmp.Or(o.TokenURL, s.besideBackend(project.TokenURL))
	o.UserinfoURL = cmp.Or(o.UserinfoURL, s.besideBackend(project.UserinfoURL))
	if o.Scopes == nil {
		o.Scopes = project.Scopes
	}
	o.ClientAuth = cmp.Or(o.ClientAuth, "post")
	o.AccessTokenMinutes, o.GrantDays = cmp.Or(o.AccessTokenMinutes, 60), cmp.Or(o.GrantDays, 30)
	o.RequestsPerMinute, o.MaxGrants = cmp.Or(o.RequestsPerMinute, 60), cmp.Or(o.MaxGrants, 100_000)
	return o
}

// besideBackend moves an endpoint on the API's own origin with the API, to a sandbox for instance.
func (s *Settings) besideBackend(endpoint string) string {
	if s.Backend.URL == "" || len(s.catalog.Backends) == 0 {
		return endpoint
	}
	if path, found := strings.CutPrefix(endpoint, auth.Origin(s.catalog.Backends[0].URL)+"/"); found {
		return auth.Origin(s.Backend.URL) + "/" + path
	}
	return endpoint
}

// JWT returns the settings of that mode, completed from the defaults.
func (s *Settings) JWT() JWT {
	j := s.Server.Auth.JWT
	j.ProfileClaim, j.DefaultProfile = cmp.Or(j.ProfileClaim, "scope"), cmp.Or(j.DefaultProfile, string(catalog.ProfileReadOnly))
	return j
}

// checkHosted holds the rules of the oauth and jwt modes.
func (c *checker) checkHosted() {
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
		c.require(server.PublicURL != "" && strings.HasPrefix(c.PublicOrigin(), "https://"), "server.public_url", "must be an https origin for %s on a network", server.Auth.Mode)
		c.require(server.TLSCert != "" || len(server.TrustedProxies) > 0, "server.tls_cert", "or server.trusted_proxies must be set for %s on a network", server.Auth.Mode)
	}
	if server.Auth.Mode == AuthOAuth {
		c.checkOAuth()
	} else {
		c.checkJWT()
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
	if j.JWKSURL != "" {
		keys, _, _ := strings.Cut(j.JWKSURL, "?")
		c.checkURL(table+"jwks_url", keys, false)
	}
	oneOf(c, table+"default_profile", catalog.Profile(j.DefaultProfile), append([]catalog.Profile{NoProfile}, catalog.Profiles...)...)
	c.require(!slices.ContainsFunc(j.Scopes, func(scope string) bool { return scope == "" || strings.ContainsAny(scope, " \"\\") }),
		table+"scopes", "must hold one scope in each entry")
}
