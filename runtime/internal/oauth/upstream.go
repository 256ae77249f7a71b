package oauth

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"github.com/mcpgen/mcpgen/runtime/internal/resource"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

const upstreamTimeout = 10 * time.Second

// errEnded means that the API will not honour a code or a token, now or later.
var errEnded = errors.New("the API refused the grant")

// upstream is the API's authorization server, of which this server is one client.
type upstream struct {
	config               oauth2.Config
	userinfo, revocation string
	client               *http.Client
}

// upstreamTokens are a user's tokens at the API.
type upstreamTokens struct {
	Access  string `json:"access"`
	Refresh string `json:"refresh,omitzero"`
	// Until is a little before Access expires, so that a call has time to arrive. It is zero for never.
	Until time.Time `json:"until,omitzero"`
	// Scopes are empty if the API did not say which it granted.
	Scopes []string `json:"scopes,omitempty"`
}

func newUpstream(o settings.OAuth, callback string) *upstream {
	// Left to guess the style, the library would send a refused request twice.
	style := oauth2.AuthStyleInParams
	if o.ClientAuth == "basic" {
		style = oauth2.AuthStyleInHeader
	}
	return &upstream{
		config: oauth2.Config{
			ClientID: o.ClientID, ClientSecret: o.ClientSecret, RedirectURL: callback,
			Endpoint: oauth2.Endpoint{AuthURL: o.AuthorizeURL, TokenURL: o.TokenURL, AuthStyle: style},
		},
		userinfo: o.UserinfoURL, revocation: o.RevocationURL,
		client: &http.Client{Timeout: upstreamTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }},
	}
}

func (u *upstream) host() string {
	address, err := url.Parse(u.config.Endpoint.AuthURL)
	if err != nil {
		return ""
	}
	return address.Host
}

func (u *upstream) signInURL(state, verifier string, scopes []string) string {
	config, options := u.config, []oauth2.AuthCodeOption{oauth2.S256ChallengeOption(verifier)}
	if config.Scopes = scopes; slices.Contains(scopes, "openid") {
		// Some providers insist on one. The ID token that repeats it is not used.
		options = append(options, oauth2.SetAuthURLParam("nonce", rand.Text()))
	}
	return config.AuthCodeURL(state, options...)
}

func (u *upstream) redeem(ctx context.Context, code, verifier string, now time.Time) (upstreamTokens, error) {
	t, err := u.config.Exchange(context.WithValue(ctx, oauth2.HTTPClient, u.client), code, oauth2.VerifierOption(verifier))
	return tokensOf(t, err, now)
}

func (u *upstream) refresh(ctx context.Context, old upstreamTokens, now time.Time) (upstreamTokens, error) {
	t, err := u.config.TokenSource(context.WithValue(ctx, oauth2.HTTPClient, u.client), &oauth2.Token{RefreshToken: old.Refresh}).Token()
	return tokensOf(t, err, now)
}

func tokensOf(t *oauth2.Token, err error, now time.Time) (upstreamTokens, error) {
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		// The library's message quotes the body, which may echo a secret.
		status, code := refusal.Response.StatusCode, refusal.ErrorCode
		err = fmt.Errorf("the API's token endpoint answered %d %s", status, resource.Label(code))
		if endsGrant(status, code) {
			err = fmt.Errorf("%w: %w", errEnded, err)
		}
	}
	if err != nil {
		return upstreamTokens{}, err
	}
	tokens := upstreamTokens{Access: t.AccessToken, Refresh: t.RefreshToken, Scopes: scopesIn(t.Extra("scope"))}
	if life := time.Until(t.Expiry); !t.Expiry.IsZero() {
		tokens.Until = now.Add(life - min(life/2, 30*time.Second))
	} else if t.RefreshToken != "" {
		tokens.Until = now.Add(time.Hour)
	}
	return tokens, nil
}

// scopesIn reads a token reply's scope. The standard separates scopes by spaces, but some APIs use commas or a list.
func scopesIn(scope any) (scopes []string) {
	switch scope := scope.(type) {
	case string:
		return strings.Fields(strings.ReplaceAll(scope, ",", " "))
	case []any:
		for _, item := range scope {
			scopes = append(scopes, scopesIn(item)...)
		}
	}
	return scopes
}

// notTheGrant are the words of error codes that blame something else: the API's
// state, or this server's own credentials. Such trouble must not sign every user out.
var notTheGrant = []string{"client", "server", "internal", "temporar", "unavailable", "timeout", "limit", "slow", "too_many"}

// endsGrant reports whether a token endpoint's refusal is final. APIs refuse with any status, even 200, and with
// codes of their own. An unknown code counts as final, since a new sign-in is a way out and an endless 503 is none.
func endsGrant(status int, code string) bool {
	mentioned := func(word string) bool { return strings.Contains(strings.ToLower(code), word) }
	switch {
	case code == "invalid_grant":
		return true
	case status >= http.StatusInternalServerError, status == http.StatusTooManyRequests, slices.ContainsFunc(notTheGrant, mentioned):
		return false
	}
	return code != "" || status == http.StatusBadRequest || status == http.StatusUnauthorized
}

// revoke asks the API to end a user's tokens (RFC 7009), if it has an endpoint for that.
func (u *upstream) revoke(ctx context.Context, tokens upstreamTokens) error {
	form := url.Values{"token": {cmp.Or(tokens.Refresh, tokens.Access)}}
	if u.revocation == "" || form.Get("token") == "" {
		return nil
	}
	inHeader := u.config.Endpoint.AuthStyle == oauth2.AuthStyleInHeader
	if !inHeader {
		form.Set("client_id", u.config.ClientID)
		form.Set("client_secret", u.config.ClientSecret)
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, u.revocation, strings.NewReader(form.Encode()))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if inHeader {
		req.SetBasicAuth(url.QueryEscape(u.config.ClientID), url.QueryEscape(u.config.ClientSecret))
	}
	reply, err := u.client.Do(req)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if reply.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("the API's revocation endpoint answered %d", reply.StatusCode)
	}
	return nil
}
