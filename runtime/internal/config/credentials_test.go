package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func loadBackend(t *testing.T, table string) (*Config, error) {
	c := &catalog.Catalog{Name: "vault", Backends: []catalog.Backend{{URL: "https://api.example.com", Schemes: []catalog.Scheme{
		{Name: "oauth", Auth: catalog.AuthBearer, PasswordURL: "http://login.example.com/token", RefreshURL: "/token"},
	}}}}
	dir := t.TempDir()
	for name, text := range map[string]string{"settings.toml": "[backend]\n" + table, "key": "\uFEFFs3cret\r\n", "empty": "\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Load(c, filepath.Join(dir, "settings.toml"), nil, nil)
}

func TestEverySecretCanComeFromAFileBesideTheSettings(t *testing.T) {
	s, err := loadBackend(t, `api_key_file = "key"
		credential_files.oauth = "key"
		client_id = "app"
		client_secret_file = "key"
		refresh_token_file = "key"
		audience = "shop"
		token_parameters = ["resource=a=b"]
		[state]
		dir = "state"`)
	if err != nil {
		t.Fatal(err)
	}
	c := s.Upstreams()[""].Credentials
	got := strings.Join([]string{c.APIKey, c.ByScheme["oauth"], c.ClientSecret, c.RefreshToken, c.Files.ByScheme["oauth"].Value(), c.TokenParameters.Encode()}, " ")
	if got != "s3cret s3cret s3cret s3cret s3cret audience=shop&resource=a%3Db" {
		t.Error(got)
	}
}

func TestUnfitCredentialsAreRefused(t *testing.T) {
	for table, want := range map[string]string{
		`api_key_file = "s3cret"`:                     ":2: backend.api_key_file cannot be used",
		`api_key_file = "empty"`:                      "the file is empty",
		"api_key_file = 'key'\napi_key = 's3cret'":    "together with the secret itself",
		`refresh_token = "s3cret"`:                    "needs state.dir or state.url",
		`api_key = "ann:s3cret"`:                      "token_url must use https",
		`token_parameters = ["audience"]`:             "name=value",
		`token_parameters = ["client_secret=s3cret"]`: "must not hold a credential",
		`ca_file = "key"`:                             "no certificate",
		`client_cert = "key"`:                         "client_cert cannot be used",
		`client_key = "key"`:                          "needs client_cert",
	} {
		if _, err := loadBackend(t, table); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s: got %v", table, err)
		}
	}
}
