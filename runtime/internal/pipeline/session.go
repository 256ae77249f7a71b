package pipeline

import (
	"context"
	"fmt"
	"slices"

	"github.com/mcpgen/mcpgen/internal/validate"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/gate"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/hook"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
)

// Handler answers the valid calls of a built-in tool that makes other calls.
type Handler func(context.Context, *Session) (Response, error)

// Handle adds such a tool. It must be called before the pipeline serves.
func (p *Pipeline) Handle(tool *toolset.Tool, handler Handler) error {
	p.handlers[tool] = handler
	return p.tools.Add(tool)
}

// Approver gets calls approved.
func (p *Pipeline) Approver() *approval.Approver { return p.approver }

// Session is a client's call of a Handler's tool. The calls that it makes go through the whole pipeline, as the same caller.
type Session struct {
	Caller *call.Caller
	Args   value.Object
	Reply  approval.Reply

	in *invocation
}

// Progress tells the client how far the call has got, if it asked to be told.
func (s *Session) Progress(done, total int, message string) { s.in.Progress(done, total, message) }

// Read calls a tool that only reads. The result is redacted, and is not cut.
func (s *Session) Read(ctx context.Context, tool *toolset.Tool, arguments []byte) (result.Result, error) {
	p := s.in.pipeline
	if !tool.Safety.ReadOnly() || tool.Builtin {
		return result.Result{}, fault.Invalid("%s is not an operation that only reads", tool.Name)
	}
	if err := p.throttle.Count(s.Caller.User); err != nil {
		return result.Result{}, err
	}
	return p.runInner(ctx, &invocation{pipeline: p, Request: Request{Name: tool.Name, Arguments: arguments}, caller: s.Caller, step: hook.Call, parent: s.in})
}

// Step is a write of a plan.
type Step struct {
	Tool string
	Args value.Object
	// Awaited has the stand-ins among the arguments for ids that are not known yet, by their paths such as $.items[0].id.
	Awaited map[string]string
	// Decide is given the call once it has passed every check. Without a permit, nothing is sent.
	Decide func(*approval.Call) (*gate.Permit, error)
}

// Write takes a step through the pipeline, as a consequential call whether its tool is one or not.
func (s *Session) Write(ctx context.Context, step Step) (result.Result, error) {
	p := s.in.pipeline
	request := Request{Name: step.Tool, Arguments: value.Append(nil, step.Args)}
	return p.runInner(ctx, &invocation{pipeline: p, Request: request, caller: s.Caller, step: hook.Confirm, planned: &step, intent: s.in.intent})
}

// Attempt returns the caller's latest attempt at a tool under a key, unless it was refused. Its State is empty if there is none.
func (p *Pipeline) Attempt(ctx context.Context, caller *call.Caller, tool, key string) (ledger.Attempt, error) {
	t := p.tools.Get(tool)
	if t == nil {
		return ledger.Attempt{}, fmt.Errorf("the server no longer has the tool %s", tool)
	}
	return p.gate.Under(ctx, &gate.Call{Tool: t.Name, User: caller.User, Account: caller.Account, Backend: p.backendOf(t.Tool).BaseURL()}, key)
}

// asStep returns the tool as a plan calls it: each step is shown, runs once, and is recorded.
func (p *Pipeline) asStep(tool *toolset.Tool) (*toolset.Tool, error) {
	switch {
	case tool.Builtin || tool.Safety.ReadOnly():
		return tool, fault.Invalid("%s is no write, so it is no step of a plan", tool.Name)
	case tool.Safety.Consequential:
		return tool, nil
	}
	gated, ok := p.stepTools.Load(tool)
	if !ok {
		copied := *tool
		copied.Tool = new(*tool.Tool)
		copied.Safety.Consequential, copied.Safety.ModelMayConfirm = true, true
		gated, _ = p.stepTools.LoadOrStore(tool, &copied)
	}
	return gated.(*toolset.Tool), nil
}

func (s *Step) decide(c *approval.Call) (approval.Decision, error) {
	permit, err := s.Decide(c)
	if permit == nil || len(s.Awaited) > 0 {
		return approval.Decision{Preview: new(call.Preview)}, err
	}
	return approval.Decision{Permit: permit}, err
}

// excuse drops the problems of stand-ins. The real ids are checked when the step runs.
func (s *Step) excuse(problems validate.Problems) validate.Problems {
	if s == nil {
		return problems
	}
	problems = slices.DeleteFunc(problems, func(p validate.Problem) bool { return s.Awaited[p.Path] != "" })
	if len(problems) == 0 {
		return nil
	}
	return problems
}

// awaits reports whether a lookup's arguments name a record that does not exist yet.
func (s *Step) awaits(args value.Object) bool {
	if s == nil {
		return false
	}
	for _, standIn := range s.Awaited {
		for _, v := range args {
			if v == standIn {
				return true
			}
		}
	}
	return false
}
