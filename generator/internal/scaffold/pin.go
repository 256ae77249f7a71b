package scaffold

import "github.com/mcpgen/mcpgen/generator/internal/version"

// Ref pins the workflow to this mcpgen, since another version would find the generated code stale.
func (workflow) Ref() string { return version.GitRef(version.Current()) }
