// Package api is one model of operations for Swagger 2 and OpenAPI 3.
//
// kin-openapi decodes a document's objects one at a time, out of the tree that
// package source holds. Its own loader would lose positions, order and exact
// numbers, and fail a whole document for one bad reference.
package api

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Document is one API.
type Document struct {
	Source  config.Source
	Title   string
	Version string
	// SHA256 is the digest of the document's text, where the server reports it.
	SHA256 string
	// Server is the base URL. It is relative, or empty, if the document does not give a full one.
	Server     string
	Schemes    []catalog.Scheme
	Operations []*Operation
	// DefaultSecurity is for operations that say nothing about theirs.
	DefaultSecurity [][]string
}

// Operation is a call that can become a tool.
type Operation struct {
	Pos      problem.Pos
	Document *Document
	// Method and Path are empty for a Go function.
	Method, Path             string
	ID, Summary, Description string
	Tags                     []string
	Deprecated               bool
	// Extensions holds the x- members: strings as they are, the rest as JSON.
	Extensions map[string]string

	// WrittenPath is the document's own spelling of Path, where it has a template for more than a value, or a prefix has moved.
	WrittenPath string
	// Server is set where it differs from the document's.
	Server string
	// Security lists alternatives of scheme names, and Scopes the scopes of each.
	Security, Scopes [][]string
	Params           []Param
	// Bodies are the ways to send a body, best first.
	Bodies []*Body
	Reply  Reply

	// Contract is set for a tool that the configuration defines.
	Contract *config.Tool
	// Problems keep the operation from becoming a tool.
	Problems problem.List
	// Notes say what of the document a tool does not offer.
	Notes []string
}

// Param is a parameter.
type Param struct {
	// Wire has the parameter's name, place and style.
	Wire   catalog.Arg
	Schema *schema.Schema
	// Hidden is the document's x-mcp-hidden, and Fixed its x-mcp-fixed.
	Hidden bool
	Fixed  catalog.JSON
}

// Body is a request body in one media type.
type Body struct {
	MediaType string
	// OtherTypes are the further media types that a file may have.
	OtherTypes []string
	Encoding   catalog.Encoding
	Required   bool
	Schema     *schema.Schema
	// Parts has the style and media type of a form's fields, by name.
	Parts map[string]catalog.Arg
	// Omit names the fields that carry the credential.
	Omit []string
	// Credentials has the scheme of each field that the server fills in with a credential.
	Credentials map[string]string

	// unnamed marks a body whose key in the document is no media type.
	unnamed bool
}

// Reply is the first successful response.
type Reply struct {
	Status    int
	MediaType string
	// File is set if the document declares the reply as bytes.
	File bool
	// Schema is nil unless the reply is JSON and the document describes it.
	Schema *schema.Schema
	// Example holds the document's example, if there is one.
	Example []any
	// Headers are those of every success, and Redirects the 3xx statuses that count as one.
	Headers   []string
	Redirects []int
	// Unwrap is the member of a contract's envelope that holds the result.
	Unwrap string
}

// Result is the schema of what the envelope holds, or else of the whole reply. It may be nil.
func (r *Reply) Result() *schema.Schema {
	if r.Unwrap != "" {
		return r.Schema.Flat().Property(r.Unwrap)
	}
	return r.Schema
}

// Compare orders operations by path, then by method.
func Compare(a, b *Operation) int {
	return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(a.Key(), b.Key()))
}

// Clone returns a copy of the document whose operations can be changed.
func (d *Document) Clone() *Document {
	clone := *d
	clone.Operations = make([]*Operation, len(d.Operations))
	for i, op := range d.Operations {
		clone.Operations[i] = op.Clone()
		clone.Operations[i].Document = &clone
	}
	return &clone
}

// Clone returns a copy whose parameters, notes and list of bodies can be changed. Schemas are shared.
func (op *Operation) Clone() *Operation {
	clone := *op
	clone.Params, clone.Bodies, clone.Notes = slices.Clone(op.Params), slices.Clone(op.Bodies), slices.Clone(op.Notes)
	return &clone
}

// Key is "METHOD /path", or the name of a Go function.
func (op *Operation) Key() string {
	if op.Method == "" {
		return op.ID
	}
	return op.Method + " " + op.Path
}

// Placeholder matches a {name} in a path or a server URL.
var Placeholder = regexp.MustCompile(`\{([^{}]*)\}`)

// Shape is a key or path without its placeholders' names, which do not tell operations apart.
func Shape(key string) string { return Placeholder.ReplaceAllString(key, "{}") }

// Schemas lists the schemas of the request.
func (op *Operation) Schemas() (schemas []*schema.Schema) {
	for _, p := range op.Params {
		schemas = append(schemas, p.Schema)
	}
	if len(op.Bodies) > 0 {
		schemas = append(schemas, op.Bodies[0].Schema)
	}
	return schemas
}

// Input is a field of the body, or a query parameter.
type Input struct {
	Name     string
	In       catalog.In
	Required bool
	Schema   *schema.Schema
}

// Inputs lists the fields of the best body, and then the query parameters.
func (op *Operation) Inputs() (inputs []Input) {
	if len(op.Bodies) > 0 {
		record := cmp.Or(op.Bodies[0].Schema.Record(), new(schema.Schema))
		for _, p := range record.Properties {
			if !p.Schema.Flat().ReadOnly {
				inputs = append(inputs, Input{p.Name, catalog.InField, record.Requires(p.Name), p.Schema})
			}
		}
	}
	for _, p := range op.Params {
		if p.Wire.In == catalog.InQuery {
			inputs = append(inputs, Input{p.Wire.Name, catalog.InQuery, p.Wire.Required, p.Schema})
		}
	}
	return inputs
}

// DropParams removes parameters, and notes why.
func (op *Operation) DropParams(why string, drop func(Param) bool) {
	op.Params = slices.DeleteFunc(op.Params, func(p Param) bool {
		if !drop(p) {
			return false
		}
		op.Notes = append(op.Notes, "the "+string(p.Wire.In)+" parameter "+p.Wire.Name+" is not an argument: "+why)
		return true
	})
}
