package oauth

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"sync"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
	"github.com/go-json-experiment/json"
)

const assertionType = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"

var assertionAlgorithms = []jose.SignatureAlgorithm{jose.RS256, jose.RS384, jose.RS512, jose.PS256, jose.ES256, jose.ES384, jose.EdDSA}

// clientKeys are what a client signs its assertions with (RFC 7523). They are kept for as long as its document is.
type clientKeys struct {
	uri string

	mu  sync.Mutex
	set *jose.JSONWebKeySet
}

// assertedID is the client that a form's assertion claims to be from. Such a client may leave out client_id.
func assertedID(form url.Values) string {
	var claims jwt.Claims
	if assertion, err := jwt.ParseSigned(form.Get("client_assertion"), assertionAlgorithms); err == nil {
		_ = assertion.UnsafeClaimsWithoutVerification(&claims)
	}
	return claims.Subject
}

// checkAssertion holds a client to its signature, if it gave one or its grant needs one. It runs
// only once the grant is found, so that a stranger cannot have the server fetch anything.
// An assertion may be repeated, as it is worth nothing without a code or a refresh token.
func (b *broker) checkAssertion(ctx context.Context, id string, form url.Values, g *grant) error {
	if !isDocument(id) || !form.Has("client_assertion") && !g.MustSign {
		return nil
	}
	wrong := &problem{http.StatusUnauthorized, "invalid_client", "the client must send a client_assertion that is signed with one of its keys, is for this server, and has not expired"}
	assertion, err := jwt.ParseSigned(form.Get("client_assertion"), assertionAlgorithms)
	if err != nil || form.Get("client_assertion_type") != assertionType {
		return wrong
	}
	c, err := b.documents.client(ctx, id, b.now())
	if err != nil {
		// Told invalid_client, a client would discard its tokens over a moment's outage.
		return fmt.Errorf("the client's metadata document is unavailable: %s", err.Error())
	}
	if c.keys == nil {
		return wrong
	}
	claims, err := c.keys.verify(ctx, assertion, b.documents)
	if err != nil {
		return err
	}
	issuer := b.resource.Origin
	expected := jwt.Expected{Issuer: id, Subject: id, AnyAudience: jwt.Audience{issuer, issuer + "/", issuer + "/token", issuer + "/revoke"}, Time: b.now()}
	if claims == nil || claims.Expiry == nil || claims.Validate(expected) != nil {
		return wrong
	}
	return nil
}

// verify returns nil if none of the client's keys fits. It fetches them again first, since they may have been rotated.
func (k *clientKeys) verify(ctx context.Context, assertion *jwt.JSONWebToken, from *documents) (*jwt.Claims, error) {
	k.mu.Lock()
	set := k.set
	k.mu.Unlock()
	if claims := signedBy(set, assertion); claims != nil || k.uri == "" {
		return claims, nil
	}
	text, _, err := from.fetch(ctx, k.uri)
	if err == nil {
		set = new(jose.JSONWebKeySet)
		err = json.Unmarshal(text, set)
	}
	if err != nil {
		return nil, fmt.Errorf("the client's keys are unavailable: %w", err)
	}
	k.mu.Lock()
	k.set = set
	k.mu.Unlock()
	return signedBy(set, assertion), nil
}

func signedBy(set *jose.JSONWebKeySet, assertion *jwt.JSONWebToken) *jwt.Claims {
	claims := new(jwt.Claims)
	fits := func(key jose.JSONWebKey) bool { return key.IsPublic() && assertion.Claims(key, claims) == nil }
	if set == nil || !slices.ContainsFunc(set.Keys, fits) {
		return nil
	}
	return claims
}
