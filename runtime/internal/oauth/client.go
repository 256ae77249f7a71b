package oauth

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/runtime/internal/resource"
)

const (
	// maxClientID keeps an authorization URL within what proxies accept.
	maxClientID = 3000
	publicAuth  = "none"
	// signedAuth is only for a client with a metadata document.
	signedAuth = "private_key_jwt"
)

var (
	grantTypes  = []string{"authorization_code", "refresh_token"}
	authMethods = []string{"client_secret_basic", "client_secret_post", publicAuth}
)

// client is what the server knows of an MCP client. Its keys are short because it is sealed into the id.
type client struct {
	Name         string   `json:"n,omitzero"`
	RedirectURIs []string `json:"r"`
	// Secret is a digest. A public client has none.
	Secret string `json:"s,omitzero"`

	// A client with a metadata document may have keys. If it lists no other method, it must sign with them.
	keys     *clientKeys
	mustSign bool
}

// clientMetadata is how a client describes itself (RFC 7591), to /register or in a document.
type clientMetadata struct {
	ID            string   `json:"client_id"`
	Secret        string   `json:"client_secret,omitzero"`
	SecretExpires *int     `json:"client_secret_expires_at,omitzero"`
	Name          string   `json:"client_name,omitzero"`
	RedirectURIs  []string `json:"redirect_uris"`
	AuthMethod    string   `json:"token_endpoint_auth_method"`
	GrantTypes    []string `json:"grant_types"`
	ResponseTypes []string `json:"response_types"`
}

func (m *clientMetadata) usesCodes() bool {
	return (len(m.GrantTypes) == 0 || slices.Contains(m.GrantTypes, "authorization_code")) &&
		(len(m.ResponseTypes) == 0 || slices.Contains(m.ResponseTypes, "code"))
}

func (m *clientMetadata) client() *client {
	return &client{Name: resource.Label(m.Name), RedirectURIs: m.RedirectURIs}
}

func (b *broker) register(w http.ResponseWriter, r *http.Request) error {
	if err := b.limitAddress(r); err != nil {
		return err
	}
	var m clientMetadata
	if json.UnmarshalRead(r.Body, &m) != nil {
		return refuse("invalid_client_metadata", "the body must be a JSON object of client metadata, of at most 32 KiB")
	}
	// Some clients register every URI that any of their versions uses. The reply tells which were taken.
	m.RedirectURIs = slices.DeleteFunc(m.RedirectURIs, func(uri string) bool { return !b.mayRedirect(uri) })
	method := cmp.Or(m.AuthMethod, "client_secret_basic")
	switch {
	case len(m.RedirectURIs) == 0:
		return refuse("invalid_redirect_uri", redirectRule)
	case !slices.Contains(authMethods, method):
		return refuse("invalid_client_metadata", "token_endpoint_auth_method must be one of "+strings.Join(authMethods, ", "))
	case !m.usesCodes():
		return refuse("invalid_client_metadata", "only the authorization code flow is offered")
	}
	s, err := b.sealer(r.Context())
	if err != nil {
		return err
	}
	c := m.client()
	m = clientMetadata{Name: c.Name, RedirectURIs: c.RedirectURIs, AuthMethod: method, GrantTypes: grantTypes, ResponseTypes: []string{"code"}}
	if method != publicAuth {
		m.Secret, m.SecretExpires = encode(random(keySize)), new(0)
		c.Secret = digest(m.Secret)
	}
	if m.ID = s.Seal("client", c); len(m.ID) > maxClientID {
		return refuse("invalid_client_metadata", "there are too many redirect_uris")
	}
	resource.Answer(w, http.StatusCreated, m)
	return nil
}

// registered returns the client that an id from /register stands for, or nil.
func (b *broker) registered(ctx context.Context, id string) (*client, error) {
	s, err := b.sealer(ctx)
	if c := new(client); err == nil && s.Open("client", id, c) {
		return c, nil
	}
	return nil, err
}

// identify returns the id of a form's client, having checked its secret. An assertion is left to checkAssertion.
func (b *broker) identify(r *http.Request) (string, error) {
	if r.ParseForm() != nil || repeats(r.PostForm) {
		return "", refuse("invalid_request", "the body must be a form that gives each parameter once")
	}
	id, secret := r.PostForm.Get("client_id"), r.PostForm.Get("client_secret")
	if name, password, isBasic := r.BasicAuth(); isBasic {
		name, _ = url.QueryUnescape(name)
		if secret != "" || id != "" && id != name {
			return "", refuse("invalid_request", "the client must authenticate in only one way")
		}
		id, secret = name, password
	}
	id = cmp.Or(id, assertedID(r.PostForm))
	if isDocument(id) { // such a client has no secret
		return id, nil
	}
	c, err := b.registered(r.Context(), id)
	if err == nil && (c == nil || c.Secret != "" && c.Secret != digest(secret)) {
		err = &problem{http.StatusUnauthorized, "invalid_client", "the client is unknown, or its secret is wrong"}
	}
	return id, err
}

// repeats reports whether a parameter is given twice, which only resource may be.
func repeats(parameters url.Values) bool {
	for name, values := range parameters {
		if len(values) > 1 && name != "resource" {
			return true
		}
	}
	return false
}
