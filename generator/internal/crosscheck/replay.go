package crosscheck

import (
	"context"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/internal/snapshot"
)

// replay makes a request of a record. It is never sent.
func replay(ctx context.Context, record *snapshot.Request) (*http.Request, error) {
	body := record.Body
	if binary, err := strconv.Unquote(body); err == nil && !utf8.ValidString(binary) {
		body = binary
	}
	method, target, _ := strings.Cut(record.Line, " ")
	request, err := http.NewRequestWithContext(ctx, method, "http://api.invalid"+target, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	for _, header := range record.Headers {
		name, text, _ := strings.Cut(header, ": ")
		request.Header.Add(name, text)
	}
	return request, nil
}

// pathValues matches the end of a path, which may follow a base path, to an operation's. It is nil if they do not match.
func pathValues(op *api.Operation, path string) map[string]string {
	template := op.Path[:strings.IndexAny(op.Path+"?", "?#")]
	literals := api.Placeholder.Split(template, -1)
	for i, literal := range literals {
		literals[i] = regexp.QuoteMeta(unescape(literal))
	}
	// An escaped slash is part of a value, so it must not be taken for a separator.
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		segments[i] = strings.ReplaceAll(unescape(segment), "/", "\x00")
	}
	match := regexp.MustCompile(op.PathExpression(literals) + "$").FindStringSubmatch(strings.Join(segments, "/"))
	if match == nil {
		return nil
	}
	values := map[string]string{}
	for i, placeholder := range api.Placeholder.FindAllStringSubmatch(template, -1) {
		values[placeholder[1]] = strings.ReplaceAll(match[i+1], "\x00", "/")
	}
	return values
}

// addQueryValues adds the values of the placeholders that a path has in its query, as /find?q={text} does.
func addQueryValues(values map[string]string, op *api.Operation, query url.Values) {
	_, template, _ := strings.Cut(op.Path, "?")
	for _, match := range querySlot.FindAllStringSubmatch(template, -1) {
		values[match[2]] = query.Get(unescape(match[1]))
	}
}

var querySlot = regexp.MustCompile(`([^&=]+)=\{([^{}]*)\}`)

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}
