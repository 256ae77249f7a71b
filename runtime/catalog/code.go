package catalog

import "slices"

// CodeToolset is the toolset of a server that links package code. A project's own toolset of that name takes its place.
const CodeToolset = "code"

// The tools that it has besides SearchTool and DescribeTool.
const (
	CodeTool = "run_code"
	PlanTool = "run_plan"
)

// TypeScript is a type, as that toolset shows it.
type TypeScript string

func (t TypeScript) String() string { return string(t) }

// ServesCode reports whether that toolset is the server's default.
func (c *Catalog) ServesCode() bool {
	return c.Defaults.Toolset == CodeToolset && !slices.ContainsFunc(c.Toolsets, func(t Toolset) bool { return t.Name == CodeToolset })
}
