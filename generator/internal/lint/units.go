package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// unitsAdvice says how to state the units that the document leaves open. It is empty if there are none.
func unitsAdvice(c *catalog.Catalog) string {
	var open []string
	for _, t := range c.Tools {
		if i := slices.IndexFunc(t.Safety.Money, func(m catalog.Money) bool { return m.Units == "" }); i >= 0 {
			open = append(open, t.Safety.Money[i].Path+" of "+t.Name)
		}
	}
	if open == nil {
		return ""
	}
	return fmt.Sprintf("an approver is shown a bare number for %s, as the document does not say how that counts money; "+
		"write units: minor (15000 is 150 dollars) or units: major, at the top of this file or in a rule", spell.Clip(strings.Join(open, ", "), 200))
}
