// Package code is the toolset in which a model writes scripts. A script reads; its writes become a plan.
package code

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/code/plan"
	"github.com/mcpgen/mcpgen/runtime/internal/code/sandbox"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
	"github.com/mcpgen/mcpgen/runtime/ledger/sqlite"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

// patience is how long one call of run_plan goes on starting steps. Many clients give up after a minute.
const patience = 25 * time.Second

// Enable lets a program serve the toolset.
func Enable(app *program.App) {
	app.Server.Ledger = cmp.Or(app.Server.Ledger, &sqlite.Driver) // any write may be a step of a plan
	program.LinksOf(app).Code = Add
}

// Add adds the toolset to a pipeline. Call stop once that has closed.
func Add(p *pipeline.Pipeline, limits settings.Code) (stop func(), err error) {
	for _, name := range []string{catalog.CodeTool, catalog.PlanTool} {
		if p.Tools().Get(name) != nil {
			return nil, fmt.Errorf("the code toolset needs the name %s; rename the operation that has it", name)
		}
	}
	t := tools{pipeline: p, planner: plan.Planner{Pipeline: p, Patience: patience}, sandbox: sandbox.New(sandbox.Limits{
		Time: time.Duration(limits.TimeoutSeconds * float64(time.Second)), MemoryBytes: limits.MemoryMiB << 20,
		Calls: limits.MaxCalls, Steps: limits.MaxSteps, Scripts: limits.MaxScripts,
	})}
	intent := p.Catalog().IntentHeader != ""
	p.Tools().Define(catalog.CodeToolset, catalog.SearchTool, catalog.DescribeTool, catalog.CodeTool, catalog.PlanTool)
	return t.sandbox.Close, errors.Join(p.Handle(codeTool(intent), t.runCode), p.Handle(planTool(intent), t.runPlan))
}

type tools struct {
	pipeline *pipeline.Pipeline
	sandbox  *sandbox.Sandbox
	planner  plan.Planner
}

const codeDescription = `Runs JavaScript as the body of an async function, and answers with what it returns and logs. Find operations with ` + catalog.SearchTool + ` first.
Read: await api.NAME(args). Every item of a paged list: for await (const item of api.NAME.all(args)). Promise.all runs reads side by side. api.NAME.reply(args) gives {body, headers}. Return only what you need.
Write: plan.NAME(args) sends nothing. It adds a step to a plan, and the answer is then the plan's preview, for ` + catalog.PlanTool + `. ` +
	`A later step can use an earlier one's id: const made = plan.create(...); plan.update({id: made.id}). Amounts and payees must be known now.
Money: never use + or * on amounts. Use Decimal(x).plus(y), .minus, .times, .div(y, places), .round(places), .lt, .gt, .eq, and Decimal.sum(list). Very large integers are BigInt.
There is no network, file system, import or timer.`

func codeTool(intent bool) *toolset.Tool {
	return &toolset.Tool{Toolset: catalog.CodeToolset, Tool: &catalog.Tool{
		Name: catalog.CodeTool, Title: "Run a script", Description: codeDescription, Intent: intent,
		Safety: catalog.Safety{Effect: catalog.EffectRead, Idempotency: catalog.IdempotencyNone},
		Args:   []catalog.Arg{{Name: "code", In: catalog.InField, Required: true, Schema: `{"type":"string","maxLength":200000}`}},
	}}
}

func planTool(intent bool) *toolset.Tool {
	tool := catalog.Tool{
		Name: catalog.PlanTool, Title: "Run a plan", Intent: intent,
		Description: "Runs a plan's steps in order, each at most once, after the approval that its preview describes. It reports on every step. To go on after a stop or a timeout, repeat the same call.",
		Safety:      catalog.Safety{Effect: catalog.EffectDestructive, Idempotency: catalog.IdempotencyRequired},
		Args: []catalog.Arg{
			{Name: catalog.TokenArg, In: catalog.InField, Required: true, Schema: `{"type":"string","maxLength":200,"description":"From the plan's preview."}`},
			{Name: catalog.KeyArg, In: catalog.InField, Required: true, Schema: `{"type":"string","description":"Your own unique name for this run. Reuse it on every retry."}`},
		},
	}
	return &toolset.Tool{Toolset: catalog.CodeToolset, Tool: &tool, Listed: func(caller *call.Caller, operations []*catalog.Tool) *catalog.Tool {
		if !slices.ContainsFunc(operations, func(t *catalog.Tool) bool { return !t.Safety.ReadOnly() }) {
			return nil
		}
		listed := tool
		for _, t := range operations {
			if !caller.CanAsk { // the risks have a client ask for itself, which it must not do where the server asks
				listed.Safety.Risks = slices.Concat(listed.Safety.Risks, t.Safety.Risks)
			}
		}
		return &listed
	}}
}

func (t tools) runPlan(ctx context.Context, s *pipeline.Session) (pipeline.Response, error) {
	token, _ := s.Args[catalog.TokenArg].(string)
	key, _ := s.Args[catalog.KeyArg].(string)
	return t.planner.Run(ctx, s, token, key)
}
