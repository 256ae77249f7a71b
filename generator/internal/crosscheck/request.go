package crosscheck

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// CheckSample holds the request of a tool's example to the document.
// A tool that has no such request, or that a contract adds to the document, has nothing to be held to.
func (d *Document) CheckSample(ctx context.Context, e *surface.Entry) (v Verdict) {
	route := d.route(e.Operation)
	switch {
	case e.Example == nil || e.Example.Request == nil || route == nil && e.Operation.Contract != nil:
		return v
	case route == nil:
		return Verdict{Unchecked: []string{"it does not find the operation"}}
	}
	request, err := replay(ctx, e.Example.Request)
	if err != nil {
		return Verdict{Refused: []string{err.Error()}}
	}
	input := &openapi3filter.RequestValidationInput{Request: request, Route: route, Options: &openapi3filter.Options{
		SkipSettingDefaults:     true,
		SchemaValidationOptions: []openapi3.SchemaValidationOption{openapi3.SetSchemaRegexCompiler(compilePattern)},
	}}
	input.PathParams = pathValues(e.Operation, request.URL.EscapedPath())
	if input.PathParams == nil {
		return Verdict{Refused: []string{fmt.Sprintf("the path %s does not match %s", request.URL.EscapedPath(), route.Path)}}
	}
	addQueryValues(input.PathParams, e.Operation, request.URL.Query())
	for _, p := range parameters(route) {
		switch {
		case p.In == openapi3.ParameterInPath && touchesAnother(route.Path, p.Name):
			v.Unchecked = append(v.Unchecked, "the path parameter "+p.Name+": nothing divides it from the one beside it")
		case !addedWhenSent(e, p):
			v.judge(fmt.Sprintf("the %s parameter %s", p.In, p.Name), p.Schema, func() error { return openapi3filter.ValidateParameter(ctx, input, decodable(*p)) })
		}
	}
	if body := route.Operation.RequestBody; body != nil && body.Value != nil {
		v.judgeBody(ctx, input, *body.Value, e.Operation)
	} else if request.ContentLength > 0 {
		v.Refused = append(v.Refused, "the body: the operation takes none")
	}
	return v
}

func touchesAnother(path, name string) bool {
	return strings.Contains(path, "}{"+name+"}") || strings.Contains(path, "{"+name+"}{")
}

func (v *Verdict) judgeBody(ctx context.Context, input *openapi3filter.RequestValidationInput, body openapi3.RequestBody, op *api.Operation) {
	var decodedBy *openapi3.SchemaRef
	mediaType := input.Request.Header.Get("Content-Type")
	if media := body.Content.Get(mediaType); media != nil && media.Schema != nil && media.Schema.Value != nil && len(op.Bodies) > 0 {
		// A credential that the document puts in the body is sent by a security scheme.
		s := *media.Schema.Value
		s.Required = slices.DeleteFunc(slices.Clone(s.Required), func(name string) bool { return slices.Contains(op.Bodies[0].Omit, name) })
		body.Content = openapi3.Content{mediaType: {Schema: s.NewRef(), Encoding: media.Encoding}}
		if !api.IsJSON(mediaType) {
			decodedBy = media.Schema
		}
	}
	v.judge("the body", decodedBy, func() error { return openapi3filter.ValidateRequestBody(ctx, input, &body) })
}

// decodable returns a parameter with a schema that openapi3filter can decode text by. Text is never null, and with no type it is a string.
func decodable(p openapi3.Parameter) *openapi3.Parameter {
	if p.Schema == nil || p.Schema.Value == nil {
		return &p
	}
	s := *p.Schema.Value
	types := openapi3.Types(slices.DeleteFunc(slices.Clone(s.Type.Slice()), func(name string) bool { return name == openapi3.TypeNull }))
	if len(types) > 0 {
		s.Type = &types
	} else if s.Enum == nil && len(s.AllOf)+len(s.AnyOf)+len(s.OneOf) == 0 {
		s.Type = &openapi3.Types{openapi3.TypeString}
	}
	p.Schema = s.NewRef()
	return &p
}

// route is nil if kin-openapi does not have the operation.
func (d *Document) route(op *api.Operation) *routers.Route {
	if d.model.Paths == nil {
		return nil
	}
	item := d.model.Paths.Find(op.Path)
	if item == nil || item.Operations()[op.Method] == nil {
		return nil
	}
	return &routers.Route{Spec: d.model, Path: op.Path, PathItem: item, Method: op.Method, Operation: item.Operations()[op.Method]}
}

// parameters returns the operation's parameters, and those of its path that it does not replace.
func parameters(route *routers.Route) (all []*openapi3.Parameter) {
	for _, ref := range slices.Concat(route.Operation.Parameters, route.PathItem.Parameters) {
		if ref != nil && ref.Value != nil && !slices.ContainsFunc(all, func(p *openapi3.Parameter) bool { return p.In == ref.Value.In && p.Name == ref.Value.Name }) {
			all = append(all, ref.Value)
		}
	}
	return all
}

// addedWhenSent is true of what no sample records: credentials, the idempotency key, and the headers of the source and the connection.
func addedWhenSent(e *surface.Entry, p *openapi3.Parameter) bool {
	document, named := e.Operation.Document, func(name string) bool { return strings.EqualFold(name, p.Name) }
	if slices.ContainsFunc(document.Schemes, func(s catalog.Scheme) bool { return string(s.In) == p.In && named(s.Wire) }) {
		return true
	}
	headers := strings.Fields("Accept Accept-Encoding Authorization Connection Content-Length Content-Type Host Transfer-Encoding")
	headers = slices.AppendSeq(headers, maps.Keys(document.Source.Headers))
	if e.Safety.Keyed() {
		headers = append(headers, cmp.Or(e.Safety.KeyHeader, "Idempotency-Key"))
	}
	return p.In == openapi3.ParameterInHeader && slices.ContainsFunc(headers, named)
}
