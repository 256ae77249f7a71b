// Package crosscheck gets a second opinion from kin-openapi: on a document, and on the requests that mcpgen builds from it.
//
// The two share only the parsed tree. What the tree means, kin-openapi works out for itself.
package crosscheck

import (
	"context"

	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
)

// Report lists what kin-openapi finds in a document and in the sample requests of its tools, as warnings and notes.
// None is a finding, because kin-openapi also objects to much that real APIs accept.
func Report(ctx context.Context, loader *source.Loader, file *source.File, tools []*surface.Entry) (report problem.List) {
	d, err := Load(loader, file)
	if err != nil {
		report.Add(file.Root.Pos(), "warning: kin-openapi cannot read this document, so it has checked nothing: %s", brief(err.Error()))
		return report
	}
	for _, p := range d.Validate(ctx) {
		report.Add(p.Pos, "warning: %s", p.Message)
	}
	var unchecked []string
	for _, e := range tools {
		verdict := d.CheckSample(ctx, e)
		for _, reason := range verdict.Refused {
			report.Add(e.Operation.Pos, "warning: kin-openapi refuses the sample request of %s (%s); if the API would too, give the tool an example in an override", e.Name, reason)
		}
		if verdict.Unchecked != nil {
			unchecked = append(unchecked, e.Name+" ("+verdict.Unchecked[0]+")")
		}
	}
	if unchecked != nil {
		report.Add(file.Root.Pos(), "note: kin-openapi cannot decode a part of %d of %d sample requests, such as that of %s", len(unchecked), len(tools), unchecked[0])
	}
	return report.Sorted()
}
