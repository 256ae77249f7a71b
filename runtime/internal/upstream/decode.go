package upstream

import (
	"bytes"
	"cmp"
	"maps"
	"mime"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
)

func (r *Reply) mediaType() (mediaType, charset string) {
	header := r.Header.Get("Content-Type")
	if header == result.JSON {
		return result.JSON, ""
	}
	mediaType, params, _ := mime.ParseMediaType(header)
	return mediaType, params["charset"]
}

// IsStream reports whether the reply holds server-sent events, which are of use even if it was cut short.
func (r *Reply) IsStream() bool {
	mediaType, _ := r.mediaType()
	return mediaType == "text/event-stream" && len(r.Body) > 0
}

// Decode sorts a reply into JSON, text or bytes. Whatever has named fields
// becomes JSON, so that redaction can see them.
func (r *Reply) Decode() result.Result {
	mediaType, charset := r.mediaType()
	body := r.Body
	if charset == "" && mediaType != result.JSON {
		charset = ownCharset(body)
	}
	if charset != "" && !strings.EqualFold(charset, "utf-8") {
		if encoding, err := htmlindex.Get(charset); err == nil {
			body, _ = encoding.NewDecoder().Bytes(body) // bad bytes are replaced, not refused
		}
	}
	text := bytes.TrimPrefix(body, []byte("\ufeff"))
	switch kind, subtype, _ := strings.Cut(mediaType, "/"); {
	case mediaType == "text/event-stream":
		return result.Result{MediaType: result.JSON, Body: events(text, r.Err == nil)}
	case strings.HasSuffix(subtype, "ndjson") || strings.HasSuffix(subtype, "jsonl"):
		return result.Result{MediaType: result.JSON, Body: jsonLines(text)}
	case strings.HasSuffix(subtype, "json"):
		return result.Result{MediaType: result.JSON, Body: text}
	case kind == "image" && subtype != "svg+xml", kind == "audio", kind == "video", subtype == "pdf",
		kind != "text" && (!utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0):
		return result.Result{MediaType: cmp.Or(mediaType, "application/octet-stream"), Body: r.Body}
	case bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")), bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")):
		return result.Result{MediaType: result.JSON, Body: text}
	case subtype == "x-www-form-urlencoded":
		return result.Result{MediaType: result.JSON, Body: formFields(text)}
	}
	return result.Result{MediaType: result.Text, Body: text}
}

func appendData(b, data []byte) []byte {
	if jsontext.Value(data).IsValid() {
		return append(b, data...)
	}
	return value.AppendString(b, data)
}

// separate appends the comma that goes before any member but the first.
func separate(b []byte) []byte {
	if last := b[len(b)-1]; last == '[' || last == '{' {
		return b
	}
	return append(b, ',')
}

func jsonLines(text []byte) []byte {
	b := append(make([]byte, 0, len(text)+2), '[')
	for line := range bytes.Lines(text) {
		if line = bytes.TrimSpace(line); len(line) > 0 {
			b = appendData(separate(b), line)
		}
	}
	return append(b, ']')
}

// maxJoinedNames bounds the names of a form whose repeats are joined. Each field with a further name is a member of its own.
const maxJoinedNames = 10_000

// formFields keeps a field that is badly escaped, which url.ParseQuery would drop.
func formFields(text []byte) []byte {
	unescape := func(escaped string) string {
		plain, _ := url.QueryUnescape(escaped)
		return cmp.Or(plain, escaped)
	}
	b, joined := []byte("{"), map[string][]byte{}
	for field := range strings.SplitSeq(string(text), "&") {
		name, content, _ := strings.Cut(field, "=")
		name, content = unescape(name), unescape(content)
		switch earlier, repeated := joined[name]; {
		case field == "":
		case repeated:
			joined[name] = append(append(earlier, ','), content...)
		case len(joined) < maxJoinedNames:
			joined[name] = []byte(content)
		default:
			b = value.AppendString(append(value.AppendString(separate(b), name), ':'), content)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(joined)) {
		b = value.AppendString(append(value.AppendString(separate(b), name), ':'), joined[name])
	}
	return append(b, '}')
}

// events gathers a server-sent event stream. One that the timeout or the size
// limit cut short keeps its whole events, and says that it is incomplete.
func events(stream []byte, complete bool) []byte {
	b := append(make([]byte, 0, len(stream)), `{"events":[`...)
	var name, data []byte
	if complete {
		stream = append(stream, "\n\n"...)
	}
	for line := range bytes.Lines(stream) {
		field, content, _ := bytes.Cut(bytes.TrimRight(line, "\r\n"), []byte(":"))
		content = bytes.TrimPrefix(content, []byte(" "))
		switch {
		case string(field) == "event":
			name = content
		case string(field) == "data":
			data = append(append(data, content...), '\n')
		case len(bytes.TrimSpace(line)) == 0 && data != nil:
			b = append(separate(b), '{')
			if name != nil {
				b = append(value.AppendString(append(b, `"event":`...), name), ',')
			}
			b = append(appendData(append(b, `"data":`...), data[:len(data)-1]), '}')
			name, data = nil, nil
		}
	}
	return append(strconv.AppendBool(append(b, `],"complete":`...), complete), '}')
}
