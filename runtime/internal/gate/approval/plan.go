package approval

import (
	"context"
	"strconv"
	"time"

	"github.com/mcpgen/mcpgen/internal/redact"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/gate"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/sheet"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/tier"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
)

// Step is a call that has been checked for a plan.
type Step struct {
	Call *Call
	// Gated is the call as the ledger knows it, and Digest stands for all that it would send.
	Gated  *gate.Call
	Digest string

	covered covered
}

// Draft says of a call all that its own preview would. It stores nothing.
func (a *Approver) Draft(ctx context.Context, c *Call) (*Step, error) {
	gated, need := c.Gated(), a.needOf(c)
	if need.Level == tier.Refused {
		return nil, refusedByPolicy()
	}
	s, err := a.show(ctx, c, gated)
	if err != nil {
		return nil, err
	}
	step := &Step{Call: c, Gated: gated, Digest: gated.Digest()}
	// A plan's approval lapses if a step gains a warning that the person did not see.
	step.covered = covered{shown: s, digest: step.Digest + strconv.Itoa(len(s.history.Earlier)), need: need}
	if s.preview.Warning != "" {
		a.Warn(step, "")
	}
	return step, nil
}

// Sheet is what a person is shown of the step.
func (s *Step) Sheet() sheet.Sheet { return s.covered.warnedSheet() }

// Moved is what the step moves, if it moves money. It is empty if the step states no amount.
func (s *Step) Moved() []sheet.Amount { return sheet.Moved(s.Call.forSheet(s.Call.Lookup.Known())) }

// Warn adds a warning, unless it is empty. Somebody must see it, so the step no longer counts as unattended.
func (a *Approver) Warn(s *Step, warning string) {
	if warning != "" {
		s.covered.sheet.Warnings = append(s.covered.sheet.Warnings, warning)
	}
	s.covered.need = s.covered.need.And(tier.Untiered(&s.Call.Safety, a.Mode == Token))
}

// HoldToTotal makes the step need at least what it would if it moved its budget's total by itself.
func (a *Approver) HoldToTotal(s *Step, total *ledger.Spend) {
	s.covered.need = s.covered.need.And(tier.Of(s.Call.Tool.Tool, s.Call.Args, total, a.Mode == Token))
}

// planTool is what a person approves when they approve a plan. Its steps say who that must be.
var planTool = &toolset.Tool{Tool: &catalog.Tool{
	Name:   catalog.PlanTool,
	Safety: catalog.Safety{Effect: catalog.EffectWrite, Consequential: true, Summary: "Run a plan of {steps}: {totals}"},
	Args:   []catalog.Arg{{Name: "plan"}, {Name: "steps"}, {Name: "totals"}, {Name: "payees"}},
}}

// Overview is what a plan comes to.
type Overview struct {
	ID             string
	Totals, Payees []string
}

// Plan returns one call that stands for all the steps, to be approved as any other.
func Plan(caller *call.Caller, o Overview, steps []*Step) *Call {
	list := func(texts []string) (items []any) {
		for _, text := range texts {
			items = append(items, text)
		}
		return items
	}
	args := value.Object{"plan": o.ID, "steps": spell.Count(len(steps), "step"), "totals": "no money moves"}
	if o.Totals != nil {
		args["totals"] = list(o.Totals)
	}
	if o.Payees != nil {
		args["payees"] = list(o.Payees)
	}
	cover := &Cover{isPlan: true}
	for _, step := range steps {
		cover.add(&step.covered)
	}
	return &Call{
		Target: toolset.Target{Tool: planTool, Given: args}, Caller: caller, Args: args,
		Backend: steps[0].Call.Backend, Redactor: redact.New(), Inner: cover, Lookup: noLookup{},
	}
}

type noLookup struct{}

func (noLookup) Context() (value.Object, error) { return nil, nil }
func (noLookup) Known() value.Object            { return nil }
func (noLookup) Forget()                        {}

// Mandate is a plan's approval, which is kept so that any replica can go on with the plan.
type Mandate struct {
	ID       string          `json:"id"`
	Via      record.How      `json:"via"`
	Seen     int64           `json:"seen"`
	Expires  time.Time       `json:"expires"`
	Decision record.Decision `json:"decision"`
}

// PermitStep lets a plan's step run under a key of its own. The record has it under the plan's approval.
func (a *Approver) PermitStep(c *Call, m *Mandate, key string) *gate.Permit {
	grant := gate.Grant{ID: m.ID + ledger.StepMark + key, Via: m.Via, Seen: m.Seen, Since: m.Decision.At.UnixMicro(), Expires: m.Expires}
	permit := a.permit(c, c.Gated(), grant, m.Decision).Permit
	permit.Key, permit.Event.Approval = key, m.ID
	return permit
}
