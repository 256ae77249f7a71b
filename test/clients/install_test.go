//go:build interop && linux

package clients

import (
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

// The API answers only to its key, which is in the client's environment and in no file.
func TestAnInstalledServerGetsItsKey(t *testing.T) {
	for name, c := range map[string]client{"claude-code": claudeCode, "codex": codex, "gemini": geminiCLI} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			home, key := t.TempDir(), "PAYMENTS_MCP_BACKEND_API_KEY="+apiKey
			talk := &conversation{t: t, api: new(paymentsAPI), browser: newBrowser(t, home)}
			var ended atomic.Bool
			resume, stop := iter.Pull(func(yield func(*toolCall) bool) {
				talk.yield = yield
				listAndRead(talk)
				ended.Store(true)
			})
			t.Cleanup(stop)
			// The settings start with an entry for an older copy, which holds the client's leave to call the tools.
			l := c.launch(serve(t, c.dialect.path(), &model{conversation: talk, dialect: c.dialect, resume: resume}), endpoint{argv: []string{"/gone/payments-mcp", "serve"}})
			if at := slices.Index(l.argv, "--mcp-config"); at >= 0 {
				l.argv, l.settingsFile, l.settings = slices.Delete(l.argv, at, at+2), ".claude.json", `{"numStartups": 3}`
			}
			file := filepath.Join(home, l.settingsFile)
			check(t, os.MkdirAll(filepath.Dir(file), 0o700))
			check(t, os.WriteFile(file, []byte(l.settings), 0o600))

			install := exec.CommandContext(t.Context(), filepath.Join(installed, "payments-mcp"), "install", name, "--name", serverName, "--backend-url", serve(t, "/", talk.api))
			install.Env = []string{"HOME=" + home, key}
			out, err := install.CombinedOutput()
			t.Logf("%s", out)
			check(t, err)
			settings, err := os.ReadFile(file)
			check(t, err)
			if strings.Contains(string(out)+string(settings), apiKey) {
				t.Errorf("install gave the key away:\n%s", settings)
			}

			l.settings, l.env = string(settings), append(l.env, key, "BROWSER="+talk.browser.command)
			c.execute(t, home, l)
			if !ended.Load() {
				t.Error("the client stopped before it had read a payment")
			}
		})
	}
}
