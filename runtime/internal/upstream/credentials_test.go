package upstream

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

var schemes = []catalog.Scheme{
	{Name: "basic", Auth: catalog.AuthBasic},
	{Name: "key", Auth: catalog.AuthKey, In: catalog.InHeader, Wire: "X-Key"},
	{Name: "app", Auth: catalog.AuthKey, In: catalog.InQuery, Wire: "app"},
	{Name: "oauth", Auth: catalog.AuthBearer, TokenURL: "https://api.example.com/token"},
}

// sendTwice returns what the API saw of the credentials, and how many tokens it issued.
func sendTwice(t *testing.T, security [][]string, credentials Credentials, callerToken, target string) (seen string, issued int32) {
	var tokens atomic.Int32
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if id, secret, _ := r.BasicAuth(); r.URL.Path == "/token" && id+secret == "idsecret" {
			tokens.Add(1)
			w.Header().Set("Content-Type", "application/json")
			_, _ = io.WriteString(w, `{"access_token":"issued","expires_in":3600}`)
			return
		}
		_, _ = fmt.Fprintf(w, "%s|%s|%s", r.Header.Get("Authorization"), r.Header.Get("X-Key"), r.URL.RawQuery)
	}))
	defer api.Close()
	tool := &catalog.Tool{Safety: catalog.Safety{Effect: catalog.EffectRead}, Request: &catalog.Request{Method: "GET", Security: security}}
	b := NewBackend(&catalog.Backend{URL: "https://api.example.com/v1", Schemes: schemes},
		Options{URL: api.URL + "/v1", Credentials: credentials, Tools: []*catalog.Tool{tool}, Timeout: time.Minute, MaxReplyBytes: 1000}, "test")
	for range 2 {
		reply := b.Send(t.Context(), &wire.Request{Tool: tool, Target: target}, callerToken)
		if seen = string(reply.Body); reply.Err != nil {
			t.Fatal(reply.Err)
		}
	}
	return seen, tokens.Load()
}

func TestTheCredentialFindsItsScheme(t *testing.T) {
	either := [][]string{{"basic"}, {"key"}, {"oauth"}}
	for _, c := range []struct {
		security    [][]string
		credentials Credentials
		token, want string
	}{
		{either, Credentials{APIKey: "k"}, "", "|k|"},
		{either, Credentials{APIKey: "u:p"}, "", "Basic dTpw||"},
		{either, Credentials{APIKey: "k"}, "mine", "Bearer mine||"},
		{either, Credentials{ByScheme: map[string]string{"oauth": "t"}}, "", "Bearer t||"},
		{either, Credentials{}, "", "||"},
		{[][]string{{"app"}, {"key"}}, Credentials{APIKey: "k"}, "", "|k|"},
		{[][]string{{"app"}, {"key"}}, Credentials{}, "mine", "|mine|"},
		{[][]string{{"key", "app"}}, Credentials{APIKey: "k"}, "", "|k|"},
		{[][]string{{"oauth"}}, Credentials{APIKey: "Bearer k"}, "", "Bearer k||"},
		{[][]string{{"key", "app"}}, Credentials{APIKey: "a b", ByScheme: map[string]string{"key": "k"}}, "", "|k|app=a%20b"},
		{nil, Credentials{APIKey: "k"}, "", "||"},
	} {
		if got, _ := sendTwice(t, c.security, c.credentials, c.token, "/things"); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestClientCredentialsFollowTheBackendAndAreReused(t *testing.T) {
	if got, issued := sendTwice(t, [][]string{{"key"}, {"oauth"}}, Credentials{ClientID: "id", ClientSecret: "secret"}, "", "/things"); got != "Bearer issued||" || issued != 1 {
		t.Errorf("got %s after %d tokens", got, issued)
	}
}

func TestAnArgumentCannotPoseAsTheKey(t *testing.T) {
	if got, _ := sendTwice(t, [][]string{{"app"}}, Credentials{APIKey: "k"}, "", "/things?app=theirs&apple=1"); got != "||apple=1&app=k" {
		t.Error(got)
	}
}
