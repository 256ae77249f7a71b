package code

import (
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
)

func pageOf(tool *toolset.Tool, _ []byte, _ result.Result) ([]byte, error) {
	return nil, fault.Invalid("%s is not known to be a paged list; call it in a loop instead", tool.Name)
}
