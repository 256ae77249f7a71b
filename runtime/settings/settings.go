// Package settings holds what an operator has configured, for a program that
// adds rules of its own. The Check function of cli.App receives the [Settings].
//
// Each setting has a dotted key, such as server.port. The operator sets a key in
// one of three places, and the first of these wins:
//
//  1. a flag, such as --port
//  2. a variable, such as SHOP_MCP_SERVER_PORT
//  3. the TOML file that --config names
//
// The doc tag of each field says what the setting means.
package settings

import (
	"fmt"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Settings mirrors the TOML file. Each key also has a variable, named by its
// path unless an env tag says otherwise.
type Settings struct {
	Server    Server
	Backend   Backend
	Backends  map[string]*Backend
	Approvals Approvals
	Code      Code
	State     State
	Audit     Audit
	Log       Log
	Telemetry Telemetry
	Feedback  Feedback

	// Origins says where the operator set each key: a file and line, a variable or a flag.
	Origins map[string]string
}

// Given reports whether the operator set a key, such as "server.port". A key that was not given has its default.
func (s *Settings) Given(key string) bool { return s.Origins[key] != "" }

// Refuse returns an error that says what is wrong with a key, and where the key was set.
// The error is nil if wrong is empty. Leave the key's value out of wrong, since a value may be a secret.
func (s *Settings) Refuse(key, wrong string) error {
	if wrong == "" {
		return nil
	}
	// A key that is missing, or in an inline table, has the line of its table.
	for at := key; at != ""; at = at[:max(0, strings.LastIndexByte(at, '.'))] {
		if origin := s.Origins[at]; origin != "" {
			return fmt.Errorf("%s: %s %s", origin, key, wrong)
		}
	}
	return fmt.Errorf("%s %s", key, wrong)
}

// Server is how clients reach the server.
type Server struct {
	Transport        string          `toml:"transport" doc:"stdio or http."`
	Bind             string          `toml:"bind" doc:"The address to listen on. Any but a loopback one needs an auth mode."`
	Port             int             `toml:"port" doc:"The port to listen on."`
	Path             string          `toml:"path" doc:"The URL path of the MCP endpoint."`
	Profile          catalog.Profile `toml:"profile" doc:"read_only, standard or admin: the most that any caller may do."`
	Toolset          string          `toml:"toolset" doc:"full, dynamic, code, or one of the project's toolsets."`
	Principal        string          `toml:"principal" doc:"The kind of caller that the backend's credential is, if the project has principals."`
	Scopes           []string        `toml:"scopes" doc:"The scopes of that credential. Tools that need others are hidden."`
	Account          string          `toml:"account" doc:"Binds every call to this account, if the project has an account rule."`
	Approval         string          `toml:"approval" doc:"How calls are approved. ask: by the client's form, or else by a link where a person is needed. link: always by a link. token: by the model, unless a rule states person_only or a tier."`
	Environment      string          `toml:"environment" doc:"A label that an approver is shown, such as live."`
	MaxResultBytes   int             `toml:"max_result_bytes" doc:"A longer result is cut between items. 0 is no limit."`
	CallsPerMinute   int             `toml:"calls_per_minute" doc:"For each user of each process. 0 is no limit."`
	MaxConcurrent    int             `toml:"max_concurrent" doc:"Calls at once, for each user of each process. 0 is no limit."`
	PublicURL        string          `toml:"public_url" doc:"The origin at which clients reach the server, such as https://mcp.example.com."`
	TLSCert          string          `toml:"tls_cert" doc:"A PEM certificate file, to serve https."`
	TLSKey           string          `toml:"tls_key" doc:"Its key file."`
	TrustedProxies   []string        `toml:"trusted_proxies" doc:"The addresses or CIDR ranges of proxies that end TLS and set X-Forwarded-For."`
	MaxRequestBytes  int             `toml:"max_request_bytes" doc:"The longest message that a client may send."`
	MaxBytesInFlight int             `toml:"max_bytes_in_flight" doc:"The bytes of all requests and replies at once, in each process. Past it, large calls wait. 0 is no limit."`
	FilesDir         string          `toml:"files_dir" doc:"On stdio, a folder in which downloads are saved, and from which files can be uploaded by path."`
	AllowedHosts     []string        `toml:"allowed_hosts" doc:"Host headers to accept besides loopback ones; name:* takes any port."`
	AllowedOrigins   []string        `toml:"allowed_origins" doc:"Origin headers to accept besides loopback ones."`
	Auth             Auth            `toml:"auth"`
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

// OAuth is how the server signs users in to the API.
type OAuth struct {
	ClientID           string   `toml:"client_id" doc:"The server's client at the API's authorization server."`
	ClientSecret       string   `toml:"client_secret" doc:"That client's secret, if it has one."`
	ClientAuth         string   `toml:"client_auth" doc:"How that secret is sent: post (the default) or basic."`
	AuthorizeURL       string   `toml:"authorize_url" doc:"Replaces the project's authorization endpoint. It may have a query, such as ?prompt=consent."`
	TokenURL           string   `toml:"token_url" doc:"Replaces the project's token endpoint."`
	UserinfoURL        string   `toml:"userinfo_url" doc:"Replaces the project's userinfo endpoint."`
	RevocationURL      string   `toml:"revocation_url" doc:"The API's revocation endpoint (RFC 7009). If it is set, a grant that a client or an operator ends is revoked at the API too."`
	Scopes             []string `toml:"scopes" doc:"Replaces the scopes that the project always asks the API for."`
	RedirectSchemes    []string `toml:"redirect_schemes" doc:"Desktop applications' own URL schemes to accept in redirect URIs, besides https and loopback http; cursor, vscode and vscode-insiders if unset."`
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
	GroupsClaim    string   `toml:"groups_claim" doc:"The claim of an access token whose values are the policy's groups that its user is in."`
	ClientID       string   `toml:"client_id" doc:"The provider's client with which approvers sign in. Its redirect URI is public_url followed by /callback."`
	ClientSecret   string   `toml:"client_secret" doc:"That client's secret, if it has one."`
}

// Backend is how the server reaches an API.
type Backend struct {
	URL              string            `toml:"url" doc:"Replaces the document's server URLs."`
	AllowHTTP        bool              `toml:"allow_http" doc:"Allows plain http to another machine."`
	APIKey           string            `toml:"api_key" doc:"The credential for the API; user:password for basic auth and the OAuth password grant."`
	APIKeyEnv        string            `toml:"api_key_env" doc:"Another variable to read that credential from."`
	APIKeyFile       string            `toml:"api_key_file" doc:"A file to read that credential from, again whenever the file changes."`
	Credentials      map[string]string // by security scheme
	CredentialFiles  map[string]string // by security scheme
	ClientID         string            `toml:"client_id" doc:"The server's OAuth client. With client_secret alone, it turns on the client credentials grant."`
	ClientSecret     string            `toml:"client_secret" doc:"That client's secret."`
	ClientSecretFile string            `toml:"client_secret_file" doc:"A file to read client_secret from."`
	RefreshToken     string            `toml:"refresh_token" doc:"An OAuth refresh token. The ledger keeps the ones that replace it."`
	RefreshTokenFile string            `toml:"refresh_token_file" doc:"A file to read refresh_token from."`
	TokenURL         string            `toml:"token_url" doc:"The token endpoint, if not the document's."`
	Scopes           []string          `toml:"scopes" doc:"The scopes that a token is asked for with."`
	Audience         string            `toml:"audience" doc:"The audience that a token is asked for."`
	TokenParameters  []string          `toml:"token_parameters" doc:"Further parameters for the token endpoint, each as name=value."`
	CAFile           string            `toml:"ca_file" doc:"A PEM file of certificate authorities to trust, besides the system's."`
	ClientCert       string            `toml:"client_cert" doc:"A PEM file with the certificate that the server shows to the API."`
	ClientKey        string            `toml:"client_key" doc:"A PEM file with that certificate's key, if client_cert does not hold it."`
	TimeoutSeconds   float64           `toml:"timeout_seconds" doc:"The time for one call, with its retries; at most 300."`
	MaxReplyBytes    int               `toml:"max_reply_bytes" doc:"The longest reply that is read."`
	Retries          int               `toml:"retries" doc:"How often a read, or a write that the API replays, is repeated."`
}

// Approvals is who decides the requests that need a person, and how they hear of them.
type Approvals struct {
	Approvers  []string            `toml:"approvers" doc:"Who can sign in to the approval pages in the static_token and bearer_passthrough modes. Each entry is name:credential."`
	WebhookURL string              `toml:"webhook_url" doc:"Where new requests are announced, in the form of Slack's incoming webhooks."`
	Groups     map[string][]string // the members' ids, for each group that the policy names
}

// State is where the ledger lives.
type State struct {
	Dir string `toml:"dir" doc:"A private folder for the SQLite ledger."`
	URL string `toml:"url" doc:"A postgres:// URL, for a ledger that replicas share."`
}

// Audit is where audit lines go, and how the record is kept.
type Audit struct {
	File          string `toml:"file" doc:"A file to append audit lines to, in place of standard error."`
	RetentionDays int    `toml:"retention_days" doc:"How long the record keeps what was approved and done. 0 is for ever."`
	SigningKey    string `toml:"signing_key" doc:"A random secret of 32 characters or more that signs the record, in place of one in the database."`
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

// Feedback is where report_feedback and ask_question go, if the project has them.
type Feedback struct {
	File  string `toml:"file" doc:"A JSON Lines file to append submissions to."`
	URL   string `toml:"url" doc:"An endpoint to post submissions to."`
	Token string `toml:"token" doc:"The bearer token for that endpoint."`
}

// Code bounds the scripts of the code toolset.
type Code struct {
	TimeoutSeconds float64 `toml:"timeout_seconds" doc:"The time for one script, with its reads; at most 300."`
	MemoryMiB      int     `toml:"memory_mib" doc:"The memory for one script."`
	MaxCalls       int     `toml:"max_calls" doc:"The most reads that one script may make; at most 10000."`
	MaxSteps       int     `toml:"max_steps" doc:"The most steps that one plan may have; at most 10000."`
	MaxScripts     int     `toml:"max_scripts" doc:"How many scripts run at once in each process. Further ones wait."`
}
