package oauth

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/command"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
)

func shop(api string) *call.Server {
	request := func(method, path string) *catalog.Request {
		return &catalog.Request{Method: method, Path: path, Security: [][]string{{"bearer"}}}
	}
	return call.NewServer(&catalog.Catalog{
		Name: "shop", Title: "Shop", Version: "1", Defaults: catalog.Defaults{Profile: catalog.ProfileStandard},
		Backends:   []catalog.Backend{{URL: api, Schemes: []catalog.Scheme{{Name: "bearer", Auth: catalog.AuthBearer}}}},
		Principals: []string{"business", "user"},
		Builtins:   catalog.Builtins{Status: &catalog.Status{Result: `{"granted_scopes":"{granted_scopes}"}`}},
		OAuth: &catalog.OAuth{
			AuthorizeURL: api + "/oauth/authorize", TokenURL: api + "/oauth/token", UserinfoURL: api + "/oauth/userinfo",
			Scopes: []string{"openid"}, ToolScopes: true, Ungrantable: []string{"root"}, Principal: "user", Profile: catalog.ProfileAdmin,
		},
		Tools: []*catalog.Tool{
			{Name: "me", Request: request("GET", "/me"), Scopes: [][]string{{"me:read"}}, Safety: catalog.Safety{Effect: catalog.EffectRead}},
			{Name: "note", Request: request("POST", "/notes"), Scopes: [][]string{{"root", "all"}, {"note:write"}}, Safety: catalog.Safety{Effect: catalog.EffectWrite}},
			{Name: "books", Request: request("GET", "/books"), Scopes: [][]string{{"books:read"}}, Principals: []string{"business"}, Safety: catalog.Safety{Effect: catalog.EffectRead}},
			{
				Name: "pay", Request: request("POST", "/payments"), Scopes: [][]string{{"pay"}},
				Safety: catalog.Safety{Effect: catalog.EffectWrite, Risks: []catalog.Risk{catalog.RiskMoneyMovement}}.Implied(),
			},
		},
	})
}

// replica is a whole server, run through its root line.
type replica struct {
	*broker
	t        *testing.T
	api      *provider
	url, dir string
	// shift moves the broker's clock. The ledger's stays, so what is made in the past has expired.
	shift  atomic.Int64
	output lockedBuffer
}

// start runs a server with its own API and ledger. Each setting is a line of TOML.
func start(t *testing.T, settings ...string) *replica {
	t.Helper()
	return startOn(t, newProvider(t), t.TempDir(), nil, settings...)
}

// twin runs another server for the same public URL and ledger.
func (s *replica) twin(settings ...string) *replica {
	s.t.Helper()
	return startOn(s.t, s.api, s.dir, nil, append(settings, fmt.Sprintf("server.public_url = %q", s.url))...)
}

func startOn(t *testing.T, api *provider, dir string, adjust func(*broker), settings ...string) *replica {
	t.Helper()
	s, port := &replica{t: t, api: api, dir: dir}, freePort(t)
	s.url = "http://127.0.0.1:" + port
	app := program.New(shop(api.URL), Enable)
	made := make(chan *broker, 1)
	program.LinksOf(app).AuthModes["oauth"] = func(_ context.Context, host program.Host) (program.Guard, error) {
		b, err := newBroker(host)
		b.now = func() time.Time { return time.Now().Add(time.Duration(s.shift.Load())) }
		b.documents.dialer = publicDialer{resolve: resolveTo()} // no test may reach the network
		if adjust != nil {
			adjust(b)
		}
		made <- b
		return b.guard(), err
	}
	root, ended := command.Root(app), make(chan error, 1)
	root.SetErr(&s.output)
	root.SetArgs([]string{"serve", "--transport", "http", "--port", port, "--state-dir", dir, "--config", configFile(t, settings)})
	go func() { ended <- root.ExecuteContext(t.Context()) }()
	for !strings.Contains(s.output.String(), `"listening"`) {
		select {
		case err := <-ended:
			t.Fatal(err)
		case <-time.After(2 * time.Millisecond):
		}
	}
	s.broker = <-made
	t.Cleanup(func() { must(t, <-ended) })
	return s
}

func configFile(t *testing.T, settings []string) string {
	t.Helper()
	text := `server.auth.mode = "oauth"
		server.approval = "token"
		server.auth.oauth.client_id = "the-server"
		server.auth.oauth.client_secret = "the-server's-secret"
	` + strings.Join(settings, "\n")
	path := filepath.Join(t.TempDir(), "config.toml")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func freePort(t *testing.T) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	must(t, listener.Close())
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func (s *replica) setClock(shift time.Duration) { s.shift.Store(int64(shift)) }

func (s *replica) stored(kind string) int {
	records, err := s.Ledger.View(s.t.Context())
	must(s.t, err)
	count, err := records.Count(kind)
	must(s.t, err)
	return count
}

type lockedBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in %s", part, text)
		}
	}
}

func lacks(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%s holds %q", what, part)
		}
	}
}

// plain neither follows redirects nor keeps connections, which would delay a server's end.
var plain = &http.Client{
	Transport:     &http.Transport{DisableKeepAlives: true},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}
