package plan

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/gate"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
)

// Run gets a plan approved, if it is not yet, and runs its steps in order from where it stands.
func (p Planner) Run(ctx context.Context, s *pipeline.Session, token, key string) (pipeline.Response, error) {
	stop := time.Now().Add(p.Patience)
	plan, err := load(ctx, p.Pipeline.Approver().Gate.Ledger, s.Caller, token, key)
	if err != nil {
		return pipeline.Response{}, err
	}
	if plan.state.Mandate == nil {
		response, err := p.approve(ctx, s, plan, key)
		// A second call of the same plan may have started it meanwhile, which changes what this one was checking.
		if err != nil {
			plan, _ = load(ctx, plan.ledger, s.Caller, token, key)
		}
		if plan == nil || plan.state.Mandate == nil {
			return response, err
		}
	}
	r := &run{Planner: p, session: s, plan: plan, results: map[int]result.Result{}, leftOut: map[int]bool{}}
	return pipeline.Response{Result: result.Of(r.all(ctx, stop))}, nil
}

// approve stores the plan's mandate, or returns what the client is told in the meantime.
func (p Planner) approve(ctx context.Context, s *pipeline.Session, plan *stored, key string) (response pipeline.Response, err error) {
	approver := p.Pipeline.Approver()
	// The wait comes first, so that the records are read again after it, and only once.
	if plan.state.Approval != "" && s.Reply.State == "" {
		if _, err := approver.Await(ctx, plan.state.Approval); err != nil {
			return response, asPlan(err)
		}
	}
	checked := time.Now().UTC() // the approval knows of no attempt after this
	d, err := p.draft(ctx, s, plan)
	if err != nil {
		return response, err
	}
	for i, step := range d.steps {
		if step.Digest != plan.Steps[i].Digest {
			return response, lapsed("the request of step " + strconv.Itoa(i+1) + " has changed since the plan's preview")
		}
	}
	d.call.Token = plan.state.Token
	decision, err := approver.Decide(ctx, d.call, s.Reply)
	switch {
	case err != nil:
		return response, asPlan(err)
	case decision.Question != nil:
		return pipeline.Response{Question: decision.Question}, nil
	case decision.Preview != nil:
		preview, err := p.preview(ctx, plan, d, decision.Preview)
		return pipeline.Response{Result: result.Of(preview)}, err
	case time.Now().After(decision.Permit.Grant.Expires):
		return response, lapsed("the plan's preview has expired")
	}
	grant, decided := decision.Permit.Grant, decision.Permit.Event.Decision
	decided.At = cmp.Or(decided.At, checked)
	return response, plan.update(ctx, key, func(s *state) {
		s.Mandate = &approval.Mandate{ID: grant.ID, Via: grant.Via, Seen: grant.Seen, Expires: plan.Expires, Decision: decided}
	})
}

// asPlan says how to get a new plan, where an error says how to get a new preview.
func asPlan(err error) error {
	if failure := fault.From(err); failure.Code == fault.ConfirmationInvalid {
		return lapsed(failure.Message)
	}
	return err
}

// run is one pass over an approved plan. The ledger alone says which steps have run.
type run struct {
	Planner
	session *pipeline.Session
	plan    *stored
	// results are those of the steps that are done, by their numbers.
	results map[int]result.Result
	// leftOut has the steps that the person left out, and those that needed one of them.
	leftOut map[int]bool
}

var (
	errLeftOut    = errors.New("the step was left out")
	errNotStarted = errors.New("the step has not been started")
)

func (r *run) all(ctx context.Context, stop time.Time) *Report {
	report, stopped := newReport(len(r.plan.Steps)), false
	for i, step := range r.plan.Steps {
		number := i + 1
		// Each call starts at least one step, or a plan whose approval took long would never move.
		mayStart := !stopped && ctx.Err() == nil && (!report.started || time.Now().Before(stop))
		got, err := r.step(context.WithoutCancel(ctx), step, number, mayStart)
		r.leftOut[number] = errors.Is(err, errLeftOut)
		if err == nil {
			r.results[number] = got
			r.session.Progress(number, len(r.plan.Steps), step.Tool)
		}
		stopped = report.add(r.Pipeline.Tools().Get(step.Tool), step, got, err) || stopped
	}
	return report.finish()
}

// step returns what became of a step. If nothing has yet, and it may start, it runs the step.
func (r *run) step(ctx context.Context, step Step, number int, mayStart bool) (result.Result, error) {
	args, awaits, err := r.argumentsOf(step)
	if errors.Is(err, errLeftOut) || slices.Contains(r.plan.state.Mandate.Decision.LeftOut, number) {
		return result.Result{}, errLeftOut
	}
	key := r.plan.KeyPrefix + "-" + strconv.Itoa(number)
	got, outcome := r.outcomeOf(ctx, step, key, errNotStarted)
	if outcome == nil || !mayStart {
		return got, outcome
	}
	if err == nil && awaits {
		err = r.check(ctx, r.session, step, number, func(c *approval.Call) error { return unchanged(step, c) })
	}
	if err == nil {
		got, err = r.session.Write(ctx, pipeline.Step{Tool: step.Tool, Args: args, Decide: func(c *approval.Call) (*gate.Permit, error) {
			return r.permit(step, c, key, awaits)
		}})
	}
	if err == nil || fault.From(err).Code == fault.OutcomeUnknown {
		return got, err
	}
	// A refusal says nothing of an earlier attempt, or of one that a second call of the plan is making.
	return r.outcomeOf(ctx, step, key, asPlan(err))
}

// outcomeOf returns what the ledger knows of a step, or otherwise if that is nothing.
func (r *run) outcomeOf(ctx context.Context, step Step, key string, otherwise error) (result.Result, error) {
	switch own, err := r.Pipeline.Attempt(ctx, r.session.Caller, step.Tool, key); {
	case err != nil:
		return result.Result{}, undetermined("the server cannot reach its ledger", err)
	case own.State == ledger.Completed:
		return result.Replay(own.Result), nil
	case own.State != "":
		return result.Result{}, undetermined("its attempt ("+own.ID+") is "+string(own.State), nil)
	}
	return result.Result{}, otherwise
}

// permit lets a step run if it is what was approved. One that awaited ids has been compared with its stand-ins in place.
func (r *run) permit(step Step, c *approval.Call, key string, awaited bool) (*gate.Permit, error) {
	if !awaited {
		if err := unchanged(step, c); err != nil {
			return nil, err
		}
	}
	return r.Pipeline.Approver().PermitStep(c, r.plan.state.Mandate, key), nil
}

func undetermined(why string, cause error) error {
	return &fault.Error{Code: fault.OutcomeUnknown, Message: "the step may or may not have run: " + why, Cause: cause}
}

// argumentsOf fills in the ids from earlier results, and reports whether there were any.
func (r *run) argumentsOf(step Step) (args value.Object, awaits bool, err error) {
	args, err = substitute(step, func(ref reference) (any, error) {
		awaits = true
		if r.leftOut[ref.step] {
			return nil, errLeftOut
		}
		return ref.idIn(r.results[ref.step])
	})
	return args, awaits, err
}

func unchanged(step Step, c *approval.Call) error {
	if c.Gated().Digest() != step.Digest {
		return lapsed("the request has changed since the plan was approved")
	}
	return nil
}
