package plan

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/gate"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/sheet"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
)

// maxParallel is how many steps are checked side by side. A check may read from the API.
const maxParallel = 8

// draft is a plan whose steps have all passed their checks, as things stand now.
type draft struct {
	steps    []*approval.Step
	overview approval.Overview
	call     *approval.Call
}

func (p Planner) draft(ctx context.Context, s *pipeline.Session, plan *stored) (*draft, error) {
	d := &draft{steps: make([]*approval.Step, len(plan.Steps))}
	failures := make([]error, len(plan.Steps))
	checking, stopped := errgroup.WithContext(ctx)
	checking.SetLimit(maxParallel)
	for i := 0; i < len(plan.Steps) && stopped.Err() == nil; i++ {
		checking.Go(func() error {
			failures[i] = p.check(ctx, s, plan.Steps[i], i+1, func(c *approval.Call) (err error) {
				d.steps[i], err = p.Pipeline.Approver().Draft(ctx, c)
				return err
			})
			return failures[i]
		})
	}
	_ = checking.Wait() // the first step that failed is wanted, which need not be the first to fail
	if i := slices.IndexFunc(failures, func(err error) bool { return err != nil }); i >= 0 {
		failure := *fault.From(failures[i])
		failure.Message = fmt.Sprintf("line %d, step %d (%s): %s", plan.Steps[i].Line, i+1, spell.Clip(plan.Steps[i].Tool, 100), failure.Message)
		return nil, &failure
	} else if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	first := map[string]int{}
	for i, step := range d.steps {
		action := step.Gated.Tool + " " + string(step.Gated.Action)
		if first[action] != 0 {
			p.Pipeline.Approver().Warn(step, fmt.Sprintf("This is the same action as step %d.", first[action]))
		} else {
			first[action] = i + 1
		}
	}
	if err := p.holdToCaps(ctx, d.steps); err != nil {
		return nil, err
	}
	d.overview = approval.Overview{ID: plan.id, Totals: totals(d.steps), Payees: payees(d.steps)}
	d.call = approval.Plan(s.Caller, d.overview, d.steps)
	return d, nil
}

// check takes a step through the pipeline as far as its approval, with stand-ins for the ids that it awaits.
func (p Planner) check(ctx context.Context, s *pipeline.Session, step Step, number int, passed func(*approval.Call) error) error {
	tool, err := p.Pipeline.Tools().Find(s.Caller, step.Tool)
	if err != nil {
		return err
	}
	awaited := map[string]string{}
	args, err := substitute(step, func(r reference) (any, error) {
		if tool.Before != nil {
			return nil, fault.Invalid("%s: this tool's own code checks its arguments first, so none can come from an earlier step", r.at)
		}
		awaited[r.at] = r.standIn()
		return r.standIn(), r.check(tool.Tool, number)
	})
	if err != nil {
		return err
	}
	_, err = s.Write(ctx, pipeline.Step{Tool: step.Tool, Args: args, Awaited: awaited, Decide: func(c *approval.Call) (*gate.Permit, error) { return nil, passed(c) }})
	return err
}

// holdToCaps holds each budget's total to its daily caps and to its tiers, so that splitting an amount gains nothing.
func (p Planner) holdToCaps(ctx context.Context, steps []*approval.Step) error {
	type account struct{ budget, currency string }
	sums, calls, unstated := map[account]*big.Rat{}, map[string]int{}, map[account]bool{}
	for _, step := range steps {
		if spend := step.Gated.Spend; spend != nil {
			at := account{spend.Budget, spend.Currency}
			sums[at], calls[at.budget] = cmp.Or(sums[at], new(big.Rat)), calls[at.budget]+1
			if amount, stated := new(big.Rat).SetString(spend.Amount); stated {
				sums[at].Add(sums[at], amount)
			} else {
				unstated[at] = true
			}
		}
	}
	checked := map[[2]string]bool{}
	for _, step := range steps {
		if step.Gated.Spend == nil {
			continue
		}
		whole, total := *step.Gated, *step.Gated.Spend
		at := account{total.Budget, total.Currency}
		digits, _ := sums[at].FloatPrec()
		total.Amount, total.MoreCalls, whole.Spend = sums[at].FloatString(digits), calls[at.budget]-1, &total
		if kind := [2]string{whole.Tool, at.currency}; !checked[kind] {
			checked[kind] = true
			if _, err := p.Pipeline.Approver().Gate.Prepare(ctx, &whole); err != nil {
				failure := *fault.From(err)
				failure.Message = strings.Replace(failure.Message, "this call", "this plan", 1)
				return &failure
			}
		}
		if unstated[at] {
			total.Amount = ""
		}
		p.Pipeline.Approver().HoldToTotal(step, &total)
	}
	return nil
}

// totals words what the plan moves, by currency.
func totals(steps []*approval.Step) (worded []string) {
	sums, unstated := map[string]sheet.Amount{}, 0
	for _, step := range steps {
		if !step.Call.Safety.Has(catalog.RiskMoneyMovement) {
			continue
		}
		moved := step.Moved()
		if moved == nil {
			unstated++
		}
		for _, amount := range moved {
			kind := amount.Currency + " " + string(amount.Units)
			amount.Value.Abs(amount.Value) // a negative amount must not hide another
			if sum, known := sums[kind]; known {
				amount.Value.Add(amount.Value, sum.Value)
			}
			sums[kind] = amount
		}
	}
	if unstated > 0 {
		worded = append(worded, spell.Count(unstated, "step")+" with no stated amount")
	}
	for _, kind := range slices.Sorted(maps.Keys(sums)) {
		worded = append(worded, sums[kind].String())
	}
	return worded
}

// payees lists whom the steps that move money name, each once.
func payees(steps []*approval.Step) (named []string) {
	seen := map[string]bool{}
	for _, step := range steps {
		shown := step.Sheet()
		for _, field := range slices.Concat(shown.Fields, shown.Context) {
			isPayee := slices.ContainsFunc(strings.Split(field.Name, "."), func(name string) bool {
				return payeeNames.MatchString(spell.Fold(name)) || partyNames.MatchString(spell.Fold(name))
			})
			if isPayee && step.Call.Safety.Has(catalog.RiskMoneyMovement) && !seen[field.Value] {
				named, seen[field.Value] = append(named, field.Value), true
			}
		}
	}
	return named
}
