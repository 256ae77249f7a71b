// Package config reads and checks an operator's settings, and derives from them what a server needs.
package config

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

// Config is the settings of one server.
type Config struct {
	settings.Settings

	catalog *catalog.Catalog
	// tables are the program's own settings.
	tables map[string]any
	// opened is by backend.
	opened map[string]opened
}

// Defaults returns the settings of a server whose operator has set nothing.
func Defaults(c *catalog.Catalog) *Config {
	s := &Config{catalog: c, opened: map[string]opened{}, Settings: settings.Settings{
		Server: settings.Server{
			Transport: cmp.Or(c.Defaults.Transport, "stdio"), Bind: "127.0.0.1", Port: cmp.Or(c.Defaults.Port, 8080), Path: "/mcp",
			Profile: cmp.Or(c.Defaults.Profile, catalog.ProfileAdmin), Toolset: cmp.Or(c.Defaults.Toolset, catalog.FullToolset),
			Approval: "ask", MaxRequestBytes: 16 << 20, MaxBytesInFlight: 64 << 20, MaxResultBytes: 40_000, MaxConcurrent: 1024,
			Auth: settings.Auth{Mode: settings.AuthNone},
		},
		Backends:  map[string]*settings.Backend{},
		Approvals: settings.Approvals{Groups: map[string][]string{}},
		Code:      settings.Code{TimeoutSeconds: 30, MemoryMiB: 128, MaxCalls: 1000, MaxSteps: 1000, MaxScripts: 4},
		State:     settings.State{Dir: stateDir(c.Command())},
		Audit:     settings.Audit{RetentionDays: 400},
		Log:       settings.Log{Level: "info"},
		Origins:   map[string]string{},
	}}
	if len(c.Principals) > 0 {
		s.Server.Principal = c.Principals[0]
	}
	if c.Defaults.WholeResults {
		s.Server.MaxResultBytes = 0
	}
	for _, spec := range c.Backends {
		b := &s.Backend
		if spec.Name != "" {
			b = new(settings.Backend)
			s.Backends[spec.Name] = b
		}
		*b = settings.Backend{TimeoutSeconds: float64(cmp.Or(c.Defaults.TimeoutSeconds, 30)), MaxReplyBytes: 16 << 20, Retries: 2}
		b.Credentials, b.CredentialFiles = map[string]string{}, map[string]string{}
		if c.Defaults.NoRetries {
			b.Retries = 0
		}
	}
	s.Backend.APIKeyEnv = c.Defaults.APIKeyEnv
	return s
}

// stateDir is empty if the user has no home. A temporary folder would lose the ledger.
func stateDir(command string) string {
	base := os.Getenv("XDG_STATE_HOME")
	switch {
	case base != "":
	case runtime.GOOS == "windows" || runtime.GOOS == "darwin":
		base, _ = os.UserConfigDir()
	default:
		if home, err := os.UserHomeDir(); err == nil {
			base = filepath.Join(home, ".local", "state")
		}
	}
	if base == "" {
		return ""
	}
	return filepath.Join(base, command)
}
