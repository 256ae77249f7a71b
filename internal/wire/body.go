package wire

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"mime"
	"mime/multipart"
	"net/http"
	"net/textproto"
	"strings"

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
	case catalog.EncodingJSON:
		r.Body = value.Append(nil, body)
	case catalog.EncodingText:
		r.Body = []byte(text(body))
	case catalog.EncodingBinary:
		r.Body, err = decodeFile("body", body)
	case catalog.EncodingForm:
		r.Body, err = r.form(fields)
	case catalog.EncodingMultipart:
		// Nobody can make content hold its own hash, and the same call gives the same bytes.
		sum := sha256.Sum256(value.Append(nil, fields))
		boundary := hex.EncodeToString(sum[:16])
		mediaType += "; boundary=" + boundary
		r.Body, err = r.multipart(fields, boundary)
	}
	r.Header["Content-Type"] = []string{mediaType}
	return err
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
		field := r.field(name)
		found := pairs(field.Style, name, fields[name], Escape, Escape)
		if err := checkSpread(r.Tool, field, found); err != nil {
			return nil, err
		}
		form = append(form, found...)
	}
	return []byte(join(form, "&")), nil
}

type part struct {
	name, filename, mediaType string
	content                   []byte
}

func (r *Request) multipart(fields value.Object, boundary string) ([]byte, error) {
	var body bytes.Buffer
	w := multipart.NewWriter(&body)
	if err := w.SetBoundary(boundary); err != nil {
		return nil, err
	}
	for _, name := range value.Names(fields) {
		parts, err := partsOf(r.field(name), fields[name])
		if err != nil {
			return nil, err
		}
		for _, p := range parts {
			if err := p.write(w); err != nil {
				return nil, err
			}
		}
	}
	err := w.Close()
	return body.Bytes(), err
}

func partsOf(arg *catalog.Arg, v any) (parts []part, err error) {
	name := arg.WireName()
	if v == nil {
		return nil, nil
	}
	if !arg.File && arg.Style != "" {
		for _, p := range pairs(arg.Style, name, v, verbatim, verbatim) {
			parts = append(parts, part{name: p.name, mediaType: arg.MediaType, content: []byte(p.value)})
		}
		return parts, nil
	}
	items, isList := v.([]any)
	if !isList {
		items = []any{v}
	}
	for _, item := range items {
		p := part{name: name, mediaType: arg.MediaType, content: []byte(text(item))}
		if _, isObject := item.(value.Object); isObject {
			p.mediaType = cmp.Or(p.mediaType, "application/json")
		} else if arg.File {
			if p.content, err = decodeFile(arg.Name, item); err != nil {
				return nil, err
			}
			p.nameFile(text(item))
		}
		parts = append(parts, p)
	}
	return parts, nil
}

// nameFile takes the file's type and name from a data URL if there is one.
// Many APIs judge an upload by them.
func (p *part) nameFile(source string) {
	if head, ok := dataURLHead(source); ok {
		if mediaType, params, err := mime.ParseMediaType(head); err == nil {
			p.mediaType, p.filename = mediaType, params["name"]
		}
	}
	p.mediaType = cmp.Or(p.mediaType, http.DetectContentType(p.content))
	if p.filename == "" {
		p.filename = strings.TrimSuffix(p.name, "[]")
		if kind, subtype, _ := strings.Cut(p.mediaType, "/"); kind == "image" || subtype == "pdf" || subtype == "zip" {
			p.filename += "." + subtype
		}
	}
}

var quoteName = strings.NewReplacer(`"`, "%22", "\r", "%0D", "\n", "%0A", `\`, `\\`)

func (p *part) write(w *multipart.Writer) error {
	disposition := `form-data; name="` + quoteName.Replace(p.name) + `"`
	if p.filename != "" {
		disposition += `; filename="` + quoteName.Replace(p.filename) + `"`
	}
	header := textproto.MIMEHeader{"Content-Disposition": {disposition}}
	if p.mediaType != "" {
		header.Set("Content-Type", p.mediaType)
	}
	content, err := w.CreatePart(header)
	if err == nil {
		_, err = content.Write(p.content)
	}
	return err
}

func dataURLHead(source string) (head string, ok bool) {
	rest, isURL := strings.CutPrefix(source, "data:")
	head, _, isBase64 := strings.Cut(rest, ";base64,")
	return head, isURL && isBase64
}

func decodeFile(name string, v any) ([]byte, error) {
	source := text(v)
	if _, ok := dataURLHead(source); ok {
		_, source, _ = strings.Cut(source, ";base64,")
	}
	content, err := base64.StdEncoding.DecodeString(source)
	if err != nil {
		return nil, fault.Invalid("$.%s: must be the file's content in base64", name)
	}
	return content, nil
}
