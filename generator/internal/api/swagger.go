package api

import (
	"cmp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi2"

	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func (r *reader) swaggerServer() string {
	host, base := r.root.Get("host").Str(), "/"+strings.TrimPrefix(r.root.Get("basePath").Str(), "/")
	if host == "" {
		return r.absolute(base)
	}
	if schemes := r.root.Get("schemes").Strings(); slices.Contains(schemes, "http") && !slices.Contains(schemes, "https") {
		return "http://" + host + base
	}
	return "https://" + host + base
}

var collectionFormats = map[string]catalog.Style{
	"": catalog.StyleComma, "csv": catalog.StyleComma, "multi": "",
	"ssv": catalog.StyleSpaceDelimited, "tsv": catalog.StyleTabDelimited, "pipes": catalog.StylePipeDelimited,
}

func (r *reader) readSwaggerRequest(op *Operation, n *source.Node, params []*source.Node) {
	consumes := cmp.Or(n.Get("consumes"), r.root.Get("consumes")).Strings()
	form, parts, withFile := schema.Of("object"), map[string]catalog.Arg{}, false
	for _, param := range params {
		var read openapi2.Parameter
		if !decode(param, &read, &op.Problems, "name", "in", "required", "collectionFormat") {
			continue
		}
		if read.In == "body" {
			s := r.described(r.schemas.Read(param.Get("schema")), param)
			op.Bodies = swaggerBodies(consumes, s, read.Required)
			continue
		}
		s := r.described(r.schemas.Read(cmp.Or(param.Get("schema"), param)), param)
		arg := catalog.Arg{Name: read.Name, In: catalog.In(read.In), Required: read.Required}
		if s.Is("array") {
			arg.Style = collectionFormats[read.CollectionFormat]
		}
		if read.In != "formData" {
			r.addParam(op, param, arg, s)
			continue
		}
		form.Properties, parts[read.Name] = append(form.Properties, schema.Property{Name: read.Name, Schema: s}), arg
		withFile = withFile || s.IsFile()
		if read.Required {
			form.Required = append(form.Required, read.Name)
		}
	}
	if form.Properties == nil {
		return
	}
	if op.Bodies != nil {
		op.Problems.Add(n.Pos(), "an operation cannot have both body and formData parameters; remove one kind")
	}
	mediaType := "application/x-www-form-urlencoded"
	if withFile || slices.Contains(consumes, "multipart/form-data") && !slices.Contains(consumes, mediaType) {
		mediaType = "multipart/form-data"
	}
	op.Bodies = []*Body{newBody(mediaType, form, form.Required != nil)}
	op.Bodies[0].Parts = parts
}

func swaggerBodies(consumes []string, s *schema.Schema, required bool) (bodies []*Body) {
	if s.Flat().Binary {
		// JSON is often only the document's default.
		consumes = slices.DeleteFunc(slices.Clone(consumes), IsJSON)
		if len(consumes) == 0 {
			consumes = []string{"application/octet-stream"}
		}
	}
	if consumes == nil {
		consumes = []string{"application/json"}
	}
	for _, mediaType := range consumes {
		bodies = append(bodies, newBody(mediaType, s, required))
	}
	return bodies
}
