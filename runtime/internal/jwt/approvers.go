package jwt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/mcpgen/mcpgen/runtime/internal/auth"
	"github.com/mcpgen/mcpgen/runtime/internal/resource"
)

// approvers signs approvers in at the identity provider.
//
// Who they are is read from an access token for this server, as it is for a call. Several providers
// put another sub in ID tokens, with which a requester would pass for a second person.
type approvers struct{ *validator }

func (a approvers) Host() string {
	issuer, _ := url.Parse(a.options.Issuer) // the settings have checked it
	return issuer.Host
}

func (a approvers) SignInURL(ctx context.Context, flow auth.Flow) (string, error) {
	client, err := a.client(ctx)
	if err != nil {
		return "", err
	}
	return client.AuthCodeURL(flow.State, oauth2.S256ChallengeOption(flow.Verifier), oidc.Nonce(flow.Nonce), a.target()), nil
}

func (a approvers) Identify(ctx context.Context, flow auth.Flow, code string) (auth.Identity, error) {
	client, err := a.client(ctx)
	if err != nil {
		return auth.Identity{}, err
	}
	tokens, err := client.Exchange(oidc.ClientContext(ctx, a.keys.client), code, oauth2.VerifierOption(flow.Verifier), a.target())
	if refusal, refused := errors.AsType[*oauth2.RetrieveError](err); refused {
		// The library's message quotes the body, which may echo a secret.
		err = fmt.Errorf("the provider's token endpoint answered %d %s", refusal.Response.StatusCode, resource.Label(refusal.ErrorCode))
	}
	if err != nil {
		return auth.Identity{}, err
	}
	profile, err := a.checkIDToken(ctx, tokens, flow.Nonce)
	if err != nil {
		return auth.Identity{}, fmt.Errorf("the ID token: %w", err)
	}
	c, err := a.verify(ctx, tokens.AccessToken)
	if err != nil {
		return auth.Identity{}, fmt.Errorf("the provider must give the client %s access tokens that this server accepts: %w", a.options.ClientID, err)
	}
	return auth.Identity{ID: c.text("sub"), Name: cmp.Or(c.name(), profile.name()), Groups: a.groupsIn(c)}, nil
}

func (a approvers) checkIDToken(ctx context.Context, tokens *oauth2.Token, nonce string) (c claims, err error) {
	text, _ := tokens.Extra("id_token").(string)
	verifier := oidc.NewVerifier(a.options.Issuer, &signatureCheck{keys: a.keys}, &oidc.Config{ClientID: a.options.ClientID, SupportedSigningAlgs: algorithms})
	token, err := verifier.Verify(ctx, text)
	if err != nil {
		return nil, err
	}
	if token.Nonce != nonce {
		return nil, errors.New("it is from another sign-in")
	}
	err = token.Claims(&c)
	return c, err
}

// target names the server, as MCP clients do (RFC 8707).
func (a approvers) target() oauth2.AuthCodeOption {
	return oauth2.SetAuthURLParam("resource", a.resource.URI)
}

// client discovers the provider's endpoints each time, since sign-ins are few.
func (a approvers) client(ctx context.Context) (*oauth2.Config, error) {
	provider, err := oidc.NewProvider(oidc.ClientContext(ctx, a.keys.client), a.options.Issuer)
	if err != nil {
		return nil, err
	}
	endpoint := provider.Endpoint()
	if a.options.ClientSecret == "" {
		endpoint.AuthStyle = oauth2.AuthStyleInParams
	}
	scopes := slices.Concat([]string{oidc.ScopeOpenID, oidc.ScopeProfile}, a.options.Scopes)
	return &oauth2.Config{
		ClientID: a.options.ClientID, ClientSecret: a.options.ClientSecret, Endpoint: endpoint,
		RedirectURL: a.resource.Origin + auth.CallbackPath, Scopes: slices.Compact(slices.Sorted(slices.Values(scopes))),
	}, nil
}
