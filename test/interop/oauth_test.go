//go:build interop

package interop

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/cli"
	"github.com/mcpgen/mcpgen/runtime/jwt"
	"github.com/mcpgen/mcpgen/runtime/oauth"
)

// TestOAuthInABrowser runs the official TypeScript client and Chromium against
// both modes and a real OpenID provider. The checks are in testdata/oauth/sign-in.js.
func TestOAuthInABrowser(t *testing.T) {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal("this test needs chromium on PATH; make interop installs it")
	}
	dir := oauthInstall(t)
	// The provider is on another site than the servers, as in life, so that SameSite applies.
	issuer := "http://localhost:" + oauthPort(t)
	broker := oauthServe(t, issuer, `
		mode = "oauth"
		oauth.client_id = "directory-mcp"
		oauth.client_secret = "a-secret-for-this-test"
		oauth.client_auth = "basic"`)
	validator := oauthServe(t, issuer, fmt.Sprintf(`
		mode = "jwt"
		jwt.issuer = %q
		jwt.admin_values = ["manage"]`, issuer))
	oauthRun(t, dir, "node", "sign-in.js", issuer, broker, validator, chromium, filepath.Join(dir, "screenshots"))
}

// oauthInstall copies the scripts to build/oauth, and installs their packages there.
func oauthInstall(t *testing.T) string {
	dir, err := filepath.Abs(filepath.Join("..", "..", "build", "oauth"))
	if err == nil {
		err = os.RemoveAll(dir)
	}
	if err == nil {
		err = os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "oauth")))
	}
	if err != nil {
		t.Fatal(err)
	}
	oauthRun(t, dir, "npm", "ci", "--no-audit", "--no-fund", "--ignore-scripts")
	return dir
}

func oauthRun(t *testing.T, dir string, args ...string) {
	command := exec.CommandContext(t.Context(), args[0], args[1:]...)
	command.Dir, command.Stdout, command.Stderr = dir, t.Output(), t.Output()
	if err := command.Run(); err != nil {
		t.Fatalf("%s: %v", args[0], err)
	}
}

func oauthPort(t *testing.T) string {
	free, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer free.Close()
	return strconv.Itoa(free.Addr().(*net.TCPAddr).Port)
}

// oauthServe starts a server and returns its endpoint. Its API is the provider's
// userinfo endpoint, so the provider itself judges the token that a tool sends.
func oauthServe(t *testing.T, issuer, authTable string) string {
	me := &catalog.Request{Method: "GET", Path: "/me", Security: [][]string{{"bearer"}}}
	server := call.NewServer(&catalog.Catalog{
		Name: "directory", Title: "Directory", Version: "1",
		Backends: []catalog.Backend{{URL: issuer, Schemes: []catalog.Scheme{{Name: "bearer", Auth: catalog.AuthBearer}}}},
		OAuth: &catalog.OAuth{
			AuthorizeURL: issuer + "/auth?prompt=consent", TokenURL: issuer + "/token", UserinfoURL: issuer + "/me",
			Scopes: []string{"openid", "profile", "offline_access"},
		},
		Tools: []*catalog.Tool{
			{Name: "who_am_i", Request: me, Safety: catalog.Safety{Effect: catalog.EffectRead}},
			{Name: "export_key", Request: me, Safety: catalog.Safety{Effect: catalog.EffectRead, Risks: []catalog.Risk{catalog.RiskCredential}}},
		},
	})
	dir, port := t.TempDir(), oauthPort(t)
	config := filepath.Join(dir, "config.toml")
	if err := os.WriteFile(config, []byte("[server.auth]"+authTable), 0o600); err != nil {
		t.Fatal(err)
	}
	command, ended := new(cobra.Command), make(chan error, 1)
	command.AddCommand(cli.Commands(func(*cobra.Command) (*call.Server, error) { return server, nil }, oauth.Enable, jwt.Enable)...)
	command.SetErr(t.Output())
	command.SetArgs([]string{"serve", "--transport", "http", "--port", port, "--state-dir", dir, "--config", config})
	go func() { ended <- command.ExecuteContext(t.Context()) }()
	t.Cleanup(func() {
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	return "http://127.0.0.1:" + port + "/mcp"
}
