package sheet

import (
	"math/big"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Amount is a sum of money, in the API's own unit.
type Amount struct {
	Value    *big.Rat
	Currency string
	Units    catalog.Units
}

func (a Amount) String() string {
	digits, _ := a.Value.FloatPrec()
	worded, _ := wordMoney(a.Value.FloatString(digits), a.Currency, a.Units)
	return worded
}

// Moved lists what a call moves: its main amount, and those that its limit adds to that. It is empty if the main one is not stated.
func Moved(c Call) (moved []Amount) {
	f, safety := gather(c), &c.Tool.Safety
	main := slices.IndexFunc(safety.Money, func(m catalog.Money) bool { return !strings.HasPrefix(m.Path, contextPrefix) })
	if main < 0 || slices.Contains(value.Every(c.Args, safety.Money[main].Path), nil) {
		return nil
	}
	for i, money := range safety.Money {
		if i != main && (safety.Limit == nil || !slices.Contains(safety.Limit.MoreAmounts, money.Path)) {
			continue
		}
		for _, l := range f.at(money.Path) {
			if amount, isNumber := numberIn(textOf(l.value)); isNumber {
				moved = append(moved, Amount{amount, strings.ToUpper(strings.TrimSpace(f.currencyOf(l, &money))), money.Units})
			} else if i == main {
				return nil
			}
		}
	}
	return moved
}
