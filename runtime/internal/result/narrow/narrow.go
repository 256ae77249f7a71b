package narrow

import (
	"cmp"
	"math"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
)

// Narrower is the stage that selects from a client's result and cuts it to size.
type Narrower struct {
	// Budget is the most bytes to return, or 0 for no limit.
	Budget int
}

// Narrow returns the part of a redacted result that the caller asked for and that fits.
func (n Narrower) Narrow(tool *catalog.Tool, whole result.Result, fields []string, skip int) result.Result {
	cut := Cut{Budget: cmp.Or(n.Budget, math.MaxInt), Skip: skip, Repeatable: tool.Narrowable, KeepShape: tool.Promises()}
	switch whole.MediaType {
	case result.JSON:
		cut.Fields = fields
	case result.Text:
	default:
		return whole
	}
	if len(whole.Body) > cut.Budget || cut.Skip > 0 || cut.Fields != nil {
		whole.Body, whole.MediaType = cut.Fit(whole.AsJSON()), result.JSON
	}
	return whole
}
