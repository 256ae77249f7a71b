// Package plan previews the writes that a script has asked for, gets one approval for them all, and runs each at most once.
package plan

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
)

const (
	// life is how long a plan can be approved and run. The ledger keeps each step's key for longer.
	life = 24 * time.Hour
	// maxBytes bounds what is stored of one plan.
	maxBytes = 4 << 20
)

// Step is a write as a script asked for it.
type Step struct {
	Tool      string       `json:"tool"`
	Arguments catalog.JSON `json:"arguments"`
	Line      int          `json:"line"`

	// Digest stands for the request that was previewed.
	Digest string `json:"digest"`
}

// Planner makes and runs plans.
type Planner struct {
	Pipeline *pipeline.Pipeline
	// Patience is how long one call goes on starting steps. A client gives up on a longer call.
	Patience time.Duration
}

// Preview is what the model is told of a plan that has not run.
type Preview struct {
	Prepared bool     `json:"prepared"`
	Executed bool     `json:"executed"`
	Totals   []string `json:"totals"`
	Payees   []string `json:"payees,omitempty"`
	// Warnings name the steps that repeat one another, or an earlier call.
	Warnings    []string `json:"warnings,omitempty"`
	Steps       []string `json:"steps"`
	Environment string   `json:"environment,omitzero"`
	ApprovalID  string   `json:"approval_id,omitzero"`
	ApprovalURL string   `json:"approval_url,omitzero"`
	Token       string   `json:"mcp_confirmation_token"`
	ExpiresAt   string   `json:"expires_at"`
	NextStep    string   `json:"next_step"`
}

// Prepare checks every step, stores the plan, and asks for its approval if that goes by link. It sends no write.
func (p Planner) Prepare(ctx context.Context, s *pipeline.Session, steps []Step) (*Preview, error) {
	stored, err := newStored(p.Pipeline.Approver().Gate.Ledger, s.Caller, steps)
	if err != nil {
		return nil, err
	}
	d, err := p.draft(ctx, s, stored)
	if err != nil {
		return nil, err
	}
	for i, step := range d.steps {
		stored.Steps[i].Digest = step.Digest
	}
	if err := stored.create(ctx); err != nil {
		return nil, err
	}
	// This call cannot put a question to a person, so a form waits for the call that runs the plan.
	d.call.Caller = new(*s.Caller)
	d.call.Caller.CanOpenLink = false
	decision, err := p.Pipeline.Approver().Decide(ctx, d.call, approval.Reply{})
	if err != nil {
		return nil, err
	}
	return p.preview(ctx, stored, d, decision.Preview)
}

// preview keeps the token of the plan's own preview, if it has one, for the call that runs the plan.
func (p Planner) preview(ctx context.Context, stored *stored, d *draft, own *call.Preview) (*Preview, error) {
	const run = "call " + catalog.PlanTool + " with this " + catalog.TokenArg + " and an " + catalog.KeyArg + " that you reuse on any retry."
	preview := &Preview{
		Prepared: true, Totals: d.overview.Totals, Payees: d.overview.Payees, Environment: p.Pipeline.Approver().Environment,
		Token: stored.token, ExpiresAt: stored.Expires.UTC().Format(value.TimeFormat),
		NextStep: "Nothing has happened yet. To have the user asked for approval, " + run,
	}
	for i, step := range d.steps {
		shown := step.Sheet()
		preview.Steps = append(preview.Steps, shown.Summary.String())
		for _, warning := range shown.Warnings {
			preview.Warnings = append(preview.Warnings, fmt.Sprintf("Step %d: %s", i+1, warning))
		}
	}
	if own == nil {
		return preview, nil
	}
	preview.ApprovalID, preview.ApprovalURL, preview.ExpiresAt = own.ApprovalID, own.ApprovalURL, min(own.ExpiresAt, preview.ExpiresAt)
	preview.NextStep = strings.TrimSuffix(own.NextStep, d.call.RepeatWith()) + run
	return preview, stored.update(ctx, "", func(s *state) { s.Token, s.Approval = own.Token, own.ApprovalID })
}
