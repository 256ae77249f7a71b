// Package settings reads an operator's configuration: flags over variables
// over a TOML file over defaults.
package settings

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/upstream"
)

// Settings mirrors the TOML file. Each key also has a variable, named by its
// path unless an env tag says otherwise.
type Settings struct {
	Server   Server
	Backend  Backend
	Backends map[string]*Backend
	State    State
	Audit    Audit

	catalog *catalog.Catalog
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
	Toolset         string          `toml:"toolset" doc:"full."`
	MaxRequestBytes int             `toml:"max_request_bytes" doc:"The longest message that a client may send."`
	AllowedHosts    []string        `toml:"allowed_hosts" doc:"Host headers to accept besides loopback ones; name:* takes any port."`
	AllowedOrigins  []string        `toml:"allowed_origins" doc:"Origin headers to accept besides loopback ones."`
	Auth            Auth            `toml:"auth"`
}

// Auth is how HTTP callers prove who they are.
type Auth struct {
	Mode     string `toml:"mode" doc:"none or static_token."`
	Token    string `toml:"token" env:"server_token" doc:"The token of static_token."`
	TokenEnv string `toml:"token_env" env:"server_token_env" doc:"Another variable to read that token from."`
}

// The auth modes.
const (
	AuthNone   = "none"
	AuthStatic = "static_token"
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
}

// Audit is where audit lines go.
type Audit struct {
	File string `toml:"file" doc:"A file to append audit lines to, in place of standard error."`
}

func defaults(c *catalog.Catalog) *Settings {
	s := &Settings{
		Server: Server{
			Transport: cmp.Or(c.Defaults.Transport, "stdio"), Bind: "127.0.0.1", Port: cmp.Or(c.Defaults.Port, 8080), Path: "/mcp",
			Profile: cmp.Or(c.Defaults.Profile, catalog.ProfileAdmin), Toolset: "full", MaxRequestBytes: 16 << 20,
			Auth: Auth{Mode: AuthNone},
		},
		Backends: map[string]*Backend{},
		State:    State{Dir: stateDir(c.Command())},
		catalog:  c, origins: map[string]string{},
	}
	for _, spec := range c.Backends {
		b := &s.Backend
		if spec.Name != "" {
			b = new(Backend)
			s.Backends[spec.Name] = b
		}
		*b = Backend{TimeoutSeconds: float64(cmp.Or(c.Defaults.TimeoutSeconds, 30)), MaxReplyBytes: 16 << 20, Retries: 2, Credentials: map[string]string{}}
	}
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

// backend returns a backend's settings and the key of their table.
func (s *Settings) backend(name string) (b *Backend, table string) {
	if name == "" {
		return &s.Backend, "backend"
	}
	return s.Backends[name], "backends." + name
}

// Upstreams returns the options of each backend, by name.
func (s *Settings) Upstreams() map[string]upstream.Options {
	options := map[string]upstream.Options{}
	for _, spec := range s.catalog.Backends {
		b, _ := s.backend(spec.Name)
		options[spec.Name] = upstream.Options{
			URL: b.URL, Timeout: time.Duration(b.TimeoutSeconds * float64(time.Second)), MaxReplyBytes: int64(b.MaxReplyBytes), Retries: b.Retries,
			Credentials: upstream.Credentials{
				APIKey: b.APIKey, ByScheme: b.Credentials,
				ClientID: b.ClientID, ClientSecret: b.ClientSecret, TokenURL: b.TokenURL, Scopes: b.Scopes,
			},
		}
	}
	return options
}
