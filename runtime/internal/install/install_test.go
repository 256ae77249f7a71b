package install

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/internal/install/clientfile"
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

func written(t *testing.T, text string) string {
	file := filepath.Join(temporaryHome(t), "settings")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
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
	file := written(t, `{"mcpServers": {"shop": {"command": "/old/shop-mcp", "args": ["--profile", "read_only", "--toolset=full"], "env": {"KEY": "mine"}, "timeout": 5}}}`)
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

func TestAKeyFileTakesThePlaceOfTheVariable(t *testing.T) {
	withFile := shop
	withFile.KeyFile = filepath.Join(temporaryHome(t), "key")
	for _, client := range Clients {
		add(t, &client, shop, "")
		result, _ := add(t, &client, withFile, "")
		file, err := clientfile.Open(result.File, client.format)
		if err != nil {
			t.Fatal(err)
		}
		if env := file.Get(client.servers, "shop", "env"); !reflect.DeepEqual(env, map[string]any{"KEY": "", "KEY_FILE": withFile.KeyFile}) {
			t.Errorf("%s passes %v", client.Name, env)
		}
		if again, text := add(t, &client, shop, ""); again.Changed {
			t.Errorf("a later run changed %s to %s", again.File, text)
		}
	}
}

func TestEachEntryHasItsOwnKeyFile(t *testing.T) {
	temporaryHome(t)
	sandbox := shop
	sandbox.Name = "sandbox"
	live, _ := add(t, &Clients[1], shop, "")
	if other, _ := add(t, &Clients[1], sandbox, ""); other.Steps[0] == live.Steps[0] {
		t.Error(other.Steps[0])
	}
}

func TestAKeyInAnEnvFileIsNotHidden(t *testing.T) {
	file := written(t, `{"mcpServers": {"shop": {"command": "shop-mcp", "envFile": ".env"}}}`)
	if _, text := add(t, &Clients[2], shop, file); strings.Contains(text, "KEY") {
		t.Error(text)
	}
}

func TestAListThatWouldBeSpoiltIsLeftAlone(t *testing.T) {
	for old, client := range map[string]Client{
		`{"mcpServers": {"shop": {"command": "shop-mcp", "args": "serve --profile read_only"}}}`: Clients[2],
		"[mcp_servers.shop]\ncommand = 'shop-mcp'\nenv_vars = [{name = 'A', source = 'remote'}]": Clients[4],
	} {
		file := written(t, old)
		_, err := client.Add(shop, file)
		if text, _ := os.ReadFile(file); string(text) != old || err == nil || !strings.Contains(err.Error(), "not a list of strings") {
			t.Errorf("got %v and %s", err, text)
		}
	}
}

func TestAProgramFromGoRunIsRefused(t *testing.T) {
	temporaryHome(t)
	for program, refused := range map[string]bool{
		"/tmp/go-build123/b001/exe/shop-mcp":                             true,
		"/cache/go-build/ab/" + strings.Repeat("ab", 32) + "-d/shop-mcp": true,
		"/home/ann/go-build/shop-mcp":                                    false,
	} {
		server := shop
		server.Program = program
		if _, err := Clients[0].Add(server, ""); (err != nil) != refused {
			t.Error(program, err)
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
