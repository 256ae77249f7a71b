package command

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
)

func TestInstallWritesNoSecretAndNoRelativePath(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	t.Setenv("HOME", dir)
	t.Setenv("SHOP_MCP_BACKEND_API_KEY", "sk_secret")
	t.Setenv("SHOP_MCP_SERVER_PROFILE", "read_only")
	run := func(args ...string) string {
		root := Root(program.New(&call.Server{Catalog: catalog.Catalog{Name: "shop", Backends: []catalog.Backend{{Schemes: []catalog.Scheme{{Name: "key"}}}}}}))
		var out strings.Builder
		root.SetOut(&out)
		root.SetErr(&out)
		root.SetArgs(append([]string{"install", "--file", "mcp.json"}, args...))
		_ = root.Execute() // it prints its error
		return out.String()
	}
	for want, args := range map[string][]string{
		"needs one client":  {"emacs"},
		"must have no user": {"cursor", "--backend-url", "https://me:sk_secret@127.0.0.1"},
		"file that exists":  {"cursor", "--key-file", "sk_secret"},
		"over stdio":        {"cursor", "--transport", "http"},
		"must be one of":    {"cursor", "--profile", "readonly"},
	} {
		out := run(args...)
		if _, err := os.Stat("mcp.json"); err == nil || !strings.Contains(out, want) || strings.Contains(out, "sk_secret") {
			t.Errorf("%s gave %s", args, out)
		}
	}

	if err := os.WriteFile("key", []byte("sk_secret"), 0o600); err != nil {
		t.Fatal(err)
	}
	out := run("cursor", "--key-file", "key", "--state-dir", "state")
	text, _ := os.ReadFile("mcp.json")
	out += string(text)
	for _, want := range []string{"SHOP_MCP_SERVER_PROFILE is set here", `_KEY_FILE": ` + strconv.Quote(filepath.Join(dir, "key")), strconv.Quote(filepath.Join(dir, "state"))} {
		if !strings.Contains(out, want) || strings.Contains(out, "sk_secret") {
			t.Errorf("want %s and no secret in:\n%s", want, out)
		}
	}
}
