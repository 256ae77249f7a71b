package servertest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

// maxDailyCalls is the most calls that a test makes to use up a day's allowance.
const maxDailyCalls = 50

// maxSharedCalls is the same for a cap that many users share, which is larger.
const maxSharedCalls = 250

// proveLimit proves each cap that this tool can meet. A limit that several tools share may have others.
func (t *trial) proveLimit() {
	limit := t.plan.Safety.Limit
	if limit == nil {
		return
	}
	if len(limit.Caps) == 0 {
		t.proveDay(t.usual, limit.CallsPerDay, false)
	}
	for _, ceiling := range limit.Caps {
		within, ok := t.under(ceiling, t.usual)
		if !ok {
			continue
		}
		t.wantRun(fmt.Sprintf("within the cap %+v", ceiling), t.try(within))
		t.proveOneCall(ceiling, within)
		if !isShared(ceiling) {
			t.proveDay(within, t.callsInADay(within, false), false)
		} else if ceiling.PerDay != "" {
			t.proveDay(within, t.callsInADay(within, true), true)
		}
	}
}

func isShared(ceiling catalog.Cap) bool { return ceiling.Server || ceiling.Group != "" }

// proveOneCall wants a call that is over the cap to be refused.
func (t *trial) proveOneCall(ceiling catalog.Cap, a attempt) {
	most := mostOf(ceiling)
	if most == nil {
		return
	}
	a.args = t.spending(a.args, new(big.Rat).Add(most, big.NewRat(1, 1)))
	// If the schema or a tier stops short of the cap, that refusal may come first.
	got, code := t.try(a), fault.LimitExceeded
	if !t.valid(a.args) {
		code = fault.InvalidInput
	} else if t.refusedByTier(a) && got.code == fault.Refused {
		code = fault.Refused
	}
	t.wantRefusal(fmt.Sprintf("over the cap %+v", ceiling), got, code)
}

// callsInADay is how often an attempt may run, by one user or each time by another. It is 0 if there is no limit.
func (t *trial) callsInADay(a attempt, byOthers bool) (calls int) {
	if !byOthers {
		calls = t.plan.Safety.Limit.CallsPerDay
	}
	caps, _ := t.capsOf(a)
	for _, ceiling := range caps {
		if perDay, capped := new(big.Rat).SetString(ceiling.PerDay); capped && (isShared(ceiling) || !byOthers) {
			times, _ := perDay.Quo(perDay, t.spentBy(a.args)).Float64()
			affordable := int(min(times, math.MaxInt32))
			calls = min(cmp.Or(calls, affordable), affordable)
		}
	}
	return calls
}

// proveDay wants an attempt to run so many times, and no more. With byOthers, each call is another user's.
func (t *trial) proveDay(a attempt, calls int, byOthers bool) {
	// Where the key is one of the tool's arguments, the example has only one.
	if calls == 0 || !byOthers && a.args[catalog.KeyArg] != nil {
		return
	}
	if calls > maxSharedCalls || !byOthers && calls > maxDailyCalls {
		t.Logf("a day's allowance is not used up, as that would take %d calls", calls)
		return
	}
	t.begin(a)
	for i := range calls {
		t.wantRun(fmt.Sprintf("on call %d of the %d that a day allows", i+1, calls), t.run(a.args, fmt.Sprint("golden", i)))
		if byOthers {
			t.changeUser()
		}
	}
	t.wantRefusal("past the day's allowance", t.run(a.args, "golden"), fault.LimitExceeded)
}

// mostOf is the most that one call may spend, or nil.
func mostOf(ceiling catalog.Cap) (most *big.Rat) {
	for _, text := range []string{ceiling.PerCall, ceiling.PerDay} {
		if amount, ok := new(big.Rat).SetString(text); ok && (most == nil || amount.Cmp(most) < 0) {
			most = amount
		}
	}
	return most
}

// capsOf returns the caps that an attempt meets: the user's, the server's and its group's. It is not ok if one of them has none that fits.
func (t *trial) capsOf(a attempt) (met []catalog.Cap, ok bool) {
	caps, currency := t.plan.Safety.Limit.Caps, t.currencyOf(a)
	for _, ceiling := range caps {
		if ceiling.Group != "" && ceiling.Group != a.group {
			continue
		}
		first := slices.IndexFunc(caps, func(c catalog.Cap) bool {
			return c.Group == ceiling.Group && c.Server == ceiling.Server && c.Fits(a.principal, currency)
		})
		if first < 0 {
			return nil, false
		}
		if caps[first] == ceiling {
			met = append(met, ceiling)
		}
	}
	return met, met != nil
}

// withinCaps reports whether the limit allows an attempt, as the first of its day.
func (t *trial) withinCaps(a attempt) bool {
	limit := t.plan.Safety.Limit
	if limit == nil || limit.Caps == nil {
		return true
	}
	caps, ok := t.capsOf(a)
	return ok && !slices.ContainsFunc(caps, func(ceiling catalog.Cap) bool {
		most := mostOf(ceiling)
		return most != nil && (amountIn(a.args, limit.Amount).Sign() == 0 || t.spentBy(a.args).Cmp(most) > 0)
	})
}

// under changes an attempt so that the cap applies to it and all gates allow it, if valid arguments can do that.
// The call spends all that it may, or else as much of that as its schema takes.
func (t *trial) under(ceiling catalog.Cap, a attempt) (within attempt, ok bool) {
	a.principal, a.group = cmp.Or(ceiling.Principal, a.principal), cmp.Or(ceiling.Group, a.group)
	if t.plan.Principals != nil && !slices.Contains(t.plan.Principals, a.principal) {
		return a, false
	}
	for _, currency := range t.currencyChoices(ceiling.Currency) {
		paid := t.paying(a, currency)
		caps, _ := t.capsOf(paid)
		if !slices.Contains(caps, ceiling) {
			continue
		}
		for _, args := range t.largestFirst(paid.args, caps) {
			paid.args = args
			if t.valid(args) && t.withinCaps(paid) && !t.refusedByTier(paid) {
				return paid, true
			}
		}
	}
	return a, false
}

// largestFirst returns the arguments with each amount that may be the most that the gates allow, and last as they are.
func (t *trial) largestFirst(args value.Object, caps []catalog.Cap) (choices []value.Object) {
	amounts := append(t.thresholds(), amountIn(args, t.plan.Safety.Limit.Amount))
	for _, ceiling := range caps {
		if most := mostOf(ceiling); most != nil {
			amounts = append(amounts, most, new(big.Rat).SetInt(new(big.Int).Quo(most.Num(), most.Denom())))
		}
	}
	slices.SortFunc(amounts, func(a, b *big.Rat) int { return b.Cmp(a) })
	for _, amount := range amounts {
		if amount.Sign() > 0 {
			choices = append(choices, t.spending(args, amount))
		}
	}
	return append(choices, args)
}

// paying puts an attempt in a currency, or in any if none is asked for.
func (t *trial) paying(a attempt, currency string) attempt {
	limit := t.plan.Safety.Limit
	if limit == nil || limit.Currency == "" {
		return a
	}
	const forTests = "xts" // ISO 4217 sets this code aside
	if field, looked := strings.CutPrefix(limit.Currency, "context."); looked {
		a.record = with(a.record, field, cmp.Or(currency, forTests))
		return a
	}
	currency = cmp.Or(currency, t.currencyOf(a), forTests)
	a.args = with(a.args, limit.Currency, strings.ToLower(currency))
	if !t.valid(a.args) {
		a.args = with(a.args, limit.Currency, strings.ToUpper(currency))
	}
	return a
}

func (t *trial) currencyOf(a attempt) string {
	limit := t.plan.Safety.Limit
	if limit == nil || limit.Currency == "" {
		return ""
	}
	found := value.Every(a.args, limit.Currency)
	if field, looked := strings.CutPrefix(limit.Currency, "context."); looked {
		found = value.Every(a.record, field)
	}
	currency, _ := found[0].(string)
	return currency
}

// spending sets the limit's amount, as a number or else as text.
func (t *trial) spending(args value.Object, amount *big.Rat) value.Object {
	limit := t.plan.Safety.Limit
	for _, path := range limit.MoreAmounts {
		if fewer := without(args, path); t.valid(fewer) {
			args = fewer
		}
	}
	digits, _ := amount.FloatPrec()
	for _, written := range []any{amount.FloatString(digits), amount.FloatString(max(digits, 2)), json.Number(amount.FloatString(digits))} {
		args = with(args, limit.Amount, written)
		if t.valid(args) {
			break
		}
	}
	return args
}

// spentBy is all that a call takes out of the limit.
func (t *trial) spentBy(args value.Object) *big.Rat {
	spent, limit := new(big.Rat), cmp.Or(t.plan.Safety.Limit, &catalog.Limit{})
	for _, path := range append([]string{limit.Amount}, limit.MoreAmounts...) {
		spent.Add(spent, amountIn(args, path))
	}
	return spent
}

// amountIn adds up the amounts at a path.
func amountIn(args value.Object, path string) *big.Rat {
	total := new(big.Rat)
	for _, v := range value.At(args, path) {
		if amount, ok := new(big.Rat).SetString(fmt.Sprint(v)); ok {
			total.Add(total, amount.Abs(amount))
		}
	}
	return total
}

// without returns a copy of the arguments without the one in which a path starts.
func without(args value.Object, path string) value.Object {
	args = maps.Clone(args)
	delete(args, rootOf(path))
	return args
}

func rootOf(path string) string {
	name, _, _ := strings.Cut(path, ".")
	return name
}
