package infer

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// A body is read to maxDepth levels. The last level stops at maxFields names, since shared schemas multiply.
const (
	maxDepth  = 3
	maxFields = 500
)

// maxEnvelope is the most properties that an envelope has, as in {"data", "errors", "meta"}.
const maxEnvelope = 3

// Operation is the evidence that a document offers.
type Operation struct {
	Method, Path             string
	ID, Summary, Description string
	Tags, Scopes             []string
	// Extensions holds the operation's x- members: strings as they are, the rest as JSON.
	Extensions map[string]string
	// Headers names the header parameters.
	Headers []string
	// Fields names the query's parameters and the body's properties, nested ones with dots ("items", "items.price").
	Fields []string
	// FieldNotes has the descriptions of the query's parameters and of the body's top-level properties.
	FieldNotes []string
	// ResultFields names the top-level properties of a successful reply, and for a write those inside its envelope.
	ResultFields []string
	// Creation is the operation that makes the object which the path's last parameter picks, if there is one.
	Creation *Operation
	// Money and Access say how much of the operation's document is about money, and about who has access.
	Money, Access Extent
}

// describe collects what an operation says about itself.
func describe(op *api.Operation) Operation {
	e := Operation{
		Method: cmp.Or(op.Method, "POST"), Path: op.Path, ID: op.ID, Summary: op.Summary, Description: op.Description,
		Tags: op.Tags, Scopes: slices.Concat(op.Scopes...), Extensions: op.Extensions,
	}
	for _, p := range op.Params {
		switch p.Wire.In {
		case catalog.InPath: // It only picks the object that the path speaks of.
		case catalog.InHeader:
			e.Headers = append(e.Headers, p.Wire.Name)
		default:
			e.Fields = append(e.Fields, p.Wire.Name)
			e.noteField(p.Schema)
		}
	}
	if len(op.Bodies) > 0 && op.Bodies[0].Schema != nil {
		ownCredential := func(name string) bool { return op.Bodies[0].Credentials[name] != "" }
		e.Fields = append(e.Fields, slices.DeleteFunc(fieldNames(op.Bodies[0].Schema), ownCredential)...)
		for _, p := range properties(op.Bodies[0].Schema) {
			e.noteField(p.Schema)
		}
	}
	if result := op.Reply.Result(); result != nil {
		e.ResultFields = resultNames(result, op.Method != http.MethodGet)
	}
	return e
}

func (e *Operation) noteField(s *schema.Schema) {
	if s != nil && !s.Flat().ReadOnly {
		e.FieldNotes = append(e.FieldNotes, cmp.Or(s.Description, s.Flat().Description))
	}
}

// resultNames lists a result's properties. With unwrap, a small one is taken for an envelope and its members' are listed too.
func resultNames(s *schema.Schema, unwrap bool) (names []string) {
	members := cmp.Or(s.Record(), new(schema.Schema)).Properties
	for _, p := range members {
		names = append(names, p.Name)
		if unwrap && len(members) <= maxEnvelope {
			names = append(names, resultNames(p.Schema, false)...)
		}
	}
	return names
}

// fieldNames lists the properties that a body can set, level by level, looking through arrays.
func fieldNames(s *schema.Schema) (names []string) {
	level := []schema.Property{{Schema: s}}
	for depth := range maxDepth {
		var next []schema.Property
		for _, parent := range level {
			if depth > 1 && len(names) > maxFields {
				break
			}
			for _, p := range properties(cmp.Or(parent.Schema.Flat().Items, parent.Schema)) {
				if p.Schema.Flat().ReadOnly {
					continue
				}
				if depth > 0 {
					p.Name = parent.Name + "." + p.Name
				}
				names, next = append(names, p.Name), append(next, p)
			}
		}
		level = next
	}
	return names
}

func properties(s *schema.Schema) []schema.Property {
	if s == nil {
		return nil
	}
	if record := s.Record(); record != nil {
		return record.Properties
	}
	// A union may offer an object beside a string, or a list beside null.
	var all []schema.Property
	for _, variant := range s.Variants() {
		all = append(all, cmp.Or(variant.Items, variant).Flat().Properties...)
	}
	return all
}
