package call

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

// Request is a client's tools/call.
type Request struct {
	Name      string
	Arguments []byte
	// State comes back from a Question, and Accepted is the person's answer to it.
	State    string
	Accepted bool
	// Progress is nil unless the client wants to hear of it.
	Progress    func(done, total int, message string)
	TraceParent string
}

// invocation is one call on its way through the pipeline.
type invocation struct {
	Request
	pipeline *Pipeline
	caller   *Caller
	// fromGo is set for a Client's call, and parent to the call whose hook or function made it.
	fromGo bool
	parent *invocation
	tool   *tool
	// through is the tool of the dynamic toolset that forwarded the call, if one did.
	through string
	// given is the caller's arguments, and args what the defaults and the Before hook made of them.
	given, args value.Object
	controls
	account string
	request *wire.Request
	// context is what the tool's Lookup found.
	context value.Object
	spend   *ledger.Spend

	// mayWrite is set once the gate is passed, and wrote once a call made by this one may have changed something.
	mayWrite, wrote atomic.Bool
	outcome         Outcome
	status          int
	requestID       string
	// bearer is the token that the request carried, which the API might echo.
	bearer string
}

// Call runs a tool for a caller. A failure is a result too.
func (p *Pipeline) Call(ctx context.Context, caller *Caller, r Request) Result {
	in := &invocation{Request: r, pipeline: p, caller: caller}
	result, failure := in.complete(ctx)
	if failure == nil {
		return in.narrow(result)
	}
	if format := p.server.FormatError; format != nil {
		result = Result{MediaType: textType, Body: []byte(format(in.Name, failure))}
	} else {
		result = jsonResult(struct {
			Error *fault.Error `json:"error"`
		}{failure})
	}
	result.Body, result.IsError = p.redactor.Text(result.Body), true
	return result
}

// complete runs the call and audits it, whatever happens.
func (in *invocation) complete(ctx context.Context) (Result, *fault.Error) {
	began := time.Now()
	var observed func(Report)
	if observe := in.pipeline.options.Observer; observe != nil {
		ctx, in.TraceParent, observed = observe(ctx, in.TraceParent)
	}
	result, err := contain(func() (Result, error) { return in.run(ctx) })
	var failure *fault.Error
	if err != nil {
		in.outcome, failure = Failed, fault.From(err)
	}
	in.audit(began, failure)
	if observed != nil {
		observed(in.report(failure))
	}
	result.structured = result.structured || in.tool != nil && in.tool.Output != nil
	return result, failure
}

// run is the pipeline. Every way in goes through it.
func (in *invocation) run(ctx context.Context) (Result, error) {
	release, err := in.throttle()
	if err != nil {
		return Result{}, err
	}
	defer release()
	if err := in.authorise(); err != nil {
		return Result{}, err
	}
	if err := in.stripControls(); err != nil {
		return Result{}, err
	}
	if err := in.bindAccount(); err != nil {
		return Result{}, err
	}
	if err := in.validate(); err != nil {
		return Result{}, err
	}
	if err := in.compose(ctx); err != nil {
		return in.unlessDone(ctx, err)
	}
	if err := in.measure(ctx); err != nil {
		return in.unlessDone(ctx, err)
	}
	if in.tool.Safety.Consequential {
		if answer, approved, err := in.seekApproval(ctx); !approved {
			return answer, err
		}
	}
	if in.tool.Safety.Effect != catalog.EffectRead {
		in.pipeline.writing.Add(1)
		defer in.pipeline.writing.Done()
	}
	if in.key == "" && in.spend == nil {
		return in.execute(ctx) // send, then shape
	}
	return in.executeOnce(ctx)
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
