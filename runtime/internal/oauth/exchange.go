package oauth

import (
	"cmp"
	"context"
	"net/http"
	"net/url"

	"github.com/mcpgen/mcpgen/runtime/internal/resource"
)

func invalidGrant() error {
	return refuse("invalid_grant", "the code or token is not valid for this client; sign in again")
}

// exchange is the token endpoint.
func (b *broker) exchange(w http.ResponseWriter, r *http.Request) error {
	client, err := b.identify(r)
	if err != nil {
		return err
	}
	ctx, form := r.Context(), r.PostForm
	if err := b.checkResources(form["resource"]); err != nil {
		return err
	}
	presented, err := b.presented(ctx, form)
	if err != nil {
		return err
	}
	// Reading first means that a stranger's guess never costs a write.
	g, err := b.findGrant(ctx, presented)
	if err != nil {
		return err
	}
	if g == nil || g.Client != digest(client) || presented.isCode() && !g.answers(form) {
		return invalidGrant()
	}
	if err := b.limit(&b.renewals, presented.grantID()); err != nil {
		return err
	}
	if err := b.checkAssertion(ctx, client, form, g); err != nil {
		return err
	}
	if g.Ended {
		return cmp.Or(b.withdraw(ctx, presented, g), invalidGrant())
	}
	reply, err := b.renew(ctx, presented, digest(b.resource.Proxies.Subscriber(r)))
	if err == nil {
		resource.Answer(w, http.StatusOK, reply)
	}
	return err
}

func (b *broker) presented(ctx context.Context, form url.Values) (*token, error) {
	switch kind := form.Get("grant_type"); {
	case kind == "authorization_code" && form.Get("code") != "" && form.Get("code_verifier") != "":
		return b.parseCode(ctx, form.Get("code"))
	case kind == "refresh_token" && form.Get("refresh_token") != "":
		return parseToken(refreshPrefix, form.Get("refresh_token")), nil
	case kind == "authorization_code" || kind == "refresh_token" || kind == "":
		return nil, refuse("invalid_request", "give grant_type, with code and code_verifier or with refresh_token")
	}
	return nil, refuse("unsupported_grant_type", "grant_type must be authorization_code or refresh_token")
}

// answers reports whether a code's exchange comes from whoever asked for the code. OAuth 2.1 lets it leave out redirect_uri.
func (g *grant) answers(form url.Values) bool {
	verifier, uri := form.Get("code_verifier"), form.Get("redirect_uri")
	return 43 <= len(verifier) && len(verifier) <= 128 && digest(verifier) == g.Challenge && (uri == "" || uri == g.RedirectURI)
}

// revoke ends the whole grant of an access or refresh token (RFC 7009). An unknown token is no error.
func (b *broker) revoke(w http.ResponseWriter, r *http.Request) error {
	client, err := b.identify(r)
	if err != nil {
		return err
	}
	text := r.PostForm.Get("token")
	if text == "" {
		return refuse("invalid_request", "token is required")
	}
	presented := cmp.Or(parseToken(accessPrefix, text), parseToken(refreshPrefix, text))
	g, err := b.findGrant(r.Context(), presented)
	switch {
	case g == nil:
	case g.Client != digest(client):
		err = invalidGrant()
	default:
		err = b.checkAssertion(r.Context(), client, r.PostForm, g)
		if err == nil {
			err = b.withdraw(r.Context(), presented, g)
		}
	}
	if err == nil {
		resource.Answer(w, http.StatusOK, struct{}{})
	}
	return err
}
