package scheme

import "github.com/mcpgen/mcpgen/runtime/catalog"

// Table names the table of settings that a backend has.
func Table(backend string) string {
	if backend == "" {
		return "backend"
	}
	return "backends." + backend
}

// KeyVariables names the variable for the key of each backend that wants one.
func KeyVariables(c *catalog.Catalog) (variables []string) {
	for _, backend := range c.Backends {
		if len(backend.Schemes) > 0 {
			variables = append(variables, c.Variable(Table(backend.Name), "api_key"))
		}
	}
	return variables
}
