package api

import (
	"cmp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"golang.org/x/net/http/httpguts"

	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func (r *reader) readRequest(op *Operation, n *source.Node, params []*source.Node) {
	for _, param := range params {
		r.readParam(op, param)
	}
	body := r.deref(n.Get("requestBody"), &op.Problems)
	if content := body.Get("content"); body.Get("schema") != nil && content == nil || len(body.Items())+len(content.Items()) > 0 || body.Str()+content.Str() != "" {
		op.Problems.Add(body.Pos(), "a request body must have the form content: {MEDIA/TYPE: {schema: ...}}")
	}
	for _, media := range body.Get("content").Members() {
		mediaType := media.Key
		media = r.deref(media, &op.Problems)
		s := r.schemas.Read(media.Get("schema"))
		if item := media.Get("itemSchema"); item != nil { // OpenAPI 3.2
			s = listOf(r.schemas.Read(item))
		}
		b := newBody(mediaType, r.described(s, body), body.Get("required").True())
		for _, field := range media.Get("encoding").Members() {
			var encoding openapi3.Encoding
			if decode(field, &encoding, &op.Problems, "contentType", "style", "explode") {
				b.Parts[field.Key] = partOf(&encoding)
			}
		}
		op.Bodies = append(op.Bodies, b)
	}
}

func partOf(encoding *openapi3.Encoding) (part catalog.Arg) {
	if !strings.ContainsAny(encoding.ContentType, "*,") && httpguts.ValidHeaderFieldValue(encoding.ContentType) {
		part.MediaType = encoding.ContentType
	}
	if encoding.Style != "" || encoding.Explode != nil {
		part.Style = queryStyle(encoding.Style, encoding.Explode)
	} else if IsJSON(part.MediaType) {
		part.Style = catalog.StyleJSON
	}
	return part
}

// described puts the description of a parameter or a body on its schema.
func (r *reader) described(s *schema.Schema, holder *source.Node) *schema.Schema {
	s.Description = cmp.Or(schema.Text(r.loader, holder.Get("description")), s.Description)
	s.Deprecated = s.Deprecated || holder.Get("deprecated").True()
	example := holder.Get("example")
	if named := holder.Get("examples").Members(); example == nil && len(named) > 0 {
		example = named[0].Get("value")
	}
	if example != nil && example.Kind < source.Array {
		s.Exemplify(example.Value())
	}
	return s
}

func (r *reader) readParam(op *Operation, n *source.Node) {
	var read openapi3.Parameter
	if !decode(n, &read, &op.Problems, "name", "in", "required", "style", "explode", "allowReserved") {
		return
	}
	// Documents converted from Swagger by hand keep the type on the parameter.
	at := n.Get("schema")
	if at == nil && n.Get("type") != nil {
		at = n
	}
	arg := catalog.Arg{Name: read.Name, In: catalog.In(read.In), Required: read.Required, AllowReserved: read.AllowReserved && read.In == "query"}
	switch read.In {
	case "query", "cookie":
		arg.Style = queryStyle(read.Style, read.Explode)
	case "path", "header":
		arg.Explode = read.Explode != nil && *read.Explode
		if read.Style == "label" || read.Style == "matrix" {
			arg.Style = catalog.Style(read.Style)
		}
	}
	for _, media := range n.Get("content").Members() {
		at = media.Get("schema")
		if IsJSON(media.Key) {
			arg.Style = catalog.StyleJSON
		}
	}
	r.addParam(op, n, arg, r.described(r.schemas.Read(at), n))
}

func (r *reader) addParam(op *Operation, n *source.Node, arg catalog.Arg, s *schema.Schema) {
	switch {
	case arg.Name == "" && n.Get("name") != nil && !arg.Required: // a blank row of an exported collection
		r.loader.Warnings.Add(n.Pos(), "this optional parameter is ignored, as its name is empty; an overlay can correct it")
		return
	case arg.Name == "":
		op.Problems.Add(n.Pos(), "this parameter has no name; give it one")
		return
	case !slices.Contains([]catalog.In{catalog.InPath, catalog.InQuery, catalog.InHeader, catalog.InCookie}, arg.In):
		op.Problems.Add(n.Pos(), "the parameter %s is in %q; mcpgen sends path, query, header and cookie parameters", arg.Name, arg.In)
		return
	case arg.In == catalog.InHeader && !httpguts.ValidHeaderFieldName(arg.Name):
		op.Problems.Add(n.Pos(), "%q cannot be the name of a header; correct it", arg.Name)
		return
	}
	s.Describe(arg.Name)
	p := Param{Wire: arg, Schema: s, Hidden: n.Get("x-mcp-hidden").True(), Fixed: s.Flat().Fixed}
	p.Wire.Required = arg.Required || arg.In == catalog.InPath
	if arg.In == catalog.InPath {
		p.Wire.Segments = markedSegments(n, s)
	}
	if fixed := n.Get("x-mcp-fixed"); fixed != nil {
		p.Fixed = schema.Literal(s.Flat(), fixed)
	}
	op.Params = append(op.Params, p)
}

// queryStyle folds explode into the style. It is on by default only for the form style.
func queryStyle(style string, explode *bool) catalog.Style {
	switch style {
	case "deepObject":
		return catalog.StyleDeepObject
	case "spaceDelimited", "pipeDelimited":
		if explode == nil || !*explode {
			return catalog.Style(style)
		}
	default:
		if explode != nil && !*explode {
			return catalog.StyleComma
		}
	}
	return ""
}
