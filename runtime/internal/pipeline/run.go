package pipeline

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/hook"
	"github.com/mcpgen/mcpgen/runtime/internal/memory"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/audit"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
)

// run is the pipeline. Every way in goes through it.
func (p *Pipeline) run(ctx context.Context, in *invocation) (Response, error) {
	leave, err := p.admit(in)
	if err != nil {
		return Response{}, err
	}
	defer leave()
	if memory.TakeValues(ctx, in.Arguments) != nil {
		return Response{}, memory.Refusal()
	}
	target, err := p.authorise(in)
	if err != nil {
		return Response{}, err
	}
	controls, err := in.stripControls(target)
	if err != nil {
		return Response{}, err
	}
	c, err := p.validate(ctx, in, target, controls)
	if err != nil {
		return Response{}, err
	}
	if handler := p.handlers[target.Tool]; handler != nil && !in.fromGo() {
		return handler(ctx, &Session{Caller: in.caller, Args: c.Args, Reply: in.Reply, in: in})
	}
	if err := p.compose(ctx, in, c); err != nil {
		return p.unlessDone(ctx, in, c, err)
	}
	if c.Skip > 0 && c.Resumable {
		return p.rest(ctx, in, c)
	}
	decision, err := p.approve(ctx, in, c)
	switch {
	case err != nil:
		return p.unlessDone(ctx, in, c, err)
	case decision.Preview != nil:
		in.entry.Outcome = audit.Prepared
		return Response{Result: result.Of(decision.Preview)}, nil
	case decision.Question != nil:
		in.entry.Outcome = audit.Prepared
		return Response{Question: decision.Question}, nil
	case decision.Replay != nil:
		return p.narrow(in, c, result.Replay(decision.Replay))
	}
	got, err := p.executeOnce(ctx, in, c, decision.Permit) // send, then shape
	if err != nil {
		return Response{}, err
	}
	return p.narrow(in, c, got)
}

// complete runs the call and audits it, whatever happens.
func (p *Pipeline) complete(ctx context.Context, in *invocation) (response Response, failure *fault.Error) {
	entry := &in.entry
	*entry = audit.Entry{Began: time.Now(), Caller: in.caller, Name: in.Name, Outcome: audit.Executed}
	if observe := p.options.Observer; observe != nil {
		var end func(audit.Report)
		ctx, in.TraceParent, end = observe(ctx, in.TraceParent)
		defer func() { end(entry.Report()) }()
	}
	response, err := contain(func() (Response, error) { return p.run(ctx, in) })
	if err != nil {
		failure = fault.From(err)
		entry.Outcome, entry.Code = audit.Failed, failure.Code
		p.logCause(in, failure)
	} else if response.Replayed {
		entry.Outcome = audit.Replayed
	}
	p.auditor.Write(entry)
	return response, failure
}

// approve lets a call through at once unless it is consequential.
func (p *Pipeline) approve(ctx context.Context, in *invocation, c *approval.Call) (approval.Decision, error) {
	switch {
	case !c.Safety.Consequential:
		return approval.Decision{}, nil
	case in.planned != nil:
		return in.planned.decide(c)
	case in.step == hook.Preview:
		return p.approver.Preview(ctx, c, in.parent.announcements())
	case in.step == hook.Confirm:
		return p.approver.Confirm(ctx, c)
	}
	return p.approver.Decide(ctx, c, in.Reply)
}

// unlessDone reports a refusal, unless the call repeats one that has run. That
// run may be the very cause: a payment that was refunded is no longer refundable.
func (p *Pipeline) unlessDone(ctx context.Context, in *invocation, c *approval.Call, refusal error) (Response, error) {
	code := fault.From(refusal).Code
	if c.Key == "" || code == fault.InvalidInput || code == fault.ApprovalPending {
		return Response{}, refusal
	}
	replay, err := p.gate.Recall(ctx, c.Gated(), c.Key)
	switch conflict := fault.From(err).Code == fault.IdempotencyConflict; {
	case replay != nil:
		return p.narrow(in, c, result.Replay(replay))
	case err == nil, conflict && (code == fault.ConfirmationInvalid || code == fault.Declined):
		return Response{}, refusal
	case conflict && c.Before != nil && code != fault.IdempotencyConflict:
		// The ledger knows the call by the arguments that the hook made of it.
		return Response{}, fault.New(fault.IdempotencyConflict, "this key has been used, perhaps for this same call, which is now refused: %s", fault.From(refusal).Message).
			Then("This call sent nothing, but the earlier one may have completed. Check with a read before you try anything else.")
	}
	return Response{}, err
}

func (p *Pipeline) logCause(in *invocation, failure *fault.Error) {
	if failure.Cause != nil {
		cause := p.Redactor().WithSecrets(in.caller.Token).Text([]byte(failure.Cause.Error()))
		p.options.Log.Error(failure.Message, "tool", in.entry.Name, "cause", string(cause))
	}
}

// contain turns a panic into an error.
func contain[T any](work func() (T, error)) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}
