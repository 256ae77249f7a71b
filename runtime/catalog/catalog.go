// Package catalog describes a server's tools as plain data. The generator ends
// in a Catalog and the runtime starts from one.
//
// To add a hand-written tool, fill in the Name, Description and Safety of a
// [Tool], and pass it to call.AddTool. [Safety] is the same policy that a rule in
// mcpgen.yaml gives a generated tool. The other types are filled in by generated code.
package catalog

import (
	"slices"
	"strings"
)

// JSON is compact JSON text. It is a string so that a catalog costs nothing at start-up.
type JSON string

// MarshalJSON returns the text itself.
func (j JSON) MarshalJSON() ([]byte, error) { return []byte(j), nil }

// UnmarshalJSON keeps the text as it is.
func (j *JSON) UnmarshalJSON(text []byte) error {
	*j = JSON(text)
	return nil
}

// Catalog is everything that a server knows before it starts.
type Catalog struct {
	Name         string   `json:"name"`
	Title        string   `json:"title,omitzero"`
	Version      string   `json:"version"`
	Instructions string   `json:"instructions,omitzero"`
	Defaults     Defaults `json:"defaults,omitzero"`
	// Backends are the APIs behind the tools. The first is the default.
	Backends  []Backend `json:"backends"`
	Redaction Redaction `json:"redaction,omitzero"`
	// OtherRoutes are operations that are not tools, such as "GET /files/*/raw", which no path value may lead to.
	OtherRoutes []string `json:"other_routes,omitempty"`
	// CheckTool is the read that "backend check" calls.
	CheckTool string `json:"check_tool,omitzero"`
	// CallHeaders go with every request. Their values may name facts of the call, such as {tool}.
	CallHeaders []Header `json:"call_headers,omitempty"`
	// IntentHeader carries the intent arguments to the API.
	IntentHeader string `json:"intent_header,omitzero"`
	// IntentPayload is the JSON in that header, in which a string such as "{tool}" stands for a fact of the call.
	IntentPayload JSON         `json:"intent_payload,omitzero"`
	Account       *AccountRule `json:"account,omitzero"`
	// Principals are the kinds of caller that the API tells apart. The first is the default.
	Principals []string  `json:"principals,omitempty"`
	Toolsets   []Toolset `json:"toolsets,omitempty"`
	// Synonyms are groups of words that mean the same in this API.
	Synonyms [][]string `json:"synonyms,omitempty"`
	// Guides are the project's own. The runtime adds the safety protocol.
	Guides   []Guide  `json:"guides,omitempty"`
	Builtins Builtins `json:"builtins,omitzero"`
	OAuth    *OAuth   `json:"oauth,omitzero"`
	// PublicList lets shared caches keep tools/list, and ListMeta is the list's _meta.
	PublicList bool `json:"public_list,omitzero"`
	ListMeta   JSON `json:"list_meta,omitzero"`

	Tools []*Tool `json:"-"`
	// Definitions are the schemas that others refer to as {"$ref": name}.
	Definitions []Definition `json:"-"`
}

// Defaults are the project's choices for settings that an operator may change.
type Defaults struct {
	Transport      string  `json:"transport,omitzero"`
	Port           int     `json:"port,omitzero"`
	Profile        Profile `json:"profile,omitzero"`
	TimeoutSeconds int     `json:"timeout_seconds,omitzero"`
	Toolset        string  `json:"toolset,omitzero"`
	NoRetries      bool    `json:"no_retries,omitzero"`
	APIKeyEnv      string  `json:"api_key_env,omitzero"`
	// WholeResults turns off the budget for results.
	WholeResults bool `json:"whole_results,omitzero"`
	// PassthroughPattern is the shape of the keys that bearer_passthrough forwards.
	PassthroughPattern string `json:"passthrough_pattern,omitzero"`
}

// Definition is a named schema.
type Definition struct {
	Name   string
	Schema JSON
}

// Redaction adjusts the built-in list of secret field names.
type Redaction struct {
	Fields []string `json:"fields,omitempty"`
	Keep   []string `json:"keep,omitempty"`
	// Prefixes start the API's own keys, which are hidden wherever they occur.
	Prefixes []string `json:"prefixes,omitempty"`
}

// Backend is one API, with its own address and credentials.
type Backend struct {
	// Name is empty for the default backend.
	Name    string   `json:"name,omitzero"`
	URL     string   `json:"url,omitzero"`
	Schemes []Scheme `json:"schemes,omitempty"`
	// Headers go with every request.
	Headers []Header `json:"headers,omitempty"`
}

// Header is an HTTP header with a constant value.
type Header struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Auth is a way to present a credential.
type Auth string

// The ways to present a credential.
const (
	AuthBearer Auth = "bearer"
	AuthBasic  Auth = "basic"
	AuthKey    Auth = "key"
)

// Scheme says where a credential goes in a request.
type Scheme struct {
	Name string `json:"name"`
	Auth Auth   `json:"auth"`
	// In and Wire place an AuthKey credential.
	In   In     `json:"in,omitzero"`
	Wire string `json:"wire,omitzero"`
	// Prefix is the word before an AuthKey credential in its header, such as Token.
	Prefix string `json:"prefix,omitzero"`
	// These issue bearer tokens: for OAuth client credentials, for a password, and for a refresh token.
	TokenURL    string `json:"token_url,omitzero"`
	PasswordURL string `json:"password_url,omitzero"`
	RefreshURL  string `json:"refresh_url,omitzero"`
}

// Command is the name of the server's executable.
func (c *Catalog) Command() string { return c.Name + "-mcp" }

// Calls reports whether any tool sends requests to the backend of that name.
func (c *Catalog) Calls(backend string) bool {
	return slices.ContainsFunc(c.Tools, func(t *Tool) bool { return t.Request != nil && t.Request.Backend == backend })
}

// Variable names one of the server's environment variables, such as
// SHOP_MCP_BACKEND_URL for the parts "backend" and "url".
func (c *Catalog) Variable(parts ...string) string {
	name := c.Name + "_MCP"
	for _, part := range parts {
		if part != "" {
			name += "_" + part
		}
	}
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, strings.ToUpper(name))
}
