package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"

	"github.com/go-json-experiment/json"
	"golang.org/x/oauth2"
)

// oauthSettings make the mock the API's authorization server too.
func (l *lab) oauthSettings() []string {
	const prefix = "WHOP_MCP_SERVER_AUTH_"
	return []string{
		prefix + "MODE=oauth", prefix + "OAUTH_CLIENT_ID=bench", prefix + "OAUTH_AUTHORIZE_URL=" + l.mock.URL + "/oauth/authorize",
		prefix + "OAUTH_TOKEN_URL=" + l.mock.URL + "/oauth/token", prefix + "OAUTH_USERINFO_URL=" + l.mock.URL + "/oauth/userinfo",
	}
}

// signIn registers a client with a server, consents as a browser would, and returns the access token.
func (l *lab) signIn(server string) (string, error) {
	const redirect = "http://127.0.0.1/done"
	browser := *client
	browser.Jar, _ = cookiejar.New(nil) // fails only with options
	var failures error
	// visit posts the content, if there is any.
	visit := func(address, mediaType, content string) (body string, next url.Values) {
		var reply *http.Response
		var err error
		if content == "" {
			reply, err = browser.Get(address)
		} else {
			reply, err = browser.Post(address, mediaType, strings.NewReader(content))
		}
		if failures = errors.Join(failures, err); err != nil {
			return "", nil
		}
		defer reply.Body.Close()
		text, _ := io.ReadAll(reply.Body)
		if reply.StatusCode >= http.StatusBadRequest {
			failures = errors.Join(failures, fmt.Errorf("%s: %s", reply.Request.URL.Path, reply.Status))
		}
		location, _ := url.Parse(reply.Header.Get("Location"))
		return string(text), location.Query()
	}

	var registered struct {
		ID string `json:"client_id"`
	}
	body, _ := visit(server+"/register", "application/json", `{"redirect_uris":["`+redirect+`"],"token_endpoint_auth_method":"none"}`)
	failures = errors.Join(failures, json.Unmarshal([]byte(body), &registered))
	app := oauth2.Config{ClientID: registered.ID, RedirectURL: redirect, Endpoint: oauth2.Endpoint{
		AuthURL: server + "/authorize", TokenURL: server + "/token", AuthStyle: oauth2.AuthStyleInParams,
	}}
	verifier := oauth2.GenerateVerifier()
	page, _ := visit(app.AuthCodeURL("bench", oauth2.S256ChallengeOption(verifier)), "", "")
	_, request, _ := strings.Cut(page, `name="request" value="`)
	request, _, _ = strings.Cut(request, `"`)
	_, toAPI := visit(server+"/consent", "application/x-www-form-urlencoded", url.Values{"request": {request}, "decision": {"allow"}, "profile": {"read_only"}}.Encode())
	_, toApp := visit(server+"/callback?"+url.Values{"code": {"any"}, "state": toAPI["state"]}.Encode(), "", "")
	token, err := app.Exchange(l.ctx, toApp.Get("code"), oauth2.VerifierOption(verifier))
	if err := errors.Join(failures, err); err != nil {
		return "", fmt.Errorf("signing in: %w", err)
	}
	return token.AccessToken, nil
}
