//go:build interop && linux

package clients

import (
	"path/filepath"
	"runtime"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// serverName is what the clients' settings call the server.
const serverName = "shop"

// A client is a real program, run unattended with the server's tools allowed in advance.
type client struct {
	name    string
	dialect dialect
	launch  func(modelURL string, server endpoint) launch
	// flags are added to the launch's.
	flags []string
	// needsOrdinaryUser is set for a mode that is not for root.
	needsOrdinaryUser bool
}

var (
	claudeCode = client{name: "claude", dialect: anthropic{}, launch: launchClaudeCode}
	codex      = client{name: "codex", dialect: openAI{}, launch: launchCodex}
	geminiCLI  = client{name: "gemini", dialect: google{}, launch: launchGeminiCLI}

	claudeCodeFullAccess = client{
		name: "claude-full-access", dialect: anthropic{}, launch: launchClaudeCode,
		flags: []string{"--dangerously-skip-permissions"}, needsOrdinaryUser: true,
	}
	codexFullAccess = client{
		name: "codex-full-access", dialect: openAI{}, launch: launchCodex,
		flags: []string{"--dangerously-bypass-approvals-and-sandbox"},
	}
	geminiCLIFullAccess = client{name: "gemini-full-access", dialect: google{}, launch: launchGeminiCLI, flags: []string{"--yolo"}}
)

// launch is how to start a client, with its telemetry and update checks off.
type launch struct {
	argv, env []string
	// settings is the content of settingsFile, in the home folder.
	settingsFile, settings string
}

// endpoint is a server: a command for stdio, or else a URL.
type endpoint struct {
	argv, env []string
	url       string
}

// entry is the server in a client's settings. Clients differ in their key for a URL.
func (e endpoint) entry(urlKey string) object {
	if e.url != "" {
		return object{urlKey: e.url}
	}
	env := object{}
	for _, variable := range e.env {
		name, value, _ := strings.Cut(variable, "=")
		env[name] = value
	}
	return object{"command": e.argv[0], "args": e.argv[1:], "env": env}
}

func launchClaudeCode(modelURL string, server endpoint) launch {
	entry := server.entry("url")
	if server.url != "" {
		entry["type"] = "http"
	}
	// Install scripts are off, so the program is still in its platform's package.
	platform := "claude-code-linux-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	program := filepath.Join(installed, "node_modules/@anthropic-ai", platform, "claude")
	return launch{
		argv: []string{program, "-p", "go", "--mcp-config", "mcp.json", "--allowedTools", "mcp__" + serverName},
		env: []string{
			"ANTHROPIC_BASE_URL=" + modelURL, "ANTHROPIC_API_KEY=none",
			"ENABLE_TOOL_SEARCH=false", // so that the model is shown the whole list
			"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_TELEMETRY=1", "DISABLE_AUTOUPDATER=1",
		},
		settingsFile: "mcp.json",
		settings:     encode(object{"mcpServers": object{serverName: entry}}),
	}
}

func launchCodex(modelURL string, server endpoint) launch {
	entry := server.entry("url")
	entry["required"], entry["default_tools_approval_mode"], entry["startup_timeout_sec"] = true, "approve", 120
	settings, err := toml.Marshal(object{
		"model":                       "scripted",
		"model_provider":              "local",
		"model_providers":             object{"local": object{"name": "local", "base_url": modelURL + "/v1", "wire_api": "responses"}},
		"check_for_update_on_startup": false,
		"analytics":                   object{"enabled": false},
		"features":                    object{"plugins": false}, // their list comes from the network
		"mcp_servers":                 object{serverName: entry},
	})
	if err != nil {
		panic(err)
	}
	return launch{
		argv:         []string{filepath.Join(installed, "node_modules/.bin/codex"), "exec", "--skip-git-repo-check", "go"},
		settingsFile: ".codex/config.toml",
		settings:     string(settings),
	}
}

func launchGeminiCLI(modelURL string, server endpoint) launch {
	entry := server.entry("httpUrl")
	entry["trust"] = true
	return launch{
		argv:         []string{filepath.Join(installed, "node_modules/.bin/gemini"), "-m", "gemini-2.5-flash", "-p", "go"},
		env:          []string{"GOOGLE_GEMINI_BASE_URL=" + modelURL, "GEMINI_API_KEY=none"},
		settingsFile: ".gemini/settings.json",
		settings: encode(object{
			"security":   object{"auth": object{"selectedType": "gemini-api-key"}, "folderTrust": object{"enabled": false}},
			"privacy":    object{"usageStatisticsEnabled": false},
			"telemetry":  object{"enabled": false},
			"general":    object{"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
			"mcpServers": object{serverName: entry},
		}),
	}
}
