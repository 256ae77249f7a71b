package code

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/code/plan"
	"github.com/mcpgen/mcpgen/runtime/internal/code/sandbox"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
)

// answer is the result of run_code.
type answer struct {
	*plan.Preview `json:",inline"`
	Result        catalog.JSON `json:"result"`
	Logs          []string     `json:"logs,omitempty"`
	Caveats       []string     `json:"caveats,omitempty"`
}

func (t tools) runCode(ctx context.Context, s *pipeline.Session) (response pipeline.Response, err error) {
	script, _ := s.Args["code"].(string)
	noticed := newCaveats()
	outcome, err := t.sandbox.Run(ctx, s.Caller.User, script, func(ctx context.Context, c sandbox.Call) ([]byte, bool) {
		text, err := t.read(ctx, s, c, noticed)
		if err != nil {
			return result.Of(fault.From(err)).Body, true
		}
		return text, false
	})
	switch most := t.pipeline.MaxResultBytes(); {
	case errors.Is(err, sandbox.ErrBusy):
		busy := fault.New(fault.RateLimited, "%v", err).Then("Wait, then repeat the call.")
		busy.Retryable = true
		return response, busy
	case err != nil:
		return response, err
	case outcome.Failure != nil:
		return response, scriptFailure(outcome)
	case most > 0 && len(outcome.Result) > most:
		return response, fault.New(fault.ResponseTooLarge, "the script returned %d bytes, and the limit is %d", len(outcome.Result), most).
			Then("Nothing was sent. Have the script return less: a count, a total, or only the fields that you need.")
	}
	a := answer{Result: catalog.JSON(cmp.Or(string(outcome.Result), "null")), Logs: outcome.Logs, Caveats: noticed.worded()}
	if len(outcome.Steps) > 0 {
		steps := make([]plan.Step, len(outcome.Steps))
		for i, step := range outcome.Steps {
			steps[i] = plan.Step{Tool: step.Tool, Arguments: catalog.JSON(step.Arguments), Line: step.Line}
		}
		if a.Preview, err = t.planner.Prepare(ctx, s, steps); err != nil {
			return response, err
		}
	}
	return pipeline.Response{Result: result.Of(a)}, nil
}

func (t tools) read(ctx context.Context, s *pipeline.Session, c sandbox.Call, noticed *caveats) ([]byte, error) {
	tool, err := t.pipeline.Tools().Find(s.Caller, c.Tool)
	if err != nil {
		return nil, err
	}
	if !tool.Builtin && !tool.Safety.ReadOnly() {
		return nil, fault.Invalid("%s changes something or needs approval, so a script cannot call it: use plan.%[1]s(…)", tool.Name)
	}
	got, err := s.Read(ctx, tool, c.Arguments)
	if err != nil {
		return nil, err
	}
	switch c.Want {
	case sandbox.FirstPage, sandbox.LaterPage:
		return pageOf(tool.Tool, got, c.Want == sandbox.FirstPage)
	case sandbox.Reply:
		return replyOf(got), nil
	}
	noticed.add(tool.Tool, c.Arguments, got)
	return got.AsJSON(), nil
}

func scriptFailure(outcome sandbox.Outcome) error {
	failure := fault.New(fault.ScriptFailed, "%s", outcome.Failure.Message)
	if line := outcome.Failure.Line; line > 0 {
		failure.Message = fmt.Sprintf("line %d: %s", line, failure.Message)
	}
	if len(outcome.Logs) > 0 {
		failure.Details = catalog.JSON(result.Of(struct {
			Logs []string `json:"logs"`
		}{outcome.Logs}).Body)
	}
	return failure.Then("Nothing was changed, and no plan was made. Correct the script and run it again.")
}
