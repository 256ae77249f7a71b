package oauth

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
)

const (
	appURI   = "https://app.example/done"
	verifier = "a-verifier-that-has-at-least-forty-three-characters"
	formType = "application/x-www-form-urlencoded"
)

// answer is an HTTP response, read whole.
type answer struct {
	t      *testing.T
	status int
	header http.Header
	body   string
}

// send makes a request. The headers are pairs of name and value.
func send(t *testing.T, client *http.Client, method, address, body string, headers ...string) answer {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(body))
	must(t, err)
	for ; len(headers) > 0; headers = headers[2:] {
		req.Header.Set(headers[0], headers[1])
	}
	reply, err := client.Do(req)
	must(t, err)
	defer reply.Body.Close()
	text, err := io.ReadAll(reply.Body)
	must(t, err)
	return answer{t, reply.StatusCode, reply.Header, string(text)}
}

func (a answer) expect(status int, parts ...string) answer {
	a.t.Helper()
	if a.status != status {
		a.t.Fatalf("got %d, want %d: %s", a.status, status, a.body)
	}
	contains(a.t, a.body, parts...)
	return a
}

func (a answer) field(name string) string {
	a.t.Helper()
	var object map[string]any
	must(a.t, json.Unmarshal([]byte(a.body), &object))
	if object[name] == nil {
		return ""
	}
	return fmt.Sprint(object[name])
}

func (a answer) location() *url.URL {
	a.t.Helper()
	u, err := url.Parse(a.header.Get("Location"))
	if err != nil || u.Scheme == "" {
		a.t.Fatalf("got %d, want a redirect: %s", a.status, a.body)
	}
	return u
}

// visitor is an MCP client with its user's browser.
type visitor struct {
	*replica
	browser  *http.Client
	name, id string
	// The tokens of the latest successful exchange.
	access, refresh string
}

func (s *replica) get(path string, headers ...string) answer {
	s.t.Helper()
	return send(s.t, plain, "GET", s.url+path, "", headers...)
}

func (s *replica) post(path string, form url.Values, headers ...string) answer {
	s.t.Helper()
	return send(s.t, plain, "POST", s.url+path, form.Encode(), append(headers, "Content-Type", formType)...)
}

func (s *replica) enrol(metadata string, headers ...string) answer {
	s.t.Helper()
	return send(s.t, plain, "POST", s.url+"/register", metadata, append(headers, "Content-Type", "application/json")...)
}

func publicClient(name string, uris ...string) string {
	return string(marshal(map[string]any{"client_name": name, "redirect_uris": uris, "token_endpoint_auth_method": "none"}))
}

// visit registers a public client for a user who has yet to sign in.
func (s *replica) visit(name string) *visitor {
	s.t.Helper()
	return s.visitAs(name, s.enrol(publicClient("Notes", appURI)).expect(201).field("client_id"))
}

func (s *replica) visitAs(name, clientID string) *visitor {
	browser := *plain
	browser.Jar, _ = cookiejar.New(nil)
	return &visitor{replica: s, browser: &browser, name: name, id: clientID}
}

// inNewBrowser is the same visitor with no cookies, since all of its requests have one state and challenge.
func (v *visitor) inNewBrowser() *visitor {
	v.browser.Jar, _ = cookiejar.New(nil)
	return v
}

// at is the same visitor, sent to another replica.
func (v *visitor) at(s *replica) *visitor {
	moved := *v
	moved.replica = s
	return &moved
}

// changed applies changes, where nil removes a parameter.
func changed(base url.Values, changes []url.Values) url.Values {
	for _, change := range changes {
		maps.Copy(base, change)
	}
	return base
}

func (v *visitor) open(address string) answer {
	v.t.Helper()
	return send(v.t, v.browser, "GET", address, "")
}

func (v *visitor) ask(changes ...url.Values) answer {
	v.t.Helper()
	return v.open(v.url + "/authorize?" + changed(url.Values{
		"response_type": {"code"}, "client_id": {v.id}, "redirect_uri": {appURI}, "state": {"a&b c"},
		"code_challenge": {digest(verifier)}, "code_challenge_method": {"S256"}, "resource": {v.resource.URI},
	}, changes).Encode())
}

func (v *visitor) decide(page answer, decision, profile string, headers ...string) answer {
	v.t.Helper()
	_, rest, _ := strings.Cut(page.expect(200).body, `name="request" value="`)
	sealed, _, _ := strings.Cut(rest, `"`)
	form := url.Values{"request": {sealed}, "decision": {decision}, "profile": {profile}}
	return send(v.t, v.browser, "POST", v.url+"/consent", form.Encode(), append(headers, "Content-Type", formType)...)
}

// logIn signs in at the API, and returns the callback that it leads to.
func (v *visitor) logIn(consented answer) string {
	v.t.Helper()
	return v.open(consented.location().String() + "&login_hint=" + v.name).location().String()
}

// approve goes from the consent page to what the client is told.
func (v *visitor) approve(page answer, profile string) url.Values {
	v.t.Helper()
	return v.open(v.logIn(v.decide(page, "allow", profile))).location().Query()
}

func (v *visitor) code() string {
	v.t.Helper()
	return v.approve(v.inNewBrowser().ask(), "admin").Get("code")
}

func (v *visitor) trade(form url.Values, changes []url.Values) answer {
	v.t.Helper()
	form["client_id"], form["resource"] = []string{v.id}, []string{v.resource.URI}
	a := v.post("/token", changed(form, changes))
	if a.status == 200 {
		v.access, v.refresh = a.field("access_token"), a.field("refresh_token")
	}
	return a
}

func (v *visitor) redeem(code string, changes ...url.Values) answer {
	v.t.Helper()
	return v.trade(url.Values{"grant_type": {"authorization_code"}, "code": {code}, "code_verifier": {verifier}, "redirect_uri": {appURI}}, changes)
}

func (v *visitor) rotate(refresh string, changes ...url.Values) answer {
	v.t.Helper()
	return v.trade(url.Values{"grant_type": {"refresh_token"}, "refresh_token": {refresh}}, changes)
}

func (s *replica) signedIn(name string) *visitor {
	s.t.Helper()
	v := s.visit(name)
	v.redeem(v.code()).expect(200)
	return v
}

func (s *replica) rpc(path, bearer, method, params string) answer {
	s.t.Helper()
	return send(s.t, plain, "POST", s.url+path, fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`, method, params),
		"Authorization", "Bearer "+bearer, "Content-Type", "application/json", "Accept", "application/json, text/event-stream")
}

func (s *replica) list(bearer string) answer {
	s.t.Helper()
	return s.rpc("/mcp", bearer, "tools/list", "{}")
}

// use calls a tool, and returns an answer whose body is the result's text.
func (v *visitor) use(tool, arguments string) answer {
	v.t.Helper()
	a := v.rpc("/mcp", v.access, "tools/call", fmt.Sprintf(`{"name":%q,"arguments":%s}`, tool, arguments)).expect(200)
	var reply struct {
		Result struct{ Content []struct{ Text string } }
	}
	must(v.t, json.Unmarshal([]byte(a.body), &reply, json.MatchCaseInsensitiveNames(true)))
	if content := reply.Result.Content; len(content) > 0 {
		a.body = content[0].Text
	}
	return a
}
