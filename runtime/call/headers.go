package call

import (
	"context"
	"encoding/base64"
	"fmt"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/mcpgen/mcpgen/internal/value"
)

const (
	maxAttribution  = 128
	maxIntentBytes  = 4096
	maxIntentHeader = 7000
)

// attribute adds the headers that tell the API who calls, and why.
func (in *invocation) attribute() {
	c, header := &in.pipeline.server.Catalog, in.request.Header
	for _, h := range c.CallHeaders {
		if text := in.expand(h.Value); text != "" {
			header.Set(h.Name, text)
		}
	}
	if in.intent != "" {
		header.Set(c.IntentHeader, in.intentHeader())
	}
	if in.pipeline.options.Observer != nil && in.TraceParent != "" {
		header.Set("Traceparent", in.TraceParent)
	}
}

// AttributionOf returns the call headers that have a value, inside a hook or a hand-written tool.
func AttributionOf(ctx context.Context) map[string]string {
	facts := map[string]string{}
	if in := invocationOf(ctx); in != nil {
		for _, h := range in.pipeline.server.Catalog.CallHeaders {
			if text := in.expand(h.Value); text != "" {
				facts[h.Name] = text
			}
		}
	}
	return facts
}

// expand fills in a header's {facts}, and keeps only printable ASCII.
func (in *invocation) expand(template string) string {
	var text strings.Builder
	for {
		literal, rest, _ := strings.Cut(template, "{")
		name, after, closed := strings.Cut(rest, "}")
		if text.WriteString(literal); !closed {
			break
		}
		text.WriteString(in.fact(name))
		template = after
	}
	printable := strings.TrimSpace(strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' {
			return -1
		}
		return r
	}, text.String()))
	return printable[:min(len(printable), maxAttribution)]
}

func (in *invocation) fact(name string) string {
	switch name {
	case "tool":
		return in.tool.Name
	case "version":
		return in.pipeline.server.Catalog.Version
	case "profile":
		return string(in.caller.Profile)
	case "transport":
		return in.caller.Transport
	case "client":
		return in.caller.ClientName
	}
	return in.caller.Header.Get(strings.TrimPrefix(name, "header:"))
}

// intentHeader carries the longest start of the intent that fits, in whole characters.
func (in *invocation) intentHeader() string {
	const frame = `{"version":1,"intent":%s,"intent_id":"%s","intent_char_count":%d,"intent_truncated":%t,"tool_name":"%s","tool_call_id":"%s"}`
	id, count := uuid.NewString(), utf8.RuneCountInString(in.intent)
	encode := func(size int) []byte {
		for size < len(in.intent) && !utf8.RuneStart(in.intent[size]) {
			size--
		}
		return fmt.Appendf(nil, frame, value.AppendString(nil, in.intent[:size]), in.intentID, count, size < len(in.intent), in.tool.Name, id)
	}
	tooLong := func(text []byte) bool { return base64.RawURLEncoding.EncodedLen(len(text)) > maxIntentHeader }
	longest := min(len(in.intent), maxIntentBytes)
	text := encode(longest)
	if tooLong(text) {
		text = encode(sort.Search(longest, func(size int) bool { return tooLong(encode(size + 1)) }))
	}
	return base64.RawURLEncoding.EncodeToString(text)
}
