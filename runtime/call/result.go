package call

import (
	"bytes"
	"encoding/base64"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/internal/scan"
	"github.com/mcpgen/mcpgen/internal/value"
)

const (
	jsonType = "application/json"
	textType = "text/plain"
)

// Result is what a call returns.
type Result struct {
	// MediaType is application/json, text/plain, or the type of binary content.
	MediaType string
	Body      []byte
	IsError   bool
	// Replayed marks the stored result of an earlier call with the same key.
	Replayed bool

	// Question, if set, is all there is: a person must answer before the call can go on.
	Question *Question

	// structured also sends the body as structuredContent.
	structured bool
	// notice marks the server's own words about a write whose reply it cannot pass on.
	notice bool
}

func jsonResult(v any) Result {
	// Only the server's own structs come here, and they always encode.
	body, _ := json.Marshal(v, jsontext.AllowInvalidUTF8(true))
	return Result{MediaType: jsonType, Body: body}
}

// json is the result as one JSON value: text becomes a string, and bytes a base64 string.
func (r Result) json() []byte {
	switch r.MediaType {
	case jsonType:
		return r.Body
	case textType:
		return value.AppendString(nil, r.Body)
	}
	return appendBase64(nil, r.Body)
}

// record is the result as the ledger keeps it.
func (r Result) record() []byte {
	kind := r.MediaType
	if r.notice {
		kind = "notice"
	}
	return append([]byte(kind+"\n"), r.Body...)
}

// ResolvedRecord is what the ledger keeps of an attempt that an operator has found to have completed.
func ResolvedRecord() []byte {
	const body = `{"executed":true,"warning":"An operator found that the call succeeded; do not repeat it. Its result was lost, so use a read to see it."}`
	return Result{Body: []byte(body), notice: true}.record()
}

func replayOf(record []byte) Result {
	kind, body, _ := bytes.Cut(record, []byte("\n"))
	r := Result{MediaType: string(kind), Body: body, Replayed: true, notice: string(kind) == "notice"}
	if r.notice {
		r.MediaType = jsonType
	}
	return r
}

// marked puts the replay mark in the body, since clients show a model nothing else.
func (r Result) marked() Result {
	const mark = `{"mcp_replayed":true`
	switch body := r.json(); {
	case string(body) == "{}":
		r.Body = []byte(mark + "}")
	case body[0] == '{':
		r.Body = append([]byte(mark+","), body[1:]...)
	default:
		r.Body = append(append([]byte(mark+`,"result":`), body...), '}')
	}
	r.MediaType = jsonType
	return r
}

// AppendMembers appends the members of an MCP tools/call result, without the braces.
func (r Result) AppendMembers(b []byte) []byte {
	if r.Replayed {
		r = r.marked()
	}
	b = append(b, `"content":[{"type":`...)
	switch kind, _, _ := strings.Cut(r.MediaType, "/"); {
	case r.MediaType == jsonType:
		b = scan.AppendQuoted(append(b, `"text","text":`...), r.Body)
	case r.MediaType == textType:
		b = value.AppendString(append(b, `"text","text":`...), r.Body)
	case kind == "image" || kind == "audio":
		b = value.AppendString(append(value.AppendString(b, kind), `,"mimeType":`...), r.MediaType)
		b = appendBase64(append(b, `,"data":`...), r.Body)
	default:
		b = value.AppendString(append(b, `"resource","resource":{"uri":"reply:body","mimeType":`...), r.MediaType)
		b = append(appendBase64(append(b, `,"blob":`...), r.Body), '}')
	}
	b = append(b, "}]"...)
	if r.structured && r.MediaType == jsonType && r.Body[0] == '{' {
		b = append(append(b, `,"structuredContent":`...), r.Body...)
	}
	if r.IsError {
		b = append(b, `,"isError":true`...)
	}
	return b
}

func appendBase64(b, content []byte) []byte {
	return append(base64.StdEncoding.AppendEncode(append(b, '"'), content), '"')
}
