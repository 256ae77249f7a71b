package ship

import "strings"

// cursorManifest is a Cursor plugin's plugin.json.
type cursorManifest struct {
	Name        string           `json:"name"`
	DisplayName string           `json:"displayName"`
	Description string           `json:"description"`
	Version     string           `json:"version"`
	Author      author           `json:"author"`
	Variables   *cursorVariables `json:"variables,omitempty"`
	MCPServers  string           `json:"mcpServers"`
}

// cursorVariables is the JSON Schema of what Cursor asks its user for.
type cursorVariables struct {
	Type       string                    `json:"type"`
	Properties map[string]cursorVariable `json:"properties"`
	Required   []string                  `json:"required,omitempty"`
}

type cursorVariable struct {
	Type        string `json:"type"`
	Title       string `json:"title"`
	Description string `json:"description"`
}

type cursorServer struct {
	URL     string            `json:"url,omitempty"`
	Command string            `json:"command,omitempty"`
	Args    []string          `json:"args,omitempty"`
	Env     map[string]string `json:"env,omitempty"`
}

func (r *Release) cursorPlugin(server cursorServer, variables *cursorVariables) Files {
	return Files{
		".cursor-plugin/plugin.json": marshal(cursorManifest{
			Name: strings.ReplaceAll(r.Catalog.Command(), "_", "-"), DisplayName: r.title(), Description: r.description(),
			Version: r.Catalog.Version, Author: author{r.Author}, Variables: variables, MCPServers: "./mcp.json",
		}),
		"mcp.json": marshal(map[string]map[string]cursorServer{"mcpServers": {r.Catalog.Name: server}}),
	}
}

// localCursorPlugin starts the program that lies beside it.
func (r *Release) localCursorPlugin(executable string) Files {
	server := cursorServer{Command: "${CURSOR_PLUGIN_ROOT}/" + executable, Args: serveArguments, Env: map[string]string{}}
	variables := &cursorVariables{Type: "object", Properties: map[string]cursorVariable{}}
	for _, s := range r.settings() {
		server.Env[s.variable] = "${" + s.variable + "}"
		variables.Properties[s.variable] = cursorVariable{Type: "string", Title: s.title, Description: s.description}
		variables.Required = append(variables.Required, s.variable)
	}
	return r.cursorPlugin(server, variables)
}
