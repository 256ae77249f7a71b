// Package tier works out who must approve a call.
package tier

import (
	"math/big"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

// Level is how strong an approval must be.
type Level int

// The levels, weakest first.
const (
	Unattended Level = iota
	// Token lets the model confirm the call, where the server cannot ask a person through the client.
	Token
	Requester
	Second
	Refused
)

// Need is the approval that a call needs.
type Need struct {
	Level Level
	// Group is that of the Second person.
	Group string
}

var levels = map[catalog.Approver]Level{catalog.ApproverUnattended: Unattended, catalog.ApproverRequester: Requester, catalog.ApproverSecond: Second}

// Of is the need of a consequential call: that of the first tier that fits it, or else its tool's.
// With trustTokens, a person is needed only where the policy says so itself.
func Of(tool *catalog.Tool, args value.Object, spend *ledger.Spend, trustTokens bool) Need {
	need, doubted := Untiered(&tool.Safety, trustTokens), Need{}
	for _, t := range tool.Safety.Tiers {
		if Fits(t, tool, args, spend) {
			need = needOf(t)
			break
		}
		// A failed read must not take a call past the tier of its currency.
		if spend != nil && spend.Currency == "" && t.UpTo == "" && fitsArguments(t, tool, args) {
			doubted = doubted.And(needOf(t))
		}
	}
	if doubted.Level > need.Level {
		return doubted
	}
	return need
}

func needOf(t catalog.Tier) Need {
	if level, known := levels[t.Approver]; known && (level != Second || t.Group != "") {
		return Need{level, t.Group}
	}
	return Need{Level: Refused}
}

// Untiered is the need of a call that no tier fits.
func Untiered(safety *catalog.Safety, trustTokens bool) Need {
	if safety.PersonOnly || safety.ImpliesPerson() && !trustTokens {
		return Need{Level: Requester}
	}
	return Need{Level: Token}
}

// And is the need of two calls that one approval covers. No one person is known to be in two groups.
func (n Need) And(other Need) Need {
	switch {
	case n.Level == Second && other.Level == Second && n.Group != other.Group:
		return Need{Level: Refused}
	case other.Level > n.Level:
		return other
	}
	return n
}

// Fits reports whether a call meets all of a tier's conditions.
func Fits(t catalog.Tier, tool *catalog.Tool, args value.Object, spend *ledger.Spend) bool {
	return fitsAmount(t, spend) && fitsArguments(t, tool, args)
}

// fitsAmount is false for a call that states no amount, which to many APIs means all of it.
func fitsAmount(t catalog.Tier, spend *ledger.Spend) bool {
	if t.UpTo == "" && t.Currency == "" {
		return true
	}
	if spend == nil || t.Currency != "" && !strings.EqualFold(t.Currency, spend.Currency) {
		return false
	}
	amount, stated := new(big.Rat).SetString(spend.Amount)
	most, valid := new(big.Rat).SetString(t.UpTo)
	return t.UpTo == "" || stated && valid && amount.Cmp(most) <= 0
}

// fitsArguments counts null as given, since that is how many APIs are told to clear a field.
func fitsArguments(t catalog.Tier, tool *catalog.Tool, args value.Object) bool {
	if t.With != nil && !slices.ContainsFunc(t.With, func(path string) bool { return gives(args, path) }) {
		return false
	}
	for name := range args {
		arg := tool.Arg(name)
		if t.Only != nil && !slices.Contains(t.Only, name) && name != tool.Account && (arg == nil || arg.In != catalog.InPath) {
			return false
		}
	}
	return true
}

// gives reports whether v has the path, or clears something on the way to it.
func gives(v any, path string) bool {
	name, rest, _ := strings.Cut(path, ".")
	switch v := v.(type) {
	case []any:
		return path == "" || len(v) == 0 || slices.ContainsFunc(v, func(item any) bool { return gives(item, path) })
	case value.Object:
		member, given := v[name]
		return path == "" || given && gives(member, rest)
	}
	return true
}
