package pipeline

import (
	"context"
	"sync/atomic"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/hook"
	"github.com/mcpgen/mcpgen/runtime/internal/memory"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/audit"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/control"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
)

// invocation is what one call shares with its audit line, and with the calls that its code makes.
// It is the session of that code.
type invocation struct {
	pipeline *Pipeline
	Request
	caller *call.Caller

	// step is what Go code asks, and approval what it passes. A client's call has neither.
	step     hook.Step
	approval call.Approval
	// parent is the call whose code made this one.
	parent *invocation
	// planned is set for a step of a plan.
	planned *Step
	// ownerCheck marks a read of which only the owner is used, so the caller need not have its tool.
	ownerCheck bool

	tool   *toolset.Tool
	intent control.Intent
	entry  audit.Entry
	// location is the reply's Location header.
	location string

	// inner has the consequential calls that the Before hook previews, while announcing is set.
	inner      *approval.Cover
	announcing atomic.Bool
	// mayWrite is set from the gate until the call ends, and wrote once a call made by this one may have changed something.
	mayWrite, wrote atomic.Bool
}

// Client returns a client through which a program's own code acts for the caller.
func (p *Pipeline) Client(caller *call.Caller) call.Client {
	return call.NewClient(&invocation{pipeline: p, caller: caller})
}

func (in *invocation) fromGo() bool { return in.step != 0 }

// attach gives the context to a hook or a hand-written tool.
func (in *invocation) attach(ctx context.Context) context.Context {
	return context.WithValue(ctx, hook.SessionKey{}, in)
}

// Caller is who makes the call.
func (in *invocation) Caller() *call.Caller { return in.caller }

// Progress tells the client how far the call has got, if it asked to be told.
func (in *invocation) Progress(done, total int, message string) {
	if in.Request.Progress != nil {
		in.Request.Progress(done, total, message)
	}
}

// Run makes a call for Go code.
func (in *invocation) Run(ctx context.Context, r hook.Request) (result.Result, error) {
	parent, _ := ctx.Value(hook.SessionKey{}).(*invocation)
	if in.tool != nil {
		parent = in
	}
	return in.pipeline.runInner(ctx, &invocation{
		pipeline: in.pipeline, Request: Request{Name: r.Tool, Arguments: r.Arguments}, caller: in.caller,
		step: r.Step, approval: call.Approval{Token: r.Token, Key: r.Key}, parent: parent,
	})
}

func (p *Pipeline) runInner(ctx context.Context, in *invocation) (result.Result, error) {
	ctx, hold := memory.Within(ctx)
	defer hold.Release()
	response, failure := p.complete(ctx, in)
	if failure != nil {
		return result.Result{}, failure
	}
	return response.Result, nil
}

// announcements is the cover that a preview joins: that of the call whose Before hook is running, if any.
func (in *invocation) announcements() *approval.Cover {
	if in == nil || !in.announcing.Load() {
		return nil
	}
	return in.inner
}

// cover is that of the nearest consequential call, this one included. Only its approval can stand for an inner call's.
func (in *invocation) cover() *approval.Cover {
	for ; in != nil; in = in.parent {
		if in.tool.Safety.Consequential {
			return in.inner
		}
	}
	return nil
}

func (in *invocation) depth() (depth int) {
	for ; in != nil; in = in.parent {
		depth++
	}
	return depth
}
