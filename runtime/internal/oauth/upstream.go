package oauth

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"golang.org/x/oauth2"

	"github.com/mcpgen/mcpgen/runtime/internal/resource"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

const upstreamTimeout = 10 * time.Second

// errEnded means that the API will not honour a code or a refresh token, now or later.
var errEnded = errors.New("the API refused the grant")

// upstream is the API's authorization server, of which this server is one client.
type upstream struct {
	config   oauth2.Config
	userinfo string
	client   *http.Client
}

// upstreamTokens are a user's tokens at the API.
type upstreamTokens struct {
	Access  string `json:"access"`
	Refresh string `json:"refresh,omitzero"`
	// Until is a little before Access expires, so that a call has time to arrive. It is zero for never.
	Until time.Time `json:"until,omitzero"`
}

type user struct {
	ID   string `json:"id"`
	Name string `json:"name,omitzero"`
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
		userinfo: o.UserinfoURL,
		client:   &http.Client{Timeout: upstreamTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }},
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
		// A mistake in the server's own credentials must not sign every user out.
		ours := code == "invalid_client" || code == "unauthorized_client"
		if code == "invalid_grant" || !ours && (status == http.StatusBadRequest || status == http.StatusUnauthorized) {
			err = fmt.Errorf("%w: %w", errEnded, err)
		}
	}
	if err != nil {
		return upstreamTokens{}, err
	}
	tokens := upstreamTokens{Access: t.AccessToken, Refresh: t.RefreshToken}
	if life := time.Until(t.Expiry); !t.Expiry.IsZero() {
		tokens.Until = now.Add(life - min(life/2, 30*time.Second))
	} else if t.RefreshToken != "" {
		tokens.Until = now.Add(time.Hour)
	}
	return tokens, nil
}

func (u *upstream) user(ctx context.Context, access string) (user, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, u.userinfo, nil)
	if err != nil {
		return user{}, err
	}
	req.Header.Set("Authorization", "Bearer "+access)
	req.Header.Set("Accept", "application/json")
	reply, err := u.client.Do(req)
	if err != nil {
		return user{}, err
	}
	defer reply.Body.Close()
	var claims struct {
		Subject  string `json:"sub"`
		Name     string `json:"name"`
		Username string `json:"preferred_username"`
	}
	if reply.StatusCode != http.StatusOK || json.UnmarshalRead(io.LimitReader(reply.Body, 1<<20), &claims) != nil || claims.Subject == "" || len(claims.Subject) > 255 {
		return user{}, fmt.Errorf("the API's userinfo endpoint answered %d without a usable sub", reply.StatusCode)
	}
	return user{ID: claims.Subject, Name: resource.Label(cmp.Or(claims.Name, claims.Username))}, nil
}
