package scaffold

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/mcpgen/mcpgen/generator/output"
)

func TestGitignoreIsOnlyAddedTo(t *testing.T) {
	for old, added := range map[string]string{
		"":                          "/shop-mcp\n/shop-mcp.exe\n/dist/\n.env\n",
		"# mine\r\ndist\r\n!.env":   "\r\n/shop-mcp\r\n/shop-mcp.exe\r\n",
		"shop-mcp\ndist/\n# .env\n": "/shop-mcp.exe\n.env\n",
	} {
		name := filepath.Join(t.TempDir(), ".gitignore")
		if err := os.WriteFile(name, []byte(old), 0o600); err != nil {
			t.Fatal(err)
		}
		for range 2 {
			changes, err := gitignore(filepath.Dir(name), "shop-mcp")
			if err == nil {
				err = output.Apply(changes)
			}
			if got := textOf(t, name); got != old+added || err != nil {
				t.Errorf("%q became %q: %v", old, got, err)
			}
		}
	}
}
