package call

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/confirm"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream"
)

// execute performs a call that has passed the gate. For a write, an error means
// that nothing changed, unless its code says that the outcome is unknown.
func (in *invocation) execute(ctx context.Context) (Result, error) {
	writes := in.tool.Safety.Effect != catalog.EffectRead
	if writes {
		if in.parent != nil && !in.parent.mayWrite.Load() {
			return Result{}, fmt.Errorf("%s cannot call %s: a read or a Before hook must not write", in.parent.Name, in.Name)
		}
		// A write is seen through even if its caller leaves.
		ctx = context.WithoutCancel(ctx)
		in.mayWrite.Store(true)
	}
	reply, err := contain(func() (*upstream.Reply, error) { return in.send(ctx) })
	if err != nil && writes {
		err = in.judge(err)
	}
	if writes && in.parent != nil && (err == nil || fault.From(err).Code == fault.OutcomeUnknown) {
		in.parent.wrote.Store(true)
	}
	if err != nil {
		return Result{}, err
	}
	in.outcome = Executed
	result, err := contain(func() (Result, error) { return in.shape(ctx, reply) })
	if err != nil && writes {
		return in.notice(fault.From(err)), nil
	}
	return result, err
}

// send asks the API, or the Go function that stands in for it.
func (in *invocation) send(ctx context.Context) (*upstream.Reply, error) {
	if in.tool.run != nil {
		body, err := in.tool.run(in.attach(ctx), in.args)
		return &upstream.Reply{Body: body}, err
	}
	if safety := &in.tool.Safety; safety.Keyed() {
		key := rand.Text()
		if in.key != "" {
			key = in.gated().UpstreamKey(in.key)
		}
		in.request.Header.Set(cmp.Or(safety.KeyHeader, "Idempotency-Key"), key)
	}
	in.attribute()
	token := in.caller.Token
	if in.tool.Request.Backend != "" { // the caller's token is for the default backend alone
		token = ""
	}
	reply := in.tool.backend.Send(ctx, in.request, token)
	in.status, in.requestID, in.bearer = reply.Status, requestID(reply.Header), reply.Token
	if !reply.OK() {
		return nil, in.failure(reply)
	}
	return reply, nil
}

// judge decides what a write's error proves. Only a *fault.Error promises that
// nothing changed, and not even that once an inner call has written.
func (in *invocation) judge(err error) error {
	failure := *fault.From(err)
	if _, promised := errors.AsType[*fault.Error](err); promised && failure.Code != fault.OutcomeUnknown && !in.wrote.Load() {
		return err
	}
	replays := in.tool.Safety.Replays && in.request != nil && in.keyGiven
	failure.Code, failure.Retryable = fault.OutcomeUnknown, replays
	failure.Message = "the call may or may not have taken effect: " + failure.Message
	return failure.Then(confirm.AfterDoubt(in.token != "", replays))
}

// notice reports a write that succeeded although its reply cannot be passed on.
func (in *invocation) notice(why *fault.Error) Result {
	in.logCause(why)
	result := jsonResult(struct {
		Executed bool         `json:"executed"`
		Status   int          `json:"status,omitzero"`
		Warning  string       `json:"warning"`
		Reply    catalog.JSON `json:"reply,omitzero"`
	}{true, in.status, "The call succeeded; do not repeat it. Its result is not available in the usual form: " + why.Message, why.Details})
	result.notice = true
	return result
}
