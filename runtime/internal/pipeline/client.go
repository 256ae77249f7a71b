package pipeline

import (
	"context"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
)

// Request is a client's tools/call.
type Request struct {
	Name      string
	Arguments []byte
	// Reply is what the client says of a Question that it was given.
	Reply approval.Reply
	// Progress is nil unless the client wants to hear of it.
	Progress    func(done, total int, message string)
	TraceParent string
}

// Response is what a client is told.
type Response struct {
	result.Result
	IsError bool
	// Structured sends the body as structured content too.
	Structured bool
	// Exact keeps the server's own members out of it, as the tool's output schema has no place for them.
	Exact bool
	// Link adds a resource link to the file that Head describes.
	Link bool
	// Question, if set, is all there is: a person must answer before the call can go on.
	Question *approval.Question
}

// Call runs a tool for a client. A failure is a response too.
func (p *Pipeline) Call(ctx context.Context, caller *call.Caller, r Request) Response {
	in := &invocation{pipeline: p, Request: r, caller: caller}
	response, failure := p.complete(ctx, in)
	if failure != nil {
		return p.refuse(in, failure)
	}
	response.Structured = in.tool.Structured || in.tool.Output != nil
	response.Exact = !in.tool.AdmitsNotes()
	return response
}

// refuse words a failure for a client. If the server's own FormatError panics, the usual wording stands.
func (p *Pipeline) refuse(in *invocation, failure *fault.Error) Response {
	worded := result.Of(struct {
		Error *fault.Error `json:"error"`
	}{failure})
	if format := p.server.FormatError; format != nil {
		text, err := contain(func() (string, error) { return format(in.entry.Name, failure), nil })
		if err == nil {
			worded = result.Result{MediaType: result.Text, Body: []byte(text)}
		} else {
			p.logCause(in, fault.From(err))
		}
	}
	worded.Body = p.Redactor().Text(worded.Body)
	return Response{Result: worded, IsError: true}
}

// MayAsk reports whether a call of that tool might put a question to a person.
func (p *Pipeline) MayAsk(name string) bool {
	t := p.tools.Get(name)
	return t != nil && (t.Safety.Consequential || (t.Forward != nil || p.handlers[t] != nil) && !t.Safety.ReadOnly())
}
