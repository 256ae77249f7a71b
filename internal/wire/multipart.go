package wire

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

type part struct {
	name, filename, mediaType string
	content                   []byte
}

// multipart writes the fields in the schema's order, since some APIs read a file only after the fields that describe it.
func (r *Request) multipart(fields value.Object) (body []byte, boundary string, err error) {
	var parts []part
	for _, name := range r.fieldOrder(fields) {
		found, err := partsOf(r.field(name), fields[name])
		if err != nil {
			return nil, "", err
		}
		parts = append(parts, found...)
	}
	boundary = boundaryFor(parts)
	size := len(boundary) + 8
	for _, p := range parts {
		size += len(boundary) + len(p.name) + len(p.filename) + len(p.mediaType) + len(p.content) + 100
	}
	body = make([]byte, 0, size)
	for _, p := range parts {
		body = append(body, "--"+boundary+"\r\n"+p.header()+"\r\n"...)
		body = append(append(body, p.content...), "\r\n"...)
	}
	return append(body, "--"+boundary+"--\r\n"...), boundary, nil
}

func (r *Request) fieldOrder(fields value.Object) (names []string) {
	for _, arg := range r.Tool.Args {
		if _, given := fields[arg.WireName()]; given && arg.In == catalog.InField {
			names = append(names, arg.WireName())
		}
	}
	declared := names
	for _, name := range value.Names(fields) {
		if !slices.Contains(declared, name) {
			names = append(names, name)
		}
	}
	return names
}

const usualBoundary = "5f0c2ad1e7b94386a1d4c8e02b7f6935"

// boundaryFor returns text that no part holds. The same parts give the same boundary, as an approval is for exact bytes.
func boundaryFor(parts []part) string {
	if !slices.ContainsFunc(parts, func(p part) bool {
		return bytes.Contains(p.content, []byte(usualBoundary)) || strings.Contains(p.header(), usualBoundary)
	}) {
		return usualBoundary
	}
	// Nobody can make content hold its own hash.
	sum := sha256.New()
	for _, p := range parts {
		sum.Write([]byte(p.header()))
		sum.Write(p.content)
	}
	return hex.EncodeToString(sum.Sum(nil)[:16])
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
		return parts, checkCarried(arg, v)
	}
	for _, item := range asList(v) {
		p := part{name: name, mediaType: arg.MediaType}
		switch _, isObject := item.(value.Object); {
		case isObject:
			p.mediaType, p.content = cmp.Or(p.mediaType, "application/json"), value.Append(nil, item)
		case arg.File:
			if p, err = filePart(arg, text(item)); err != nil {
				return nil, err
			}
		default:
			p.content = []byte(text(item))
		}
		parts = append(parts, p)
	}
	return parts, nil
}

// quoteName keeps a name within its quotes and its line, as browsers do.
func quoteName(name string) string {
	var quoted strings.Builder
	for _, r := range name {
		switch {
		case r == '"' || isControl(r):
			quoted.WriteString(Escape(string(r)))
		case r == '\\':
			quoted.WriteString(`\\`)
		default:
			quoted.WriteRune(r)
		}
	}
	return quoted.String()
}

func (p *part) header() string {
	header := `Content-Disposition: form-data; name="` + quoteName(p.name) + `"`
	if p.filename != "" {
		header += `; filename="` + quoteName(p.filename) + `"`
	}
	if p.mediaType != "" {
		header += "\r\nContent-Type: " + p.mediaType
	}
	return header + "\r\n"
}
