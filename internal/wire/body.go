package wire

import (
	"fmt"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

func (r *Request) setBody(args value.Object) (err error) {
	plan := r.Tool.Request.Body
	if plan == nil {
		return nil
	}
	body, present := r.Tool.Body(args)
	if !present {
		return nil
	}
	mediaType := plan.MediaType
	fields, isObject := body.(value.Object)
	if !isObject && body != nil && (plan.Encoding == catalog.EncodingForm || plan.Encoding == catalog.EncodingMultipart) {
		return fault.Invalid("$.body: must be an object, as it is sent as a form")
	}
	switch plan.Encoding {
	case catalog.EncodingText:
		r.Body = []byte(text(body))
	case catalog.EncodingBinary:
		r.Body, mediaType, err = fileBody(plan.MediaType, text(body))
	case catalog.EncodingForm:
		r.Body, err = r.form(fields)
	case catalog.EncodingMultipart:
		var boundary string
		r.Body, boundary, err = r.multipart(fields)
		mediaType += "; boundary=" + boundary
	default:
		r.Body, err = Marshal(plan, body)
	}
	r.Header["Content-Type"] = []string{mediaType}
	return err
}

// Marshal writes a value as a body in JSON, JSON Lines, YAML or XML.
func Marshal(plan *catalog.Body, body any) ([]byte, error) {
	switch plan.Encoding {
	case catalog.EncodingJSON:
		return value.Append(nil, body), nil
	case catalog.EncodingLines:
		return jsonLines(body), nil
	case catalog.EncodingYAML:
		return appendYAML(nil, body, "")[1:], nil
	case catalog.EncodingXML:
		return marshalXML(plan.XML, body)
	}
	return nil, fmt.Errorf("a %s body is not made from one value", plan.Encoding)
}

func jsonLines(body any) (lines []byte) {
	for _, item := range asList(body) {
		lines = append(value.Append(lines, item), '\n')
	}
	return lines
}

func asList(v any) []any {
	if items, isList := v.([]any); isList {
		return items
	}
	return []any{v}
}

// field is the plan for one field of the body. Those that the schema does not name nest.
func (r *Request) field(name string) *catalog.Arg {
	for i := range r.Tool.Args {
		if arg := &r.Tool.Args[i]; arg.In == catalog.InField && arg.WireName() == name {
			return arg
		}
	}
	return &catalog.Arg{Name: name, In: catalog.InField, Style: catalog.StyleBrackets}
}

func (r *Request) form(fields value.Object) ([]byte, error) {
	var form []pair
	for _, name := range value.Names(fields) {
		found, err := checkedPairs(r.Tool, r.field(name), fields[name], Escape)
		if err != nil {
			return nil, err
		}
		form = append(form, found...)
	}
	return join(form, "&"), nil
}
