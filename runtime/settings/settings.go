// Package settings reads an operator's configuration: flags over variables
// over a TOML file over defaults.
package settings

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Settings mirrors the TOML file. Each key also has a variable, named by its
// path unless an env tag says otherwise.
type Settings struct {
	Server    Server
	Backend   Backend
	Backends  map[string]*Backend
	State     State
	Audit     Audit
	Log       Log
	Telemetry Telemetry
	Feedback  Feedback

	catalog *catalog.Catalog
	// tables are the program's own settings.
	tables map[string]any
	// origins says where each key's value came from.
	origins map[string]string
}

// Server is how clients reach the server.
type Server struct {
	Transport       string          `toml:"transport" doc:"stdio or http."`
	Bind            string          `toml:"bind" doc:"The address to listen on. Any but a loopback one needs an auth mode."`
	Port            int             `toml:"port" doc:"The port to listen on."`
	Path            string          `toml:"path" doc:"The URL path of the MCP endpoint."`
	Profile         catalog.Profile `toml:"profile" doc:"read_only, standard or admin: the most that any caller may do."`
	Toolset         string          `toml:"toolset" doc:"full, dynamic, or one of the project's toolsets."`
	Principal       string          `toml:"principal" doc:"The kind of caller that the backend's credential is, if the project has principals."`
	Scopes          []string        `toml:"scopes" doc:"The scopes of that credential. Tools that need others are hidden."`
	Account         string          `toml:"account" doc:"Binds every call to this account, if the project has an account rule."`
	Approval        string          `toml:"approval" doc:"ask: the server asks a person where the client can. token: always use confirmation tokens."`
	MaxResultBytes  int             `toml:"max_result_bytes" doc:"A longer result is cut between items. 0 is no limit."`
	CallsPerMinute  int             `toml:"calls_per_minute" doc:"For each user of each process. 0 is no limit."`
	MaxConcurrent   int             `toml:"max_concurrent" doc:"Calls at once, for each user of each process. 0 is no limit."`
	PublicURL       string          `toml:"public_url" doc:"The origin at which clients reach the server, such as https://mcp.example.com."`
	TLSCert         string          `toml:"tls_cert" doc:"A PEM certificate file, to serve https."`
	TLSKey          string          `toml:"tls_key" doc:"Its key file."`
	TrustedProxies  []string        `toml:"trusted_proxies" doc:"The addresses or CIDR ranges of proxies that end TLS and set X-Forwarded-For."`
	MaxRequestBytes int             `toml:"max_request_bytes" doc:"The longest message that a client may send."`
	AllowedHosts    []string        `toml:"allowed_hosts" doc:"Host headers to accept besides loopback ones; name:* takes any port."`
	AllowedOrigins  []string        `toml:"allowed_origins" doc:"Origin headers to accept besides loopback ones."`
	Auth            Auth            `toml:"auth"`
}

// Auth is how HTTP callers prove who they are.
type Auth struct {
	Mode     string `toml:"mode" doc:"none, static_token, bearer_passthrough, oauth or jwt."`
	Token    string `toml:"token" env:"server_token" doc:"The token of static_token, and in any mode but none, of /metrics."`
	TokenEnv string `toml:"token_env" env:"server_token_env" doc:"Another variable to read that token from."`
	OAuth    OAuth  `toml:"oauth"`
	JWT      JWT    `toml:"jwt"`
}

// The auth modes.
const (
	AuthNone        = "none"
	AuthStatic      = "static_token"
	AuthPassthrough = "bearer_passthrough"
	AuthOAuth       = "oauth"
	AuthJWT         = "jwt"
)

// Backend is how the server reaches an API.
type Backend struct {
	URL            string            `toml:"url" doc:"Replaces the document's server URLs."`
	AllowHTTP      bool              `toml:"allow_http" doc:"Allows plain http to another machine."`
	APIKey         string            `toml:"api_key" doc:"The credential for the API; user:password for basic auth."`
	APIKeyEnv      string            `toml:"api_key_env" doc:"Another variable to read that credential from."`
	Credentials    map[string]string // by security scheme
	ClientID       string            `toml:"client_id" doc:"Turns on the OAuth client credentials grant."`
	ClientSecret   string            `toml:"client_secret" doc:"The secret of that grant."`
	TokenURL       string            `toml:"token_url" doc:"Its token endpoint, if not the document's."`
	Scopes         []string          `toml:"scopes" doc:"The scopes that it asks for."`
	TimeoutSeconds float64           `toml:"timeout_seconds" doc:"The time for one call, with its retries; at most 300."`
	MaxReplyBytes  int               `toml:"max_reply_bytes" doc:"The longest reply that is read."`
	Retries        int               `toml:"retries" doc:"How often a read, or a write that the API replays, is repeated."`
}

// State is where the ledger lives.
type State struct {
	Dir string `toml:"dir" doc:"A private folder for the SQLite ledger."`
	URL string `toml:"url" doc:"A postgres:// URL, for a ledger that replicas share."`
}

// Audit is where audit lines go.
type Audit struct {
	File string `toml:"file" doc:"A file to append audit lines to, in place of standard error."`
}

// Log is the operator's log, which is JSON lines on standard error.
type Log struct {
	Level string `toml:"level" doc:"debug, info, warn or error."`
}

// Telemetry is off unless one of these is set.
type Telemetry struct {
	Metrics      bool   `toml:"metrics" doc:"Serves Prometheus metrics at /metrics."`
	OTLPEndpoint string `toml:"otlp_endpoint" doc:"The OTLP/HTTP URL to send traces to."`
}

// On reports whether anything is watched.
func (t Telemetry) On() bool { return t.Metrics || t.OTLPEndpoint != "" }

// Feedback is where report_feedback and ask_question go, if the project has them.
type Feedback struct {
	File  string `toml:"file" doc:"A JSON Lines file to append submissions to."`
	URL   string `toml:"url" doc:"An endpoint to post submissions to."`
	Token string `toml:"token" doc:"The bearer token for that endpoint."`
}

// Defaults returns the settings of a server whose operator has set nothing.
func Defaults(c *catalog.Catalog) *Settings {
	s := &Settings{
		Server: Server{
			Transport: cmp.Or(c.Defaults.Transport, "stdio"), Bind: "127.0.0.1", Port: cmp.Or(c.Defaults.Port, 8080), Path: "/mcp",
			Profile: cmp.Or(c.Defaults.Profile, catalog.ProfileAdmin), Toolset: cmp.Or(c.Defaults.Toolset, catalog.FullToolset),
			Approval: "ask", MaxRequestBytes: 16 << 20, MaxResultBytes: 40_000, MaxConcurrent: 1024,
			Auth: Auth{Mode: AuthNone},
		},
		Backends: map[string]*Backend{},
		State:    State{Dir: stateDir(c.Command())},
		Log:      Log{Level: "info"},
		catalog:  c, origins: map[string]string{},
	}
	if len(c.Principals) > 0 {
		s.Server.Principal = c.Principals[0]
	}
	if c.Defaults.WholeResults {
		s.Server.MaxResultBytes = 0
	}
	for _, spec := range c.Backends {
		b := &s.Backend
		if spec.Name != "" {
			b = new(Backend)
			s.Backends[spec.Name] = b
		}
		*b = Backend{TimeoutSeconds: float64(cmp.Or(c.Defaults.TimeoutSeconds, 30)), MaxReplyBytes: 16 << 20, Retries: 2, Credentials: map[string]string{}}
		if c.Defaults.NoRetries {
			b.Retries = 0
		}
	}
	s.Backend.APIKeyEnv = c.Defaults.APIKeyEnv
	return s
}

// stateDir is empty if the user has no home. A temporary folder would lose the ledger.
func stateDir(command string) string {
	base := os.Getenv("XDG_STATE_HOME")
	switch {
	case base != "":
	case runtime.GOOS == "windows" || runtime.GOOS == "darwin":
		base, _ = os.UserConfigDir()
	default:
		if home, err := os.UserHomeDir(); err == nil {
			base = filepath.Join(home, ".local", "state")
		}
	}
	if base == "" {
		return ""
	}
	return filepath.Join(base, command)
}
