package ship

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

// registryEntry is the MCP registry's server.json.
type registryEntry struct {
	Schema      string              `json:"$schema"`
	Name        string              `json:"name"`
	Title       string              `json:"title"`
	Description string              `json:"description"`
	Version     string              `json:"version"`
	Packages    []registryPackage   `json:"packages"`
	Remotes     []registryTransport `json:"remotes,omitempty"`
}

type registryPackage struct {
	RegistryType string             `json:"registryType"`
	Identifier   string             `json:"identifier"`
	FileSHA256   string             `json:"fileSha256"`
	Transport    registryTransport  `json:"transport"`
	Variables    []registryVariable `json:"environmentVariables,omitempty"`
}

type registryTransport struct {
	Type string `json:"type"`
	URL  string `json:"url,omitempty"`
}

type registryVariable struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	IsRequired  bool   `json:"isRequired"`
	IsSecret    bool   `json:"isSecret"`
}

func (r *Release) registryEntry(files Files) *registryEntry {
	entry := &registryEntry{
		Schema: "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
		Name:   r.RegistryName, Title: r.title(), Description: r.description(), Version: r.Catalog.Version,
	}
	var variables []registryVariable
	for _, s := range r.settings() {
		variables = append(variables, registryVariable{Name: s.variable, Description: s.description, IsRequired: true, IsSecret: s.secret})
	}
	folder := ""
	if r.DownloadURL != "" {
		folder = strings.TrimRight(r.DownloadURL, "/") + "/"
	}
	for _, platform := range r.Platforms {
		name := r.baseName(platform) + bundleExtension
		entry.Packages = append(entry.Packages, registryPackage{
			RegistryType: "mcpb", Identifier: folder + name, FileSHA256: fmt.Sprintf("%x", sha256.Sum256(files[name])),
			Transport: registryTransport{Type: "stdio"}, Variables: variables,
		})
	}
	if r.HostedURL != "" {
		entry.Remotes = []registryTransport{{Type: "streamable-http", URL: r.HostedURL}}
	}
	return entry
}
