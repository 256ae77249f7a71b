package gate

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Action is equal for calls of one tool that do the same thing, however they are worded and whoever makes them.
type Action string

// The parts of folded names that say what an argument is. Where they miss, calls
// that differ count as one action, which costs a warning and never a payment.
var (
	// A retry may word these differently.
	remarkNames = strings.Fields("note memo description descriptor reason comment message metadata reference label idempotency requestid externalid correlation")
	amountNames = strings.Fields("amount total price quantity currency cents")
	targetNames = strings.Fields(`account payee recipient receiver destination beneficiary counterparty vendor merchant seller customer
		member user source payment charge transaction order invoice subscription card wallet iban address email phone number`)
	shortTargetNames = strings.Fields("to from value")
)

// ActionOf is what a call does: its targets and amounts, or else the arguments that the tool's rule names.
// A call with no target acts on its credential's own account, so tenant tells apart callers who bring their own.
func ActionOf(tool *catalog.Tool, args value.Object, tenant string) Action {
	if paths := tool.Safety.SameAction; paths != nil {
		var named []any
		for _, path := range paths {
			named = append(named, plainly(value.Every(args, path)))
		}
		return Action(hash(named))
	}
	var found facts
	for _, name := range value.Names(args) {
		if arg := tool.Arg(name); arg != nil && arg.In == catalog.InPath {
			found.add(name, args[name], true)
		} else {
			found.gather(name, name, args[name], false, false)
		}
	}
	switch {
	case found.hasTarget:
		return Action(hash(found.values))
	case found.values != nil:
		return Action(hash([]any{tenant, found.values}))
	}
	return Action(hash([]any{tenant, args}))
}

// facts are the targets and amounts of a call, each with its path.
type facts struct {
	values    []any
	hasTarget bool
}

func (f *facts) add(path string, v any, isTarget bool) {
	f.values, f.hasTarget = append(f.values, path, plainly(v)), f.hasTarget || isTarget
}

// gather looks through a value. All within an amount or a target is part of it.
func (f *facts) gather(path, name string, v any, inAmount, inTarget bool) {
	name = spell.Fold(name)
	if holds(name, remarkNames) {
		return
	}
	isAmount := inAmount || holds(name, amountNames)
	isTarget := !isAmount && (inTarget || namesTarget(name))
	switch v := v.(type) {
	case value.Object:
		for _, member := range value.Names(v) {
			f.gather(path+"."+member, member, v[member], isAmount, isTarget)
		}
	case []any:
		for _, item := range v {
			f.gather(path, name, item, isAmount, isTarget)
		}
	case string, json.Number:
		if isAmount || isTarget {
			f.add(path, v, isTarget)
		}
	}
}

// NamesTargetOrAmount reports whether an argument's name says what a call acts on, or how much it moves.
func NamesTargetOrAmount(name string) bool {
	name = spell.Fold(name)
	return !holds(name, remarkNames) && (holds(name, amountNames) || namesTarget(name))
}

func namesTarget(folded string) bool {
	return holds(folded, targetNames) || slices.Contains(shortTargetNames, folded) || strings.HasSuffix(folded, "id") || strings.HasSuffix(folded, "ids")
}

func holds(folded string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(folded, part) })
}

// plainly gives one spelling to "5.00" and 5, and to "EUR" and "eur".
func plainly(v any) any {
	switch v := v.(type) {
	case string:
		text := strings.ToLower(strings.TrimSpace(v))
		if number, _ := value.Decode([]byte(text)); number == json.Number(text) {
			return number
		}
		return text
	case []any:
		items := make([]any, len(v))
		for i := range v {
			items[i] = plainly(v[i])
		}
		return items
	}
	return v
}
