// Package contract makes tools from a folder of JSON Schema files, such as Pydantic exports.
package contract

import (
	"cmp"
	"net/http"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

type binder struct {
	config   *config.Config
	loader   *source.Loader
	schemas  *schema.Reader
	problems problem.List
}

// Bind returns the documents with the configuration's tools added. If there is no document, the tools get one of their own.
func Bind(c *config.Config, loader *source.Loader, schemas *schema.Reader, read []*api.Document) ([]*api.Document, error) {
	var documents []*api.Document
	for _, d := range read {
		documents = append(documents, d.Clone())
	}
	b := &binder{config: c, loader: loader, schemas: schemas}
	if c.Contracts.Manifest != "" {
		b.problems.Absorb(c.Contracts.At("manifest"), verify(loader, c.Path(c.Contracts.Manifest), c.Path(c.Contracts.Path)))
	}
	if len(documents) == 0 {
		own := &api.Document{Server: strings.TrimRight(c.Contracts.Server, "/")}
		own.Authenticate(c.Contracts.Auth)
		documents = []*api.Document{own}
	}
	for i := range c.Tools {
		b.bind(&c.Tools[i], operationOf(&c.Tools[i], documents))
	}
	return documents, b.problems.Err()
}

// operationOf returns the operation that the tool takes over, or a new one.
func operationOf(tool *config.Tool, documents []*api.Document) *api.Operation {
	for _, d := range documents {
		for _, op := range d.Operations {
			if op.Contract == nil && op.Method != "" && api.Shape(op.Key()) == api.Shape(tool.HTTP) {
				return op
			}
		}
	}
	d := documents[0]
	op := &api.Operation{Pos: tool.Pos(), Document: d, ID: tool.Name, Security: d.DefaultSecurity, Reply: api.Reply{Status: http.StatusOK}}
	op.Method, op.Path, _ = strings.Cut(tool.HTTP, " ")
	op.MatchPath()
	d.Operations = append(d.Operations, op)
	return op
}

func (b *binder) bind(tool *config.Tool, op *api.Operation) {
	op.Contract, op.Summary, op.Description = tool, cmp.Or(tool.Title, op.Summary), cmp.Or(tool.Description, op.Description)
	if tool.Group != "" {
		op.Tags = []string{tool.Group}
	}
	if input := b.read(tool.Input, tool.At("input")); input != nil {
		op.Description = cmp.Or(op.Description, input.Flat().Description)
		b.bindInput(op, input)
	}
	output := b.read(tool.Output, tool.At("output"))
	if output == nil {
		return
	}
	op.Reply.Schema, op.Reply.MediaType, op.Reply.Example = output, "application/json", nil
	if envelope := b.config.Contracts.Envelope; envelope != "" && output.Flat().Property(envelope) != nil {
		op.Reply.Unwrap = envelope
		if tool.Function { // a function returns no envelope
			op.Reply.Schema, op.Reply.Unwrap = output.Flat().Property(envelope), ""
		}
	}
}

func (b *binder) read(reference string, at problem.Pos) *schema.Schema {
	if reference == "" {
		return nil
	}
	name, fragment, _ := strings.Cut(reference, "#")
	file, err := b.loader.Open(filepath.Join(b.config.Path(b.config.Contracts.Path), name))
	if b.problems.Absorb(at, err) {
		return nil
	}
	n := file.Root.At(fragment)
	if n == nil {
		b.problems.Add(at, "%s has nothing at #%s", name, fragment)
		return nil
	}
	s := b.schemas.ReadDefinition(n)
	b.problems = append(b.problems, b.schemas.Problems(s)...)
	return s
}

// bindInput sends each property where the operation has a parameter of its
// name. The others go in the body, or in the query if the method has no body.
func (b *binder) bindInput(op *api.Operation, input *schema.Schema) {
	record := cmp.Or(input.Record(), input.Flat())
	inQuery := slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodDelete}, op.Method) && op.Bodies == nil
	if !record.Is("object") && (inQuery || op.Method == "") {
		b.problems.Add(op.Contract.At("input"), "the input must be an object, whose properties are the arguments")
	}
	body := &api.Body{MediaType: "application/json", Encoding: catalog.EncodingJSON}
	if op.Bodies != nil {
		body = new(*op.Bodies[0])
	}
	var bound []string
	for _, p := range record.Properties {
		i := slices.IndexFunc(op.Params, func(param api.Param) bool { return param.Wire.Name == p.Name })
		if i < 0 && inQuery {
			i, op.Params = len(op.Params), append(op.Params, api.Param{Wire: catalog.Arg{Name: p.Name, In: catalog.InQuery}})
		}
		if i >= 0 {
			param := &op.Params[i]
			param.Schema, param.Wire.Required = p.Schema, record.Requires(p.Name) || param.Wire.In == catalog.InPath
			bound = append(bound, p.Name)
		}
	}
	if inQuery {
		return
	}
	body.Schema, body.Required = input, true
	if bound != nil {
		body.Schema = input.Without(bound)
	}
	op.Bodies = []*api.Body{body}
}
