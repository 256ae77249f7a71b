package infer

import (
	"cmp"
	"slices"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Operation is the evidence that a document offers.
type Operation struct {
	Method, Path             string
	ID, Summary, Description string
	Tags, Scopes             []string
	// Extensions holds the operation's x- members: strings as they are, the rest as JSON.
	Extensions map[string]string
	// Headers names the header parameters.
	Headers []string
	// Fields names the other parameters and the body's properties, to two levels ("amount", "amount.currency").
	Fields []string
	// ResultFields names the top-level properties of a successful reply.
	ResultFields []string
}

// Describe collects the evidence about an operation.
func Describe(op *api.Operation) Operation {
	e := Operation{
		Method: cmp.Or(op.Method, "POST"), Path: op.Path, ID: op.ID, Summary: op.Summary, Description: op.Description,
		Tags: op.Tags, Scopes: slices.Concat(op.Scopes...), Extensions: op.Extensions,
	}
	for _, p := range op.Params {
		if p.Wire.In == catalog.InHeader {
			e.Headers = append(e.Headers, p.Wire.Name)
		} else {
			e.Fields = append(e.Fields, p.Wire.Name)
		}
	}
	if len(op.Bodies) > 0 {
		e.Fields = append(e.Fields, fieldNames(op.Bodies[0].Schema, 2)...)
	}
	e.ResultFields = fieldNames(op.Reply.Result(), 1)
	return e
}

func fieldNames(s *schema.Schema, levels int) (names []string) {
	if s == nil || levels == 0 {
		return nil
	}
	for _, p := range cmp.Or(s.Record(), new(schema.Schema)).Properties {
		names = append(names, p.Name)
		for _, inner := range fieldNames(p.Schema, levels-1) {
			names = append(names, p.Name+"."+inner)
		}
	}
	return names
}
