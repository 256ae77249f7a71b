// Package shape is the stage that turns a successful reply into a tool's result.
package shape

import (
	"context"

	"github.com/mcpgen/mcpgen/internal/redact"
	"github.com/mcpgen/mcpgen/internal/validate"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream"
)

// Shaper holds replies to their contracts, runs After hooks, and redacts.
type Shaper struct{ Schemas *validate.Compiler }

// Call is what a reply answers.
type Call struct {
	Tool *toolset.Tool
	Args value.Object
	// Redactor hides every secret, even those that the tool may reveal.
	Redactor *redact.Redactor
}

// Shape returns the redacted result. The After hook gets ctx.
func (s Shaper) Shape(ctx context.Context, c Call, reply *upstream.Reply) (shaped result.Result, err error) {
	if file, ok := download(c, reply); ok {
		return file, nil
	}
	tool := c.Tool
	switch {
	case reply.Err != nil && !reply.IsStream():
		return shaped, upstream.Incomplete(reply)
	case tool.Run != nil:
		shaped = result.Result{MediaType: result.JSON, Body: reply.Body}
	case (len(reply.Body) == 0 || reply.Accepted) && tool.Output == nil:
		shaped = empty(tool.Tool, reply)
	default:
		shaped = reply.Decode()
	}
	if tool.Output != nil {
		body, err := s.holdToContract(c, shaped)
		if err != nil {
			return result.Result{}, err
		}
		shaped = result.Result{MediaType: result.JSON, Body: body}
	}
	if tool.After != nil && !shaped.Notice {
		// The hook may be there to hide something, so a reply that it cannot see is withheld.
		body, err := tool.After(ctx, c.Args, shaped.AsJSON())
		if err != nil {
			return result.Result{}, err
		}
		shaped = result.Result{MediaType: result.JSON, Body: body}
	}
	redactor := c.Redactor
	if tool.Safety.Has(catalog.RiskCredential) {
		redactor = redactor.ForCredential()
	}
	if tool.Safety.Reveal != nil {
		redactor = redactor.WithFields(nil, tool.Safety.Reveal).WithPrefixes(nil)
	}
	shaped.Head = head(tool.Tool, reply, redactor)
	return shaped.Redacted(redactor), nil
}

func empty(tool *catalog.Tool, reply *upstream.Reply) result.Result {
	notice := result.Of(struct {
		Executed bool   `json:"executed,omitzero"`
		Status   int    `json:"status"`
		Location string `json:"location,omitzero"`
	}{tool.Safety.Effect != catalog.EffectRead, reply.Status, reply.Header.Get("Location")})
	notice.Notice = true
	return notice
}
