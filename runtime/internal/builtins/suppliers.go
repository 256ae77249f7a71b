package builtins

import (
	"slices"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

const (
	// suppliedMatches is how many of the best matches have the suppliers of their ids offered with them.
	suppliedMatches = 3
	// No supplier takes the place of one of the keptMatches best matches.
	keptMatches = 5
)

// supplier returns the read that lists an argument's ids, or nil if the caller may not use it.
func (f finder) supplier(caller *call.Caller, s catalog.Supplier) *catalog.Tool {
	if t := f.Tools.Get(s.Tool); t != nil && f.Tools.May(caller, t) {
		return t.Tool
	}
	return nil
}

// idsFrom names, by argument, the reads that list a tool's ids.
func (f finder) idsFrom(caller *call.Caller, t *catalog.Tool) map[string]string {
	reads := map[string]string{}
	for _, s := range t.Suppliers {
		if f.supplier(caller, s) != nil {
			reads[s.Argument] = s.Tool
		}
	}
	return reads
}

// withSuppliers adds the reads that list the ids which the best matches require. They take the places of the worst matches.
func (f finder) withSuppliers(caller *call.Caller, matches []*catalog.Tool, limit int) []*catalog.Tool {
	kept := min(len(matches), keptMatches)
	var suppliers []*catalog.Tool
	for _, t := range matches[:min(len(matches), suppliedMatches)] {
		for _, s := range t.Suppliers {
			if read := f.supplier(caller, s); read != nil && !slices.Contains(matches[:kept], read) && !slices.Contains(suppliers, read) {
				suppliers = append(suppliers, read)
			}
		}
	}
	others := slices.DeleteFunc(slices.Clone(matches[kept:]), func(t *catalog.Tool) bool { return slices.Contains(suppliers, t) })
	offered := slices.Concat(matches[:kept], suppliers, others)
	return offered[:min(len(offered), limit)]
}
