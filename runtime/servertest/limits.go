package servertest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

// maxDailyCalls is the most calls that a test makes to use up a day's allowance.
const maxDailyCalls = 50

// proveLimit proves each cap that this tool can meet. A limit that several tools share may have others.
func (t *trial) proveLimit() {
	limit := t.plan.Safety.Limit
	if limit == nil {
		return
	}
	if len(limit.Caps) == 0 {
		t.proveDay(t.usual, limit.CallsPerDay)
	}
	for _, ceiling := range limit.Caps {
		within, spent, ok := t.under(ceiling, t.usual)
		if !ok {
			continue
		}
		t.wantRun(fmt.Sprintf("within the cap %+v", ceiling), t.try(within))
		calls := limit.CallsPerDay
		if most := mostOf(ceiling); most != nil {
			over := within
			// If the schema stops short of the cap, that refusal comes first.
			over.args, _ = t.spending(within.args, new(big.Rat).Add(most, big.NewRat(1, 1)))
			code := fault.LimitExceeded
			if !t.valid(over.args) {
				code = fault.InvalidInput
			}
			t.wantRefusal(fmt.Sprintf("over the cap %+v", ceiling), t.try(over), code)
		}
		if perDay, capped := new(big.Rat).SetString(ceiling.PerDay); capped {
			times, _ := perDay.Quo(perDay, spent).Float64()
			affordable := int(min(times, maxDailyCalls+1))
			calls = min(cmp.Or(calls, affordable), affordable)
		}
		t.proveDay(within, calls)
	}
}

// proveDay wants an attempt to run so many times, and no more.
func (t *trial) proveDay(a attempt, calls int) {
	// Where the key is one of the tool's arguments, the example has only one.
	if calls == 0 || calls > maxDailyCalls || a.args[catalog.KeyArg] != nil {
		return
	}
	t.begin(a)
	for i := range calls {
		t.wantRun(fmt.Sprintf("on call %d of the %d that a day allows", i+1, calls), t.run(a.args, fmt.Sprint("golden", i)))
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

// under changes an attempt so that the cap applies to it and allows it, if valid arguments can do that.
// The call spends all that it may, or else as much of that as its schema takes.
func (t *trial) under(ceiling catalog.Cap, a attempt) (within attempt, spent *big.Rat, ok bool) {
	limit := t.plan.Safety.Limit
	a.principal = cmp.Or(ceiling.Principal, a.principal)
	a, currency := t.paying(a, ceiling.Currency)
	first := slices.IndexFunc(limit.Caps, func(c catalog.Cap) bool { return c.Fits(a.principal, currency) })
	if first < 0 || limit.Caps[first] != ceiling || t.plan.Principals != nil && !slices.Contains(t.plan.Principals, a.principal) {
		return a, nil, false
	}
	most := mostOf(ceiling)
	if most == nil {
		return a, nil, t.valid(a.args)
	}
	for _, amount := range []*big.Rat{most, new(big.Rat).SetInt(new(big.Int).Quo(most.Num(), most.Denom())), amountIn(a.args, limit.Amount), big.NewRat(1, 1)} {
		args, spent := t.spending(a.args, amount)
		if amount.Sign() > 0 && spent.Cmp(most) <= 0 && t.valid(args) {
			a.args = args
			return a, spent, true
		}
	}
	return a, nil, false
}

// paying puts an attempt in a currency, or in any if none is asked for, and returns the currency.
func (t *trial) paying(a attempt, currency string) (attempt, string) {
	path := t.plan.Safety.Limit.Currency
	if path == "" {
		return a, ""
	}
	if field, looked := strings.CutPrefix(path, "context."); looked {
		currency = cmp.Or(currency, "xts") // the code that is set aside for tests
		a.record = with(a.record, field, currency)
		return a, currency
	}
	given, _ := value.Every(a.args, path)[0].(string)
	currency = cmp.Or(currency, given, "xts")
	a.args = with(a.args, path, strings.ToLower(currency))
	if !t.valid(a.args) {
		a.args = with(a.args, path, strings.ToUpper(currency))
	}
	return a, currency
}

// spending sets the limit's amount, as a number or else as text, and returns all that the call then spends.
func (t *trial) spending(args value.Object, amount *big.Rat) (value.Object, *big.Rat) {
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
	spent := new(big.Rat)
	for _, path := range append([]string{limit.Amount}, limit.MoreAmounts...) {
		spent.Add(spent, amountIn(args, path))
	}
	return args, spent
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
	name, _, _ := strings.Cut(path, ".")
	args = maps.Clone(args)
	delete(args, name)
	return args
}
