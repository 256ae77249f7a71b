package pipeline

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/validate"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// logOverride shows the operator the line that would let a refused call through, since documents are often wrong.
// The line is made from the catalog alone, so nothing that a caller sent is in it.
func (p *Pipeline) logOverride(tool *catalog.Tool, args value.Object, problems validate.Problems) {
	var names []string
	for _, arg := range tool.Args {
		refused := len(slices.Clone(problems).Under("$."+arg.Name)) > 0
		if arg.In == catalog.InField { // the body as a whole knows its fields by the API's names
			refused = refused || len(slices.Clone(problems).Under("$."+arg.WireName())) > 0
		}
		if arg.In == catalog.InPath && tool.Request != nil {
			last := strings.HasSuffix(tool.Request.Path, "{"+arg.WireName()+"}")
			if given, present := args[arg.Name]; !present || given == "" {
				refused = present && last // no override makes up for any other gap in a path
			}
		}
		if refused && !arg.Loose && arg.Fixed == "" {
			names = append(names, arg.Name)
		}
	}
	if names == nil || tool.Request == nil {
		return
	}
	operation := strings.ReplaceAll(tool.Operation(), "'", "''")
	p.options.Log.Info("arguments were refused; if the document is wrong about them, add this line under overrides in mcpgen.yaml",
		"tool", tool.Name, "override", "- {operations: '"+operation+"', loose: ["+strings.Join(names, ", ")+"]}")
}
