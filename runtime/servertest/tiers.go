package servertest

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/desk"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/tier"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

// proveTiers tries the least and the most that each tier takes, and then the calls that no tier fits.
func (t *trial) proveTiers(example attempt) {
	tiers := t.plan.Safety.Tiers
	if tiers == nil {
		return
	}
	fitting := make([][]attempt, len(tiers)+1)
	for _, a := range t.variations(example) {
		i := t.tierOf(a)
		fitting[i] = append(fitting[i], a)
	}
	for i, attempts := range fitting {
		if attempts == nil && i < len(tiers) && t.couldFit(tiers[i]) {
			t.unproved = append(t.unproved, fmt.Sprintf("tier %d", i+1))
		}
		attempts = slices.DeleteFunc(attempts, func(a attempt) bool { return !t.withinCaps(a) })
		for _, a := range t.extremes(attempts) {
			t.proveTier(i, a)
		}
	}
}

// extremes keeps the least and the most of the attempts that have the same currency and arguments.
func (t *trial) extremes(attempts []attempt) (kept []attempt) {
	alike := map[string][]attempt{}
	for _, a := range attempts {
		kind := fmt.Sprint(t.currencyOf(a), value.Names(a.args))
		alike[kind] = append(alike[kind], a)
	}
	byAmount := func(a, b attempt) int { return t.spentBy(a.args).Cmp(t.spentBy(b.args)) }
	for _, kind := range slices.Sorted(maps.Keys(alike)) {
		least, most := slices.MinFunc(alike[kind], byAmount), slices.MaxFunc(alike[kind], byAmount)
		kept = append(kept, least)
		if byAmount(least, most) != 0 {
			kept = append(kept, most)
		}
	}
	return kept
}

func (t *trial) proveTier(i int, a attempt) {
	tiers := t.plan.Safety.Tiers
	if i == len(tiers) {
		t.begin(a)
		t.wantUnconfirmed(t.callOnce(t.withControls(a.args, "golden")))
		if t.needsPerson() {
			t.provePerson(a)
		}
		return
	}
	what := fmt.Sprintf("in tier %d (%s)", i+1, tiers[i].Approver)
	t.begin(a)
	args := t.withControls(a.args, "golden")
	got := t.callOnce(args)
	switch approver := tiers[i].Approver; {
	case approver == catalog.ApproverUnattended:
		t.wantRun(what, got)
	case approver == catalog.ApproverRefused:
		t.wantRefusal(what, got, fault.Refused)
	case previewIn(got).ApprovalID == "":
		t.Errorf("%s, the tool ran %d times and answered %s; want a request for a person's approval", what, len(got.sent), got.text)
	case approver == catalog.ApproverSecond:
		t.proveSecondPerson(what, tiers[i].Group, args, got)
	default:
		t.provePerson(a)
	}
}

// proveSecondPerson wants a member of the group to approve the request, and nobody else.
func (t *trial) proveSecondPerson(what, group string, args value.Object, previewed outcome) {
	preview := previewIn(previewed)
	approve := func(user, group string) error {
		person := desk.Person{Person: record.Person{ID: user}, Groups: []string{group}, How: record.ByLink}
		return t.desk.Approve(t.Context(), person, preview.ApprovalID, "")
	}
	if approve(t.Caller.User, group) == nil || approve("outsider", "not "+group) == nil {
		t.Errorf("%s, the requester or a person outside %s could approve", what, group)
		return
	}
	args[catalog.TokenArg] = preview.Token
	t.wantRefusal(what+", before the second person approved", t.callOnce(args), fault.ApprovalPending)
	if err := approve("colleague", group); err != nil {
		t.Errorf("%s, a member of %s could not approve: %v", what, group, err)
		return
	}
	t.wantRun(what+", after the second person approved", t.callOnce(args))
}

// tierOf is the index of the reviewed tier that an attempt falls in, or the number of tiers if it falls in none.
func (t *trial) tierOf(a attempt) int {
	spend := &ledger.Spend{Currency: t.currencyOf(a)}
	if limit := t.plan.Safety.Limit; limit != nil && amountIn(a.args, limit.Amount).Sign() > 0 {
		spend.Amount = t.spentBy(a.args).RatString()
	}
	tiers := t.plan.Safety.Tiers
	for i := range tiers {
		if tier.Fits(tiers[i], t.plan, a.args, spend) {
			return i
		}
	}
	return len(tiers)
}

func (t *trial) refusedByTier(a attempt) bool {
	tiers, i := t.plan.Safety.Tiers, t.tierOf(a)
	return i < len(tiers) && tiers[i].Approver == catalog.ApproverRefused
}

// couldFit is false for a tier that is meant for other tools of the same rule.
func (t *trial) couldFit(tier catalog.Tier) bool {
	takes := func(path string) bool { return t.plan.Arg(rootOf(path)) != nil }
	needed := func(arg catalog.Arg) bool { return arg.Required && arg.Fixed == "" && !t.allows(tier, arg.Name) }
	return (tier.With == nil || slices.ContainsFunc(tier.With, takes)) && !slices.ContainsFunc(t.plan.Args, needed)
}

func (t *trial) allows(tier catalog.Tier, name string) bool {
	arg := t.plan.Arg(name)
	return tier.Only == nil || slices.Contains(tier.Only, name) || name == t.plan.Account || arg != nil && arg.In == catalog.InPath
}

// variations returns valid calls on both sides of each condition of the tiers.
func (t *trial) variations(example attempt) (found []attempt) {
	limit := cmp.Or(t.plan.Safety.Limit, &catalog.Limit{})
	for _, args := range t.argumentChoices(example.args) {
		for _, currency := range t.currencyChoices("") {
			a := example
			a.args = args
			a = t.paying(a, currency)
			found = append(found, a)
			if limit.Amount == "" {
				continue
			}
			for _, amount := range t.thresholds() {
				priced := a
				priced.args = t.spending(a.args, amount)
				found = append(found, priced)
			}
		}
	}
	return slices.DeleteFunc(found, func(a attempt) bool { return !t.valid(a.args) })
}

// argumentChoices returns the example, and for each tier the example without what earlier tiers catch and what this one rules out.
func (t *trial) argumentChoices(example value.Object) []value.Object {
	choices, uncaught := []value.Object{example}, example
	for _, tier := range t.plan.Safety.Tiers {
		allowed := maps.Clone(uncaught)
		maps.DeleteFunc(allowed, func(name string, _ any) bool { return !t.allows(tier, name) })
		for _, path := range tier.With {
			uncaught = without(uncaught, path)
		}
		choices = append(choices, allowed, uncaught)
	}
	return slices.CompactFunc(choices, func(a, b value.Object) bool { return value.Equal(a, b) })
}

// thresholds returns each tier's up_to and amounts just above it, and 1.
func (t *trial) thresholds() []*big.Rat {
	amounts := []*big.Rat{big.NewRat(1, 1)}
	for _, tier := range t.plan.Safety.Tiers {
		if most, bounded := new(big.Rat).SetString(tier.UpTo); bounded {
			amounts = append(amounts, most, new(big.Rat).Add(most, big.NewRat(1, 100)), new(big.Rat).Add(most, big.NewRat(1, 1)))
		}
	}
	return amounts
}

// currencyChoices returns the wanted currency or, if that is empty, the example's and each that the policy names.
func (t *trial) currencyChoices(wanted string) []string {
	choices := []string{wanted}
	if limit := t.plan.Safety.Limit; wanted == "" && limit != nil {
		for _, ceiling := range limit.Caps {
			choices = append(choices, strings.ToLower(ceiling.Currency))
		}
		for _, tier := range t.plan.Safety.Tiers {
			choices = append(choices, strings.ToLower(tier.Currency))
		}
	}
	slices.Sort(choices)
	return slices.Compact(choices)
}
