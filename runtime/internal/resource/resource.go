// Package resource is the server as an OAuth protected resource (RFC 9728),
// whoever issues its tokens.
package resource

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/internal/origin"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/auth"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
)

const metadataPath = "/.well-known/oauth-protected-resource"

// Resource is the MCP endpoint, with the toolset paths below it.
type Resource struct {
	// Origin is where clients reach the server, and URI the endpoint's canonical name.
	Origin, URI string
	Proxies     auth.Proxies

	name, issuer string
	scopes       []string
	// paths have no trailing slash. The endpoint's own is first.
	paths   []string
	ceiling catalog.Profile
}

// New describes a server whose tokens come from issuer. Clients are told to ask for the scopes.
func New(host program.Host, issuer string, scopes []string) (*Resource, error) {
	s := host.Settings
	proxies, err := auth.ParseProxies(s.Server.TrustedProxies)
	path := strings.TrimSuffix(s.Server.Path, "/")
	res := &Resource{
		Origin: s.PublicOrigin(), URI: s.PublicOrigin() + path, Proxies: proxies,
		name: host.Catalog.Title, issuer: issuer, scopes: scopes, paths: []string{path}, ceiling: s.Ceiling(),
	}
	for _, toolset := range s.Toolsets() {
		res.paths = append(res.paths, path+"/"+toolset)
	}
	return res, err
}

// Is reports whether a resource indicator or an audience names this server.
func (res *Resource) Is(uri string) bool {
	u, err := url.Parse(uri)
	return err == nil && u.User == nil && !strings.ContainsAny(uri, "?#") && origin.Of(uri) == res.Origin && res.has(u.Path)
}

func (res *Resource) has(path string) bool {
	return slices.Contains(res.paths, strings.TrimSuffix(path, "/"))
}

// Cap lowers a profile to the most that the server gives.
func (res *Resource) Cap(profile catalog.Profile) catalog.Profile {
	if res.ceiling.Includes(profile) {
		return profile
	}
	return res.ceiling
}

// Routes refuses plain http where https was promised, and serves the
// resource's metadata. It reports whether it answered.
func (res *Resource) Routes(w http.ResponseWriter, r *http.Request) bool {
	if strings.HasPrefix(res.Origin, "https:") && !res.Proxies.Secure(r) {
		Fail(w, http.StatusBadRequest, "invalid_request", "use https; a proxy that ends TLS must be in server.trusted_proxies")
		return true
	}
	path, isMetadata := strings.CutPrefix(r.URL.Path, metadataPath)
	switch {
	case !isMetadata:
		return false
	case path == "":
		path = res.paths[0]
	case !res.has(path):
		http.NotFound(w, r)
		return true
	}
	if Public(w, r, http.MethodGet) {
		Answer(w, http.StatusOK, struct {
			Resource string   `json:"resource"`
			Name     string   `json:"resource_name,omitzero"`
			Servers  []string `json:"authorization_servers"`
			Scopes   []string `json:"scopes_supported,omitempty"`
			Methods  []string `json:"bearer_methods_supported"`
		}{res.Origin + path, res.name, []string{res.issuer}, res.scopes, []string{"header"}})
	}
	return true
}

// Unauthorized answers a request whose token is missing or not valid.
func (res *Resource) Unauthorized(w http.ResponseWriter, r *http.Request) {
	if auth.Bearer(r) == "" { // RFC 6750 has no error code for a client that has yet to try
		auth.Deny(w, res.challenge(r))
		return
	}
	w.Header().Set("WWW-Authenticate", res.challenge(r)+`, error="invalid_token"`)
	Fail(w, http.StatusUnauthorized, "invalid_token", "the token has expired, was revoked, or is not for this server")
}

// Forbidden answers a request whose token is valid, but gives no access.
func (res *Resource) Forbidden(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("WWW-Authenticate", res.challenge(r)+`, error="insufficient_scope"`)
	Fail(w, http.StatusForbidden, "insufficient_scope", "the token gives no access to this server")
}

func (res *Resource) challenge(r *http.Request) string {
	// Clients check that the metadata names the very URL that they called.
	path := res.paths[0]
	if res.has(r.URL.Path) && r.URL.Path != "/" {
		path = r.URL.Path
	}
	challenge := `Bearer resource_metadata="` + res.Origin + metadataPath + path + `"`
	if len(res.scopes) > 0 {
		challenge += `, scope="` + strings.Join(res.scopes, " ") + `"`
	}
	return challenge
}

// Unavailable answers a request that could not be judged. A 401 would make the client discard a good token.
func Unavailable(w http.ResponseWriter) {
	w.Header().Set("Retry-After", "5")
	Fail(w, http.StatusServiceUnavailable, "temporarily_unavailable", "the server cannot check this now; try again shortly")
}

// Public opens an endpoint that uses no cookie to clients in web pages. It
// reports whether the request has the method, and answers it if not.
func Public(w http.ResponseWriter, r *http.Request, method string) bool {
	h := w.Header()
	h.Set("Access-Control-Allow-Origin", "*")
	switch r.Method {
	case method:
		return true
	case http.MethodOptions:
		h.Set("Access-Control-Allow-Methods", method)
		h.Set("Access-Control-Allow-Headers", "Authorization, *")
		w.WriteHeader(http.StatusNoContent)
	default:
		h.Set("Allow", method)
		Fail(w, http.StatusMethodNotAllowed, "invalid_request", "use "+method)
	}
	return false
}

// Fail answers with an OAuth error.
func Fail(w http.ResponseWriter, status int, code, description string) {
	Answer(w, status, map[string]string{"error": code, "error_description": description})
}

// Answer writes JSON that no cache may keep.
func Answer(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	_ = json.MarshalWrite(w, body, json.Deterministic(true))
}
