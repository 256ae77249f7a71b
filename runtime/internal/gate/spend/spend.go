// Package spend is the stage that works out what a call spends, and holds it to
// the cap for one call. The ledger holds it to the daily ones.
package spend

import (
	"encoding/json"
	"math/big"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/gate"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

// Call is what a limit measures.
type Call struct {
	Principal string
	Groups    []string
	Args      value.Object
	// Context reads the fields that the tool's preview shows.
	Context func() (value.Object, error)
}

// Measure returns what the call takes out of the limit's budget. It is nil if there is no limit.
func Measure(limit *catalog.Limit, c Call) (*ledger.Spend, error) {
	if limit == nil {
		return nil, nil
	}
	currency, unreadable := c.currency(limit.Currency)
	if unreadable != nil && limit.Caps != nil {
		return nil, unreadable
	}
	spend := &ledger.Spend{Budget: limit.Name, Currency: currency, CallsPerDay: limit.CallsPerDay}
	if unreadable != nil {
		return spend, nil //nolint:nilerr // the call still counts; with no amount, it fits no tier that depends on one
	}
	amount, unmeasured := c.amount(limit)
	if unmeasured == nil {
		digits, _ := amount.FloatPrec()
		spend.Amount = amount.FloatString(digits)
	}
	ceilings, err := c.ceilings(limit.Caps, spend.Currency)
	if err != nil {
		return nil, err
	}
	for _, ceiling := range ceilings {
		if unmeasured != nil && ceiling.PerCall+ceiling.PerDay != "" {
			return nil, unmeasured
		}
		if most, capped := new(big.Rat).SetString(ceiling.PerCall); capped && amount.Cmp(most) > 0 {
			return nil, gate.OverLimit("%s is over the limit for one call (%s)", spend.Amount, strings.TrimSpace(ceiling.PerCall+" "+spend.Currency))
		}
		if ceiling.Group != "" {
			spend.Groups = append(spend.Groups, ceiling.Group)
		}
		switch {
		case ceiling.Group == "" && !ceiling.Server:
			spend.PerDay = ceiling.PerDay
		case ceiling.PerDay != "":
			spend.Shared = append(spend.Shared, ledger.SharedCap{Group: ceiling.Group, PerDay: ceiling.PerDay})
		}
	}
	return spend, nil
}

// ceilings returns the caps that apply: the first that fits for the user, for the server, and for each of the caller's groups.
func (c Call) ceilings(caps []catalog.Cap, currency string) (applying []catalog.Cap, err error) {
	type holder struct {
		group  string
		server bool
	}
	fitted := map[holder]bool{}
	for _, ceiling := range caps {
		whose := holder{ceiling.Group, ceiling.Server}
		if fitted[whose] || ceiling.Group != "" && !slices.Contains(c.Groups, ceiling.Group) {
			continue
		}
		fitted[whose] = ceiling.Fits(c.Principal, currency)
		if fitted[whose] {
			applying = append(applying, ceiling)
		}
	}
	if len(applying) < len(fitted) || caps != nil && applying == nil {
		return nil, gate.OverLimit("this connection has no allowance in the currency %q", currency)
	}
	return applying, nil
}

func (c Call) currency(path string) (string, error) {
	if path == "" {
		return "", nil
	}
	found := value.Every(c.Args, path)
	if field, inContext := strings.CutPrefix(path, "context."); inContext {
		context, err := c.Context()
		if err != nil {
			return "", err
		}
		found = []any{context[field]}
	}
	var codes []string
	for _, v := range found {
		code, _ := v.(string)
		codes = append(codes, strings.ToLower(strings.TrimSpace(code)))
	}
	codes = slices.Compact(codes)
	if len(codes) != 1 || codes[0] == "" {
		return "", gate.OverLimit("this tool has a spending limit, so %s must give one currency", path)
	}
	return codes[0], nil
}

// amount adds up all that the call moves.
func (c Call) amount(limit *catalog.Limit) (*big.Rat, error) {
	total := new(big.Rat)
	for _, v := range value.Every(c.Args, limit.Amount) {
		amount, valid := decimal(v)
		if !valid || amount.Sign() <= 0 { // to many APIs, no amount, or zero, means all of it
			return nil, unmeasurable("$.%s: must be stated, as a decimal above 0, because this tool has a spending limit", limit.Amount)
		}
		total.Add(total, amount)
	}
	for _, path := range limit.MoreAmounts {
		for _, v := range value.At(c.Args, path) {
			amount, valid := decimal(v)
			if valid {
				total.Add(total, amount.Abs(amount)) // a negative one must not make room under the cap
			} else if v != nil {
				return nil, unmeasurable("$.%s: must be a decimal, because this tool has a spending limit", path)
			}
		}
	}
	return total, nil
}

// decimal reads a number, or a string that holds one. A string may have no exponent: many APIs would read "500e-2" as 500.
func decimal(v any) (*big.Rat, bool) {
	if text, isText := v.(string); isText {
		var err error
		if v, err = value.Decode([]byte(text)); err != nil || strings.ContainsAny(text, "eE") {
			return nil, false
		}
	}
	number, _ := v.(json.Number)
	return new(big.Rat).SetString(string(number))
}

func unmeasurable(format, path string) error {
	return fault.New(fault.LimitExceeded, format, path).Then("Nothing was sent. Find out the exact amount, and call again with it.")
}
