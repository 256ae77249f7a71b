// Package result is what a call returns, in the forms that the stages and the ledger need.
package result

import (
	"bytes"
	"encoding/base64"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/internal/redact"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

// The media types of a result that is not binary.
const (
	JSON = "application/json"
	Text = "text/plain"
)

const maxExcerpt = 4000

// Result is what a call returns.
type Result struct {
	// MediaType is JSON, Text, or the type of binary content.
	MediaType string
	Body      []byte
	// Replayed marks the stored result of an earlier call with the same key.
	Replayed bool
	// Notice marks the server's own words about a reply that has no body that can be passed on.
	Notice bool
	Head   Head
	// Next is not stored: only reads have one.
	Next Next
}

// Of encodes one of the server's own structs, which always encode.
func Of(v any) Result {
	return Result{MediaType: JSON, Body: encode(v)}
}

// Withheld reports a write that succeeded although its reply cannot be passed on.
func Withheld(status int, why *fault.Error) Result {
	r := Of(struct {
		Executed bool         `json:"executed"`
		Status   int          `json:"status,omitzero"`
		Warning  string       `json:"warning"`
		Reply    catalog.JSON `json:"reply,omitzero"`
	}{true, status, "The call succeeded; do not repeat it. Its result is not available in the usual form: " + why.Message, why.Details})
	r.Notice = true
	return r
}

// Resolved stands for the result of an attempt that an operator has found to have completed.
func Resolved() Result {
	const body = `{"executed":true,"warning":"An operator found that the call succeeded; do not repeat it. Its result was lost, so use a read to see it."}`
	return Result{MediaType: JSON, Body: []byte(body), Notice: true}
}

// AsJSON is the result as one JSON value: text becomes a string, and bytes a base64 string.
func (r Result) AsJSON() []byte {
	switch r.MediaType {
	case JSON:
		return r.Body
	case Text:
		return value.AppendString(nil, r.Body)
	}
	return append(base64.StdEncoding.AppendEncode([]byte(`"`), r.Body), '"')
}

// Redacted is the result without its secrets. It also settles whether a body that claims to be JSON is.
func (r Result) Redacted(redactor *redact.Redactor) Result {
	switch r.MediaType {
	case Text:
		r.Body = redactor.Document(r.Body)
	case JSON:
		if body, err := redactor.JSON(r.Body); err == nil {
			r.Body = body
		} else {
			r.MediaType, r.Body = Text, redactor.Document(r.Body)
		}
	default:
		r.Body, _ = redactor.Known(r.Body)
	}
	return r
}

// WithoutCredential is a credential tool's result as it may be stored. The credential may have any name, or none.
func (r Result) WithoutCredential(redactor *redact.Redactor) Result {
	if r.MediaType != JSON || r.Notice {
		const body = `{"executed":true,"warning":"The call succeeded; do not repeat it. Its result may have held a credential, so it was not kept."}`
		return Result{MediaType: JSON, Body: []byte(body), Notice: true}
	}
	r.Head.Headers = nil
	return r.Redacted(redactor.ForRecord())
}

// Excerpt is as much of the result as an error may carry.
func (r Result) Excerpt() catalog.JSON {
	switch {
	case r.MediaType == JSON && len(r.Body) <= maxExcerpt:
		return catalog.JSON(r.Body)
	case r.MediaType == JSON || r.MediaType == Text:
		return catalog.JSON(value.AppendString(nil, spell.Clip(string(r.Body), maxExcerpt)))
	}
	return ""
}

const (
	// noticeKind stands for the media type in the record of a notice.
	noticeKind = "notice"
	// headPrefix opens a first line that has the Head, if there is one. No media type has a space.
	headPrefix = "head "
)

// Record is the result as the ledger keeps it.
func (r Result) Record() []byte {
	kind := r.MediaType
	if r.Notice {
		kind = noticeKind
	}
	if !r.Head.isZero() {
		kind = headPrefix + string(encode(r.Head)) + "\n" + kind
	}
	return append([]byte(kind+"\n"), r.Body...)
}

// Replay is the result that a record holds.
func Replay(record []byte) Result {
	r := Result{Replayed: true}
	kind, body, _ := bytes.Cut(record, []byte("\n"))
	if head, found := bytes.CutPrefix(kind, []byte(headPrefix)); found {
		_ = json.Unmarshal(head, &r.Head) // Record wrote it
		kind, body, _ = bytes.Cut(body, []byte("\n"))
	}
	r.MediaType, r.Body = string(kind), body
	if r.Head.File != nil {
		r.Head.File.Content = body
	}
	if r.MediaType == noticeKind {
		r.MediaType, r.Notice = JSON, true
	}
	return r
}
