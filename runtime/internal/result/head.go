package result

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/internal/value"
)

// Head is what a reply says outside its body. It is zero when there is nothing to tell.
type Head struct {
	// Status is set only where it changes what the body means.
	Status int `json:"status,omitzero"`
	// Headers are redacted, and have their canonical names.
	Headers map[string]string `json:"headers,omitempty"`
	// File is set if the body is a download.
	File *File `json:"file,omitzero"`
}

func (h Head) isZero() bool { return h.Status == 0 && len(h.Headers) == 0 && h.File == nil }

// Next is the way to a list's next page. It is zero on the last page.
type Next struct {
	// Arguments are all those of the call that gets the page.
	Arguments value.Object
	// Obstacle says why there are none, although the list may go on.
	Obstacle string
}

// Aside is the JSON object that a client gets beside the body, or nil.
func (r Result) Aside() []byte {
	if r.Head.isZero() && r.Next.Arguments == nil && r.Next.Obstacle == "" {
		return nil
	}
	aside := struct {
		Head
		NextPage jsontext.Value `json:"next_page,omitzero"`
		Warning  string         `json:"warning,omitzero"`
	}{Head: r.Head, Warning: r.Next.Obstacle}
	if r.Next.Arguments != nil {
		aside.NextPage = value.Append(nil, r.Next.Arguments)
	}
	return encode(aside)
}

// encode is for the server's own structs, which always encode.
func encode(v any) []byte {
	text, _ := json.Marshal(v, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	return text
}
