package catalog

// CodeToolset is the toolset of a server that links package code. A project's own toolset of that name takes its place.
const CodeToolset = "code"

// The tools that it has besides SearchTool and DescribeTool.
const (
	CodeTool = "run_code"
	PlanTool = "run_plan"
)
