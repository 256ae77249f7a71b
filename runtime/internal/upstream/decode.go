package upstream

import (
	"bytes"
	"cmp"
	"mime"
	"net/url"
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

func jsonLines(text []byte) []byte {
	var items [][]byte
	for line := range bytes.Lines(text) {
		if line = bytes.TrimSpace(line); len(line) > 0 {
			items = append(items, appendData(nil, line))
		}
	}
	return list(items)
}

// formFields keeps a field that is badly escaped, which url.ParseQuery would drop.
func formFields(text []byte) []byte {
	unescape := func(escaped string) string {
		plain, _ := url.QueryUnescape(escaped)
		return cmp.Or(plain, escaped)
	}
	fields := value.Object{}
	for field := range strings.SplitSeq(string(text), "&") {
		name, content, _ := strings.Cut(field, "=")
		name, content = unescape(name), unescape(content)
		if earlier, repeated := fields[name].(string); repeated {
			content = earlier + "," + content
		}
		if field != "" {
			fields[name] = content
		}
	}
	return value.Append(nil, fields)
}

// events gathers a server-sent event stream. One that the timeout or the size
// limit cut short keeps its whole events, and says that it is incomplete.
func events(stream []byte, complete bool) []byte {
	var items, data [][]byte
	var name []byte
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
			data = append(data, content)
		case len(bytes.TrimSpace(line)) == 0 && data != nil:
			item := []byte("{")
			if name != nil {
				item = append(value.AppendString(append(item, `"event":`...), name), ',')
			}
			items = append(items, append(appendData(append(item, `"data":`...), bytes.Join(data, []byte("\n"))), '}'))
			name, data = nil, nil
		}
	}
	b := append([]byte(`{"events":`), list(items)...)
	return append(strconv.AppendBool(append(b, `,"complete":`...), complete), '}')
}

func list(items [][]byte) []byte {
	return append(append([]byte("["), bytes.Join(items, []byte(","))...), ']')
}
