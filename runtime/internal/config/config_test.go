package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

var shop = catalog.Catalog{
	Name: "my-shop",
	Backends: []catalog.Backend{
		{URL: "https://api.example.com", Schemes: []catalog.Scheme{{Name: "app.key"}}},
		{Name: "billing", URL: "https://billing.example.com"},
	},
	Tools: []*catalog.Tool{{Name: "bill", Request: &catalog.Request{Backend: "billing"}}},
}

func load(t *testing.T, text string, flags ...Flag) (*Config, string, error) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "c.toml")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := Load(&shop, file, flags, nil)
	if err == nil {
		err = s.CheckServing(Linked{})
	}
	return s, file, err
}

func TestFlagsOverVariablesOverTheFile(t *testing.T) {
	t.Setenv("MY_SHOP_MCP_SERVER_PORT", "2")
	t.Setenv("MY_SHOP_MCP_SERVER_PATH", "/variable")
	t.Setenv("MY_SHOP_MCP_SERVER_ALLOWED_HOSTS", "a, b:*")
	t.Setenv("MY_SHOP_MCP_BACKENDS_BILLING_API_KEY", "billing key\n")
	t.Setenv("MY_SHOP_MCP_BACKEND_CREDENTIALS_APP_KEY", "app key")
	s, file, err := load(t, "[server]\nport = 1\npath = '/file'\nprofile = 'standard'\n[backend]\ntimeout_seconds = 5\n[state]\ndir = 'state'", Flag{"port", "server.port", "3"})
	if err != nil {
		t.Fatal(err)
	}
	if s.Server.Port != 3 || s.Server.Path != "/variable" || s.Server.Profile != "standard" || s.Server.AllowedHosts[1] != "b:*" ||
		s.Backend.TimeoutSeconds != 5 || s.State.Dir != filepath.Join(filepath.Dir(file), "state") {
		t.Errorf("%+v", s)
	}
	if all := s.Upstreams(); all["billing"].Credentials.APIKey != "billing key" || all[""].Credentials.APIKey != "" || all[""].Credentials.ByScheme["app.key"] != "app key" {
		t.Errorf("%+v", all)
	}
}

func TestWhereASecretComesFrom(t *testing.T) {
	for want, variables := range map[string][2]string{"file": {}, "named": {"named", ""}, "own": {"named", "own"}} {
		t.Setenv("OTHER", variables[0])
		t.Setenv("MY_SHOP_MCP_BACKEND_API_KEY", variables[1])
		if s, _, err := load(t, `backend = {api_key = "file", api_key_env = "OTHER"}`); err != nil || s.Backend.APIKey != want {
			t.Errorf("want %s: %+v, %v", want, s, err)
		}
	}
}

func TestFilesAsWindowsSavesThem(t *testing.T) {
	const text = "# é\r\n[server]\r\nport = 9\r\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{text, "\ufeff" + text, wide} {
		if s, _, err := load(t, saved); err != nil || s.Server.Port != 9 {
			t.Errorf("%q: %v", saved, err)
		}
	}
}

func TestErrorsNameTheLineAndNeverTheValue(t *testing.T) {
	for text, want := range map[string]string{
		"[server]\nprot = 'hunter2'":                                `c.toml:2: server.prot is not a setting; did you mean "server.port"?`,
		"[server]\n\nport = 'hunter2'":                              "c.toml:3: server.port must be a whole number",
		"server = {port = 70000}":                                   "c.toml:1: server.port must be from 1 to 65535",
		"[backend]\napi_key = \"hunter2":                            "c.toml:2:",
		"[backend]\nurl = 'https://u:hunter2@a.example'":            "c.toml:2: backend.url must have no user, query or fragment",
		"[backend]\nurl = 'http://a.example'":                       "c.toml:2: backend.url must use https",
		"[backends.biling]\napi_key = 'hunter2'":                    `did you mean "backends.billing.api_key"?`,
		"[backend]\nurl = 'http://127.0.0.1:1'":                     "backends.billing.url must be set too",
		"[server]\nbind = '0.0.0.0'":                                "c.toml:2: server.bind must be a loopback address",
		"[server.auth]\nmode = 'static_token'":                      "needs a token: set MY_SHOP_MCP_SERVER_TOKEN",
		"[server.auth]\nmode = 'oauth'":                             "pass oauth.Enable to cli.Main",
		"[state]\nurl = 'postgres://u:hunter2@localhost'":           "pass postgres.Enable to cli.Main",
		"[telemetry]\notlp_endpoint = '127.0.0.1:4318'":             "telemetry.otlp_endpoint must be a full http or https URL",
		"[telemetry]\notlp_endpoint = 'http://u:hunter2@127.0.0.1'": "telemetry.otlp_endpoint must have no user",
		"[server]\naccount = 'hunter2'":                             "server.account needs an account rule",
	} {
		if _, _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: want %s, got %v", text, want, err)
		}
	}
}
