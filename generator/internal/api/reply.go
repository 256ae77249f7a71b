package api

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/source"
)

// readReply never breaks an operation: a reply is passed on whether or not it is described.
func (r *reader) readReply(op *Operation, n *source.Node) {
	var problems problem.List
	responses := r.deref(n.Get("responses"), &problems)
	successes := slices.DeleteFunc(slices.Clone(responses.Members()), func(m *source.Node) bool { return !strings.HasPrefix(m.Key, "2") })
	slices.SortFunc(successes, func(a, b *source.Node) int { return strings.Compare(a.Key, b.Key) })
	r.readHead(op, responses)
	op.Reply.Status = http.StatusOK
	if len(successes) > 0 {
		if status, err := strconv.Atoi(successes[0].Key); err == nil && status/100 == 2 {
			op.Reply.Status = status
		}
		r.readContent(op, n, r.deref(successes[0], &problems))
	}
	if broken := r.schemas.Problems(op.Reply.Schema); broken != nil {
		problems, op.Reply.Schema = append(problems, broken...), nil
	}
	for _, p := range problems {
		r.loader.Warnings.Add(p.Pos, "%s (until then, the replies that use it have no Go type)", p.Message)
	}
}

func (r *reader) readContent(op *Operation, n, response *source.Node) {
	offered := cmp.Or(n.Get("produces"), r.root.Get("produces")).Strings()
	for _, media := range response.Get("content").Members() {
		offered = append(offered, media.Key)
	}
	if r.swagger && offered == nil && response.Get("schema") != nil {
		offered = []string{"application/json"}
	}
	offered = slices.DeleteFunc(offered, func(t string) bool { return !httpguts.ValidHeaderFieldValue(t) })
	if len(offered) == 0 {
		return
	}
	op.Reply.MediaType = offered[max(0, slices.IndexFunc(offered, IsJSON))]
	media := cmp.Or(response.Get("content").Get(op.Reply.MediaType), response)
	declared := r.deref(media.Get("schema"), new(problem.List))
	op.Reply.File = declared.Get("format").Str() == "binary" || declared.Get("type").Str() == "file"
	if !IsJSON(op.Reply.MediaType) && op.Reply.MediaType != "*/*" {
		return
	}
	if at := media.Get("schema"); at != nil {
		op.Reply.Schema = r.schemas.Read(at)
	}
	if example := media.Get("example"); example.Is(source.Object) && example.Get("$ref") == nil {
		op.Reply.Example = []any{example.Value()}
	}
}
