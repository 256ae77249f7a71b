package pipeline

import (
	"context"
	"maps"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
	"github.com/mcpgen/mcpgen/runtime/internal/result/narrow"
	"github.com/mcpgen/mcpgen/runtime/internal/result/page"
)

// narrow adds the way to the next page, and cuts a client's result to size. Go code gets all of it.
func (p *Pipeline) narrow(in *invocation, c *approval.Call, whole result.Result) (Response, error) {
	if c.Builtin {
		return Response{Result: whole}, nil
	}
	part, err := contain(func() (result.Result, error) {
		whole.Next = in.nextPage(c, whole)
		if in.fromGo() {
			return whole, nil
		}
		return p.narrower.Narrow(narrowing(c), whole), nil
	})
	if err != nil && c.Safety.Effect != catalog.EffectRead {
		return Response{Result: p.withhold(in, err)}, nil
	}
	return Response{Result: part}, err
}

func narrowing(c *approval.Call) narrow.Call {
	return narrow.Call{
		Tool: c.Tool.Tool, Caller: [...]string{c.Caller.Principal, c.Caller.User, c.Caller.Account},
		Given: c.Given, Key: c.Key, Fields: c.Fields, Skip: c.Skip,
	}
}

// nextPage gives a client back its own control arguments too, so that it can send the arguments as they are.
func (in *invocation) nextPage(c *approval.Call, whole result.Result) result.Next {
	if !c.Safety.ReadOnly() || c.Request == nil {
		return result.Next{}
	}
	next := page.Next(page.Call{Tool: c.Tool.Tool, Given: c.Given, Target: c.Request.Target}, whole)
	if next.Arguments == nil || in.fromGo() {
		return next
	}
	if c.Tool.Intent {
		maps.Copy(next.Arguments, value.Object{catalog.IntentArg: in.intent.Text, catalog.IntentIDArg: in.intent.ID})
	}
	if c.Fields != nil {
		fields := make([]any, len(c.Fields))
		for i, path := range c.Fields {
			fields[i] = path
		}
		next.Arguments[catalog.FieldsArg] = fields
	}
	return next
}

// rest reads on in the result of a write that has run. It never sends.
func (p *Pipeline) rest(ctx context.Context, in *invocation, c *approval.Call) (Response, error) {
	if c.Key != "" {
		record, err := p.gate.Recall(ctx, c.Gated(), c.Key)
		if err != nil {
			return Response{}, err
		}
		if record != nil {
			return p.narrow(in, c, result.Replay(record))
		}
	} else if whole, found := p.narrower.Kept(narrowing(c)); found {
		return p.narrow(in, c, whole)
	}
	return Response{}, fault.Invalid("$.%s: no result is stored for these arguments, and nothing was sent", catalog.SkipArg).
		Then("If the call has run, give its arguments and key unchanged, or use a read to see the rest. For a new call, leave out " + catalog.SkipArg + ".")
}
