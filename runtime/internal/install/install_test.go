package install

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var shop = Server{Name: "shop", Command: "shop-mcp", Program: "/bin/shop-mcp", KeyVariables: []string{"KEY"}}

func temporaryHome(t *testing.T) string {
	home := t.TempDir()
	for _, name := range []string{"HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"} {
		t.Setenv(name, home)
	}
	for _, name := range []string{"XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME"} {
		t.Setenv(name, "")
	}
	return home
}

// add returns the file without its white space.
func add(t *testing.T, c *Client, server Server, file string) (*Result, string) {
	t.Helper()
	result, err := c.Add(server, file)
	if err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(result.File)
	return result, strings.Join(strings.Fields(string(text)), "")
}

func TestEachClientGetsItsOwnEntry(t *testing.T) {
	home := temporaryHome(t)
	t.Setenv("KEY", "sk_secret")
	const start = `"command":"/bin/shop-mcp","args":["serve","--transport","stdio"],"env":`
	wanted := map[string][2]string{
		"claude-code":    {".claude.json", `{"mcpServers":{"shop":{"type":"stdio",` + start + `{"KEY":"${KEY:-}"}}}}`},
		"claude-desktop": {"Claude/claude_desktop_config.json", `{"mcpServers":{"shop":{` + start + `{"KEY_FILE":"`},
		"cursor":         {".cursor/mcp.json", `{"mcpServers":{"shop":{"type":"stdio",` + start + `{"KEY":"${env:KEY}"}}}}`},
		"vscode":         {"Code/User/mcp.json", `{"servers":{"shop":{"type":"stdio",` + start + `{"KEY":"${env:KEY}"}}}}`},
		"codex":          {".codex/config.toml", `[mcp_servers.shop]command="/bin/shop-mcp"args=["serve","--transport","stdio"]env_vars=["KEY"]`},
		"gemini":         {".gemini/settings.json", `{"mcpServers":{"shop":{` + start + `{"KEY":"${KEY}"}}}}`},
	}
	for _, client := range Clients {
		result, text := add(t, &client, shop, "")
		want := wanted[client.Name]
		if !strings.HasPrefix(result.File, home) || !strings.HasSuffix(filepath.ToSlash(result.File), want[0]) || !strings.HasPrefix(text, want[1]) {
			t.Errorf("%s holds %s", result.File, text)
		}
		if len(result.Steps) != 2 || strings.Contains(text, "sk_secret") {
			t.Error(client.Name, result.Steps, text)
		}
		if again, _ := add(t, &client, shop, ""); again.Changed {
			t.Errorf("a second run changed %s", again.File)
		}
	}
}

func TestAnEntryKeepsWhatItsUserGaveIt(t *testing.T) {
	file := filepath.Join(temporaryHome(t), "mcp.json")
	old := `{"mcpServers": {"shop": {"command": "/old/shop-mcp", "args": ["--profile", "read_only", "--toolset=full"], "env": {"KEY": "mine"}, "timeout": 5}}}`
	if err := os.WriteFile(file, []byte(old), 0o600); err != nil {
		t.Fatal(err)
	}
	server := shop
	server.Flags = []Flag{{"toolset", "dynamic"}}
	const want = `{"mcpServers":{"shop":{"command":"/bin/shop-mcp","args":["--profile","read_only","--toolset=dynamic","--transport","stdio"],"env":{"KEY":"mine"},"timeout":5}}}`
	if _, text := add(t, &Clients[1], server, file); text != want {
		t.Error(text)
	}

	withFile, other, badName := shop, shop, shop
	withFile.KeyFile, other.Command, other.Program, badName.Name = file, "other-mcp", "/bin/other-mcp", "a.b"
	for want, server := range map[string]Server{"passes KEY already": withFile, "another server named shop": other, "--name may": badName} {
		if _, err := Clients[1].Add(server, file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPackagedClaudeDesktopHasItsOwnFolder(t *testing.T) {
	folder := filepath.Join(temporaryHome(t), "Packages", "Claude_abc", "LocalCache", "Roaming", "Claude")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	if result, _ := add(t, &Clients[1], shop, ""); filepath.Dir(result.File) != folder {
		t.Error(result.File)
	}
}
