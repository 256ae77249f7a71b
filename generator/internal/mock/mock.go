// Package mock stands in for an API, with replies made from its document.
package mock

import (
	"cmp"
	"io"
	"maps"
	"net/http"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

const maxBody = 32 << 20

type route struct {
	op *api.Operation
	// tool is nil unless the operation is exposed.
	tool    *catalog.Tool
	pattern *regexp.Regexp
	names   []string
	sample  any
}

// Handler answers each operation with its example, or a sample of its schema.
// A path may come with or without the document's base path.
func Handler(entries []*surface.Entry) http.Handler {
	var routes []route
	for _, e := range entries {
		if e.Operation.Method != "" {
			routes = append(routes, newRoute(e.Operation, e.Tool))
		}
	}
	// /users/me wins over /users/{id}.
	slices.SortStableFunc(routes, func(a, b route) int {
		return cmp.Or(len(a.names)-len(b.names), len(api.Shape(b.op.Path))-len(api.Shape(a.op.Path)))
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		status := http.StatusNotFound
		for _, route := range routes {
			if match := route.pattern.FindStringSubmatch(r.URL.EscapedPath()); match != nil && route.op.Method == r.Method {
				route.answer(w, r, match[1:])
				return
			} else if match != nil {
				status = http.StatusMethodNotAllowed
			}
		}
		write(w, status, "application/json", value.Append(nil, value.Object{"message": "the document has no such operation"}))
	})
}

func newRoute(op *api.Operation, tool *catalog.Tool) route {
	r := route{op: op, tool: tool}
	path := op.Path[:strings.IndexAny(op.Path+"?", "?#")]
	var literals []string
	for _, literal := range api.Placeholder.Split(path, -1) {
		literals = append(literals, regexp.QuoteMeta((&url.URL{Path: literal}).EscapedPath()))
	}
	for _, match := range api.Placeholder.FindAllStringSubmatch(path, -1) {
		r.names = append(r.names, match[1])
	}
	base := ""
	if u, err := url.Parse(cmp.Or(op.Server, op.Document.Server)); err == nil {
		base = regexp.QuoteMeta(u.EscapedPath())
	}
	r.pattern = regexp.MustCompile("^(?:" + base + ")?" + op.PathExpression(literals) + "$")
	switch reply := op.Reply; {
	case reply.Example != nil:
		r.sample = reply.Example[0]
	case reply.Schema != nil:
		r.sample = schema.Sampler{Reply: true, Depth: 4}.Sample(reply.Schema)
	default:
		r.sample = value.Object{}
	}
	return r
}

// answer lets the request's values show in the reply's fields of the same name and kind.
func (r route) answer(w http.ResponseWriter, req *http.Request, pathValues []string) {
	reply := r.op.Reply
	if reply.MediaType != "" && !api.IsJSON(reply.MediaType) && reply.Schema == nil {
		mediaType, text := reply.MediaType, "sample\n"
		if strings.Contains(mediaType, "*") {
			mediaType = "text/plain"
		} else if strings.HasPrefix(mediaType, "text/event-stream") {
			text = "data: sample\n\n"
		}
		write(w, reply.Status, mediaType, []byte(text))
		return
	}
	sample := r.sample
	if fields, isObject := sample.(value.Object); isObject {
		body, _ := io.ReadAll(io.LimitReader(req.Body, maxBody))
		decoded, _ := value.Decode(body)
		given := value.Object{}
		if object, ok := decoded.(value.Object); ok {
			given = object
		}
		for i, name := range r.names {
			given[name], _ = url.PathUnescape(pathValues[i])
		}
		fields = maps.Clone(fields)
		for name, v := range given {
			if _, nested := v.(value.Object); !nested && v != nil && reflect.TypeOf(v) == reflect.TypeOf(fields[name]) {
				fields[name] = v
			}
		}
		sample = fields
	}
	if r.tool != nil && r.tool.Paging != nil {
		sample = onePage(sample, r.tool, req.URL.Query())
	}
	write(w, reply.Status, "application/json", value.Append(nil, sample))
}

func write(w http.ResponseWriter, status int, mediaType string, body []byte) {
	w.Header().Set("Content-Type", mediaType)
	w.WriteHeader(status)
	_, _ = w.Write(body) // fails for a 204, which has no body
}
