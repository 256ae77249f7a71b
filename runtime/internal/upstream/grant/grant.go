// Package grant gets access tokens from an API's token endpoint, for the server's own use.
package grant

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream/secret"
)

const (
	// margin is how long before its end a token is replaced.
	margin = 30 * time.Second
	// rejectEvery keeps an API that answers 401 for other reasons from costing a token each time.
	rejectEvery = 30 * time.Second
)

// Request is what a token is asked for with. The grant is that of the refresh token if
// there is one, else the password grant if there is a user, else client credentials.
type Request struct {
	URL, ClientID, ClientSecret string
	User, Password              string
	RefreshToken                string
	// Parameters is a form with the scope, the audience and the like.
	Parameters string
}

// purpose differs for requests whose access tokens cannot stand in for each other.
func (r Request) purpose() string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q", r.URL, r.ClientID, r.Parameters)))
}

type access struct {
	Token string `json:"token"`
	// Until is zero if the endpoint gave no lifetime.
	Until time.Time `json:"until"`
}

func (a access) usable() bool {
	return a.Token != "" && (a.Until.IsZero() || time.Now().Before(a.Until))
}

// Source keeps an access token, and gets the next when that one ends. It is safe for concurrent use.
type Source struct {
	// Transport must never send a request twice.
	Transport http.RoundTripper
	Timeout   time.Duration
	// Ledger keeps the refresh tokens.
	Ledger *ledger.Ledger
	// Issued has the latest tokens, for redaction.
	Issued secret.History

	mu         sync.Mutex
	request    Request
	access     access
	rejected   string
	rejectedAt time.Time
	running    *renewal
	closed     bool
	background sync.WaitGroup

	// secretInForm belongs to the renewal that is running.
	secretInForm bool
}

// renewal is one attempt to get a token, which all who need one wait for.
type renewal struct {
	request Request
	done    chan struct{}
	token   string
	err     error
}

// Token returns an access token for r.
func (s *Source) Token(ctx context.Context, r Request) (string, error) {
	for {
		token, running := s.tokenOrRenewal(ctx, r)
		if running == nil {
			return token, nil
		}
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case <-running.done:
			if running.request == r {
				return running.token, running.err
			}
		}
	}
}

func (s *Source) tokenOrRenewal(ctx context.Context, r Request) (string, *renewal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.request == r && s.access.usable() {
		return s.access.Token, nil
	}
	if s.running == nil {
		running, rejected := &renewal{request: r, done: make(chan struct{})}, s.rejected
		s.running = running
		// A refresh token that was spent must be replaced, even if the caller has left.
		s.background.Go(func() { s.renew(context.WithoutCancel(ctx), running, rejected) })
	}
	return "", s.running
}

func (s *Source) renew(ctx context.Context, running *renewal, rejected string) {
	var got access
	if running.request.RefreshToken != "" {
		got, running.err = s.refresh(ctx, running.request, rejected)
	} else {
		got, _, running.err = s.ask(ctx, running.request)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.request, s.access, s.running, running.token = running.request, got, nil, got.Token
	close(running.done)
}

// Reject drops a token that the API has refused. It reports whether the next call will have another.
func (s *Source) Reject(token string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if token != s.access.Token {
		return true
	}
	if time.Since(s.rejectedAt) < rejectEvery {
		return false
	}
	s.access, s.rejected, s.rejectedAt = access{}, token, time.Now()
	return true
}

// Close waits for a renewal that is under way.
func (s *Source) Close() {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.background.Wait()
}

func (s *Source) isClosed() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.closed
}

// ask makes the request. It returns the refresh token to use next time.
func (s *Source) ask(ctx context.Context, r Request) (_ access, refreshToken string, err error) {
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	token, err := s.post(ctx, r, s.secretInForm || r.ClientSecret == "")
	// Endpoints differ in where they want the client's secret. The library's own
	// probe tries again after any failure, and so could spend a refresh token twice.
	if r.ClientSecret != "" && clientRefused(err) {
		token, err = s.post(ctx, r, !s.secretInForm)
		s.secretInForm = s.secretInForm != (err == nil)
	}
	if err != nil {
		return access{}, "", err
	}
	s.Issued.Add(token.AccessToken, token.RefreshToken)
	got := access{Token: token.AccessToken}
	if !token.Expiry.IsZero() {
		got.Until = token.Expiry.Add(-min(margin, time.Until(token.Expiry)/4))
	}
	return got, token.RefreshToken, nil
}

func (s *Source) post(ctx context.Context, r Request, clientInForm bool) (*oauth2.Token, error) {
	form, err := url.ParseQuery(r.Parameters)
	if err != nil {
		return nil, err
	}
	switch {
	case r.RefreshToken != "":
		form["grant_type"], form["refresh_token"] = []string{"refresh_token"}, []string{r.RefreshToken}
	case r.User != "":
		form["grant_type"], form["username"], form["password"] = []string{"password"}, []string{r.User}, []string{r.Password}
	}
	config := clientcredentials.Config{
		ClientID: r.ClientID, ClientSecret: r.ClientSecret, TokenURL: r.URL, EndpointParams: form, AuthStyle: oauth2.AuthStyleInHeader,
	}
	if clientInForm {
		config.AuthStyle = oauth2.AuthStyleInParams
	}
	client := &http.Client{Transport: s.Transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	return config.Token(context.WithValue(ctx, oauth2.HTTPClient, client))
}

// Refusal returns the endpoint's answer if that was a no, which asking again will not change.
func Refusal(err error) *oauth2.RetrieveError {
	answer, answered := errors.AsType[*oauth2.RetrieveError](err)
	if !answered {
		return nil
	}
	if status := answer.Response.StatusCode; status >= 500 || status == http.StatusTooManyRequests || status == http.StatusRequestTimeout {
		return nil
	}
	return answer
}

func clientRefused(err error) bool {
	refusal := Refusal(err)
	return refusal != nil && refusal.ErrorCode != "invalid_grant"
}
