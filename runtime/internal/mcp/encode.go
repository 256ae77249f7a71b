package mcp

import (
	"encoding/base64"
	"strings"

	"github.com/mcpgen/mcpgen/internal/mark"
	"github.com/mcpgen/mcpgen/internal/scan"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
)

// appendResult appends the members of a tools/call result, without the braces.
func appendResult(b []byte, r pipeline.Response) []byte {
	if r.Replayed {
		r.Result = markReplay(r.Result)
	}
	b = append(b, `"content":[{"type":`...)
	switch kind, _, _ := strings.Cut(r.MediaType, "/"); {
	case r.MediaType == result.JSON:
		b = scan.AppendQuoted(append(b, `"text","text":`...), r.Body)
	case r.MediaType == result.Text:
		b = value.AppendString(append(b, `"text","text":`...), r.Body)
	case kind == "image" || kind == "audio":
		b = value.AppendString(append(value.AppendString(b, kind), `,"mimeType":`...), r.MediaType)
		b = appendBase64(append(b, `,"data":`...), r.Body)
	default:
		b = value.AppendString(append(b, `"resource","resource":{"uri":"reply:body","mimeType":`...), r.MediaType)
		b = append(appendBase64(append(b, `,"blob":`...), r.Body), '}')
	}
	// Some clients show a model only the content, and others only the structured content.
	var aside []byte
	if about := r.Aside(); about != nil {
		aside = append(append([]byte(`{"`+mark.Reply+`":`), about...), '}')
		b = scan.AppendQuoted(append(b, `},{"type":"text","text":`...), aside)
	}
	if r.Link {
		b = appendLink(append(b, "},"...), r.Head.File)
	}
	b = append(b, "}]"...)
	if r.Structured && r.MediaType == result.JSON && r.Body[0] == '{' {
		b = append(append(b, `,"structuredContent":`...), r.Body...)
		switch {
		case aside == nil || r.Exact:
		case string(r.Body) == "{}":
			b = append(b[:len(b)-1], aside[1:]...)
		default:
			b = append(append(b[:len(b)-1], ','), aside[1:]...)
		}
	}
	if r.IsError {
		b = append(b, `,"isError":true`...)
	}
	return b
}

// markReplay puts the mark in the body, since clients show a model nothing else.
func markReplay(r result.Result) result.Result {
	const note = `{"` + mark.Replayed + `":true`
	switch body := r.AsJSON(); {
	case string(body) == "{}":
		r.Body = []byte(note + "}")
	case body[0] == '{':
		r.Body = append([]byte(note+","), body[1:]...)
	default:
		r.Body = append(append([]byte(note+`,"result":`), body...), '}')
	}
	r.MediaType = result.JSON
	return r
}

func appendBase64(b, content []byte) []byte {
	return append(base64.StdEncoding.AppendEncode(append(b, '"'), content), '"')
}
