package ship

import "strings"

const bundleExtension = ".mcpb"

// bundleManifest is the manifest.json of an MCPB bundle, which Claude Desktop installs.
type bundleManifest struct {
	ManifestVersion string `json:"manifest_version"`
	Name            string `json:"name"`
	DisplayName     string `json:"display_name"`
	Version         string `json:"version"`
	Description     string `json:"description"`
	Author          author `json:"author"`
	Server          struct {
		Type       string `json:"type"`
		EntryPoint string `json:"entry_point"`
		Config     struct {
			Command string            `json:"command"`
			Args    []string          `json:"args"`
			Env     map[string]string `json:"env"`
		} `json:"mcp_config"`
	} `json:"server"`
	// ToolsGenerated says that the server lists its tools when it runs.
	ToolsGenerated bool `json:"tools_generated"`
	Compatibility  struct {
		Platforms []string `json:"platforms"`
	} `json:"compatibility"`
	UserConfig map[string]bundleSetting `json:"user_config,omitempty"`
}

type bundleSetting struct {
	Type        string `json:"type"`
	Title       string `json:"title"`
	Description string `json:"description"`
	Sensitive   bool   `json:"sensitive"`
	Required    bool   `json:"required"`
}

func (r *Release) bundleManifest(p Platform, executable string) *bundleManifest {
	m := &bundleManifest{
		ManifestVersion: "0.3", Name: r.Catalog.Command(), DisplayName: r.title(), Version: r.Catalog.Version, Description: r.description(),
		Author: author{r.Author}, ToolsGenerated: true, UserConfig: map[string]bundleSetting{},
	}
	m.Compatibility.Platforms = []string{bundleSystems[p.OS]}
	m.Server.Type, m.Server.EntryPoint = "binary", executable
	config := &m.Server.Config
	config.Command, config.Args, config.Env = "${__dirname}/"+executable, serveArguments, map[string]string{}
	for _, s := range r.settings() {
		key := strings.ToLower(strings.TrimPrefix(s.variable, r.Catalog.Variable()+"_"))
		m.UserConfig[key] = bundleSetting{Type: "string", Title: s.title, Description: s.description, Sensitive: s.secret, Required: true}
		config.Env[s.variable] = "${user_config." + key + "}"
	}
	return m
}
