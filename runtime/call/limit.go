package call

import (
	"context"
	"encoding/json"
	"math/big"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/confirm"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

// lookUp runs the tool's Lookup, once, and keeps the fields that it names.
func (in *invocation) lookUp(ctx context.Context) error {
	lookup := in.tool.Safety.Lookup
	if lookup == nil || in.context != nil {
		return nil
	}
	args := value.Object{}
	for _, binding := range lookup.Args {
		found := slices.CompactFunc(value.At(in.args, binding.From), value.Equal)
		if len(found) > 1 {
			return fault.Invalid("$.%s: has several values, but this tool looks up one record first; make a call for each", binding.From)
		}
		if len(found) == 1 {
			args[binding.Name] = found[0]
		}
	}
	var result Result
	// The read belongs to the tool, so it does not depend on the toolset.
	caller := *in.caller
	caller.Toolset = ""
	if err := in.pipeline.Client(&caller).Call(in.attach(ctx), lookup.Tool, args, "", &result); err != nil {
		return err
	}
	record, _ := value.Decode(result.json())
	in.context = value.Object{}
	for _, path := range lookup.Fields {
		if found := value.At(record, path); len(found) == 1 {
			in.context[path] = found[0]
		} else if found != nil {
			in.context[path] = found
		}
	}
	return nil
}

// measure works out what the call spends, and holds it to the cap for one call.
// The ledger holds it to the daily ones.
func (in *invocation) measure(ctx context.Context) (err error) {
	limit := in.tool.Safety.Limit
	if limit == nil {
		return nil
	}
	in.spend = &ledger.Spend{Budget: limit.Name, CallsPerDay: limit.CallsPerDay}
	if len(limit.Caps) == 0 {
		return nil
	}
	if in.spend.Currency, err = in.currency(ctx, limit.Currency); err != nil {
		return err
	}
	i := slices.IndexFunc(limit.Caps, func(c catalog.Cap) bool { return c.Fits(in.caller.Principal, in.spend.Currency) })
	if i < 0 {
		return confirm.OverLimit("this connection has no allowance in the currency %q", in.spend.Currency)
	}
	ceiling := limit.Caps[i]
	if ceiling.PerCall == "" && ceiling.PerDay == "" {
		return nil
	}
	amount, stated := sum(value.Every(in.args, limit.Amount))
	if !stated {
		// To many APIs, no amount, or zero, means all of it.
		return fault.New(fault.LimitExceeded, "$.%s: must be stated, as a decimal above 0, because this tool has a spending limit", limit.Amount).
			Then("Nothing was sent. Find out the exact amount, and call again with it.")
	}
	digits, _ := amount.FloatPrec()
	in.spend.Amount, in.spend.PerDay = amount.FloatString(digits), ceiling.PerDay
	if most, capped := new(big.Rat).SetString(ceiling.PerCall); capped && amount.Cmp(most) > 0 {
		return confirm.OverLimit("%s is over the limit for one call (%s)", in.spend.Amount, strings.TrimSpace(ceiling.PerCall+" "+in.spend.Currency))
	}
	return nil
}

func (in *invocation) currency(ctx context.Context, path string) (string, error) {
	if path == "" {
		return "", nil
	}
	found := value.Every(in.args, path)
	if field, looked := strings.CutPrefix(path, "context."); looked {
		if err := in.lookUp(ctx); err != nil {
			return "", err
		}
		found = []any{in.context[field]}
	}
	var codes []string
	for _, v := range found {
		code, _ := v.(string)
		codes = append(codes, strings.ToLower(strings.TrimSpace(code)))
	}
	if codes = slices.Compact(codes); len(codes) != 1 || codes[0] == "" {
		return "", confirm.OverLimit("this tool has a spending limit, so %s must give one currency", path)
	}
	return codes[0], nil
}

// sum adds amounts, which are numbers or decimal strings. Each must be above 0.
func sum(amounts []any) (total *big.Rat, ok bool) {
	total = new(big.Rat)
	for _, v := range amounts {
		if text, isText := v.(string); isText {
			v, _ = value.Decode([]byte(text))
		}
		number, _ := v.(json.Number)
		amount, valid := new(big.Rat).SetString(string(number))
		if !valid || amount.Sign() <= 0 {
			return nil, false
		}
		total.Add(total, amount)
	}
	return total, len(amounts) > 0
}
