package install

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/mcpgen/mcpgen/runtime/internal/install/clientfile"
)

// Client is a program that starts MCP servers.
type Client struct {
	Name, Title string

	locate func(folders) string
	format clientfile.Format
	// servers is the key under which the file lists them.
	servers string
	// typed is set if an entry must say that it is for stdio.
	typed bool
	// reference is how a value in env names a variable of the client's, as a format.
	reference string
	// forwarded is the key of a list of variables to pass on. A client with neither that nor a reference needs a key file.
	forwarded string
}

// folders are the user's.
type folders struct{ home, config string }

// Clients are those that a server can be added to.
var Clients = []Client{
	{
		Name: "claude-code", Title: "Claude Code", format: clientfile.JSONC{}, servers: "mcpServers", typed: true, reference: "${%s:-}",
		locate: func(f folders) string {
			return filepath.Join(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), f.home), ".claude.json")
		},
	},
	{Name: "claude-desktop", Title: "Claude Desktop", format: clientfile.JSONC{}, servers: "mcpServers", locate: claudeDesktopFile},
	{
		Name: "cursor", Title: "Cursor", format: clientfile.JSONC{}, servers: "mcpServers", typed: true, reference: "${env:%s}",
		locate: func(f folders) string { return filepath.Join(f.home, ".cursor", "mcp.json") },
	},
	{
		Name: "vscode", Title: "VS Code", format: clientfile.JSONC{}, servers: "servers", typed: true, reference: "${env:%s}",
		locate: func(f folders) string { return filepath.Join(f.config, "Code", "User", "mcp.json") },
	},
	{
		Name: "codex", Title: "Codex", format: clientfile.TOML{}, servers: "mcp_servers", forwarded: "env_vars",
		locate: func(f folders) string {
			return filepath.Join(cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(f.home, ".codex")), "config.toml")
		},
	},
	{
		Name: "gemini", Title: "Gemini CLI", format: clientfile.JSONC{}, servers: "mcpServers", reference: "${%s}",
		locate: func(f folders) string {
			return filepath.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), f.home), ".gemini", "settings.json")
		},
	},
}

// claudeDesktopFile knows that Windows gives a packaged app a roaming folder of its own.
func claudeDesktopFile(f folders) string {
	folder := filepath.Join(f.config, "Claude")
	if local := os.Getenv("LOCALAPPDATA"); local != "" {
		packaged, _ := filepath.Glob(filepath.Join(local, "Packages", "Claude_*", "LocalCache", "Roaming", "Claude")) // a bad pattern matches nothing
		folder = append(packaged, folder)[0]
	}
	return filepath.Join(folder, "claude_desktop_config.json")
}
