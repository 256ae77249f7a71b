package upstream

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/origin"
	"github.com/mcpgen/mcpgen/internal/scheme"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream/grant"
)

// signsIn reports whether a secret is a user and a password, to be traded for this scheme's token.
func (c *Credentials) signsIn(s *catalog.Scheme, secret string) bool {
	return s.Auth == catalog.AuthBearer && s.PasswordURL+c.TokenURL != "" && scheme.ShapeOf(secret) == scheme.Login
}

// token gets an access token: for login if that is given, or else for the refresh token or the client.
func (b *Backend) token(ctx context.Context, c *Credentials, login string) (string, error) {
	r := grant.Request{URL: c.TokenURL, ClientID: c.ClientID, ClientSecret: c.ClientSecret}
	for _, s := range b.spec.Schemes {
		switch {
		case login != "":
			r.URL = cmp.Or(r.URL, b.endpoint(s.PasswordURL))
		case c.RefreshToken != "":
			r.URL = cmp.Or(r.URL, b.endpoint(s.RefreshURL))
		default:
			r.URL = cmp.Or(r.URL, b.endpoint(s.TokenURL))
		}
	}
	if login != "" {
		r.User, r.Password, _ = strings.Cut(login, ":")
	} else {
		r.RefreshToken = c.RefreshToken
	}
	form := url.Values{}
	if len(c.Scopes) > 0 {
		form.Set("scope", strings.Join(c.Scopes, " "))
	}
	maps.Copy(form, c.TokenParameters)
	r.Parameters = form.Encode()
	token, err := b.tokens.Token(ctx, r)
	if err != nil {
		return "", tokenError{err}
	}
	return token, nil
}

// tokenError is why there is no access token. The API has been sent nothing.
type tokenError struct{ error }

func (e tokenError) Unwrap() error { return e.error }

// endpoint moves a token endpoint on the API's own host along with it, to a sandbox for instance.
func (b *Backend) endpoint(address string) string {
	site, path := origin.Cut(address)
	if address == "" || strings.Contains(address, "://") && (site == "" || site != origin.Of(b.spec.URL)) {
		return address
	}
	return origin.Of(b.BaseURL()) + "/" + strings.TrimPrefix(path, "/")
}

// rejectToken drops an issued token that the API has refused, and reports whether the next request will have another.
func (b *Backend) rejectToken(reply *Reply, proofs []proof) bool {
	return reply.Status == http.StatusUnauthorized && slices.ContainsFunc(proofs, func(p proof) bool { return p.issued && b.tokens.Reject(p.secret) })
}

// once is a transport that gives each request a connection of its own, and so never resends.
type once struct{ pooled *pool }

func (o once) RoundTrip(req *http.Request) (*http.Response, error) {
	conn, err := o.pooled.dial(req)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(req.Context(), func() { _ = conn.Close() }) // a token request always has a deadline
	return conn.RoundTrip(req)
}
