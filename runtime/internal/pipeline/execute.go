package pipeline

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"

	"github.com/google/uuid"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/gate"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/memory"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/attribution"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
	"github.com/mcpgen/mcpgen/runtime/internal/result/shape"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream"
)

// executeOnce executes the call under the ledger, or returns what its key has already produced.
// The permit is nil for a call that needs no approval.
func (p *Pipeline) executeOnce(ctx context.Context, in *invocation, c *approval.Call, permit *gate.Permit) (got result.Result, err error) {
	if c.Safety.Effect != catalog.EffectRead {
		if in.parent != nil && !in.parent.mayWrite.Load() {
			return got, fmt.Errorf("%s cannot call %s: a read, a Before hook and a call that has ended must not write", in.parent.Name, in.Name)
		}
		p.writing.Add(1)
		defer p.writing.Done()
	}
	switch {
	case permit == nil && c.Key == "" && c.Spend == nil:
		return p.execute(ctx, in, c, "")
	case permit == nil:
		// A limit counts calls that came without a key too.
		permit = &gate.Permit{Call: c.Gated(), Key: cmp.Or(c.Key, rand.Text())}
	case in.parent != nil:
		giveBack, uncovered := in.parent.cover().Take(permit)
		if uncovered != nil {
			return got, uncovered
		}
		defer func() {
			if err != nil && fault.From(err).Code != fault.OutcomeUnknown {
				giveBack()
			}
		}()
	}
	replay, err := p.gate.Run(ctx, *permit, func(attempt ledger.Attempt) (_ gate.Receipt, err error) {
		in.entry.Attempt = attempt.ID
		if got, err = p.execute(ctx, in, c, attempt.UpstreamKey); err != nil {
			return gate.Receipt{}, err
		}
		return receiptOf(got, c, in.location), nil
	})
	if replay != nil {
		return result.Replay(replay), nil
	}
	return got, err
}

func receiptOf(got result.Result, c *approval.Call, location string) gate.Receipt {
	if c.Safety.Has(catalog.RiskCredential) || c.Safety.Reveal != nil { // a secret is shown once, and never stored
		got = got.WithoutCredential(c.Redactor)
	}
	receipt := gate.Receipt{Replay: got.Record()}
	if c.Safety.Consequential {
		receipt.ResultID = got.ID(c.Tool.Tool, c.Args, string(c.Redactor.Text([]byte(location))))
	}
	return receipt
}

// execute performs a call that has passed the gate. For a write, an error means
// that nothing changed, unless its code says that the outcome is unknown.
func (p *Pipeline) execute(ctx context.Context, in *invocation, c *approval.Call, upstreamKey string) (result.Result, error) {
	send := func() (*upstream.Reply, error) { return p.send(ctx, in, c, upstreamKey) }
	if c.Safety.Effect == catalog.EffectRead {
		reply, err := contain(send)
		if err != nil {
			return result.Result{}, err
		}
		return contain(func() (result.Result, error) { return p.shape(ctx, in, c, reply) })
	}

	// A write is seen through even if its caller leaves.
	ctx = context.WithoutCancel(ctx)
	memory.From(ctx).Commit()
	in.mayWrite.Store(true)
	defer in.mayWrite.Store(false)
	reply, err := contain(send)
	if err != nil {
		err = judge(err, c, in.wrote.Load())
	}
	if in.parent != nil && (err == nil || fault.From(err).Code == fault.OutcomeUnknown) {
		in.parent.wrote.Store(true)
	}
	if err != nil {
		return result.Result{}, err
	}
	shaped, err := contain(func() (result.Result, error) { return p.shape(ctx, in, c, reply) })
	if err != nil {
		return p.withhold(in, err), nil
	}
	return shaped, nil
}

// send asks the API, or the Go function that stands in for it.
func (p *Pipeline) send(ctx context.Context, in *invocation, c *approval.Call, upstreamKey string) (_ *upstream.Reply, err error) {
	if c.Run != nil {
		body, err := c.Run(in.attach(ctx), c.Args)
		return &upstream.Reply{Body: body}, err
	}
	request := c.Request
	if c.TakesKey() {
		if upstreamKey == "" {
			upstreamKey = uuid.NewString()
		}
		if request, err = request.WithKey(c.Args, upstreamKey); err != nil {
			return nil, err
		}
	}
	attribution.Call{Catalog: p.Catalog(), Caller: in.caller, Tool: c.Name}.Add(request.Header, in.intent)
	if p.options.Observer != nil && in.TraceParent != "" {
		request.Header.Set("Traceparent", in.TraceParent)
	}
	token := in.caller.Token
	if c.Tool.Request.Backend != "" { // the caller's token is for the default backend alone
		token = ""
	}
	reply := c.Backend.Send(ctx, request, token)
	in.entry.Status, in.entry.RequestID = reply.Status, reply.RequestID()
	in.location = reply.Header.Get("Location")
	c.Redactor = p.upToDate(c.Redactor)
	if token != "" {
		c.Redactor = c.Redactor.WithSecrets(token)
	}
	if reply.Status == http.StatusUnauthorized && token != "" && p.TokenRejected != nil {
		p.TokenRejected(ctx, in.caller)
	}
	if !reply.OK() {
		return nil, upstream.Failure(reply, c.Redactor)
	}
	return reply, nil
}

// shape turns a reply into the tool's result. A read of another account's record gives none.
func (p *Pipeline) shape(ctx context.Context, in *invocation, c *approval.Call, reply *upstream.Reply) (result.Result, error) {
	if (c.After != nil || c.Output != nil) && memory.TakeValues(ctx, reply.Body) != nil {
		return result.Result{}, memory.Refusal()
	}
	if c.After != nil {
		ctx = in.attach(ctx)
	}
	shaped, err := p.shaper.Shape(ctx, shape.Call{Tool: c.Tool, Args: c.Args, Redactor: c.Redactor}, reply)
	if err == nil && c.Safety.Effect == catalog.EffectRead && !c.Builtin {
		record := shaped
		if shaped.Head.File != nil && in.caller.Account != "" { // a record may come as an attachment
			record = reply.Decode().Redacted(c.Redactor)
		}
		_, err = p.accounts.Owned(c.Tool.Tool, record, in.caller.Account)
	}
	return shaped, err
}

// judge decides what a write's error proves. Only a *fault.Error promises that
// nothing changed, and not even that once an inner call has written.
func judge(err error, c *approval.Call, innerWrite bool) error {
	failure := *fault.From(err)
	if _, promised := errors.AsType[*fault.Error](err); promised && failure.Code != fault.OutcomeUnknown && !innerWrite {
		return err
	}
	// Only a caller who gave the key can repeat the call with it.
	replays := c.Safety.Replays && c.Request != nil && c.Key != ""
	failure.Code, failure.Retryable = fault.OutcomeUnknown, replays
	failure.Message = "the call may or may not have taken effect: " + failure.Message
	return failure.Then(gate.AfterDoubt(c.Safety.Consequential, replays))
}

// withhold reports a write that succeeded although its reply cannot be passed on.
func (p *Pipeline) withhold(in *invocation, why error) result.Result {
	p.logCause(in, fault.From(why))
	return result.Withheld(in.entry.Status, fault.From(why))
}
