package servertest

import (
	"cmp"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

const idCharacters = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

// proveAccounts binds the connection to one account, and names another in each place that can: arguments, looked-up records and the result.
func (t *trial) proveAccounts() {
	if t.plan.AccountPaths == nil && t.plan.OwnerLookups == nil && t.plan.Owners == nil {
		return
	}
	bound := t.usual
	bound.bound = t.ownAccount(bound.args)
	other := t.accountBeside(bound.bound)
	got := t.try(bound)
	if other == "" || got.code == fault.InvalidInput {
		t.unproved = append(t.unproved, "its accounts (bound to "+bound.bound+", it answered "+got.text+")")
		return
	}
	t.wantRun("for the bound account", got)
	for _, path := range t.plan.AccountPaths {
		foreign := bound
		foreign.args = with(bound.args, path, other)
		if t.valid(foreign.args) {
			t.wantRefusal("with another account in "+path, t.try(foreign), fault.AccountMismatch)
		} else if value.At(bound.args, path) != nil {
			t.unproved = append(t.unproved, "the account in "+path)
		}
	}
	for _, lookup := range t.plan.OwnerLookups {
		named := !slices.ContainsFunc(lookup.Args, func(b catalog.Binding) bool { return value.Every(bound.args, b.From)[0] == nil })
		if named {
			foreign := bound
			foreign.record = with(bound.record, slices.Concat(t.tools[lookup.Tool].Owners, t.catalog.Account.Fields)[0], other)
			t.wantRefusal("on a record that "+lookup.Tool+" shows to be another account's", t.try(foreign), fault.AccountMismatch)
		}
	}
	for _, path := range t.plan.Owners {
		foreign := bound
		foreign.result = with(bound.result, path, other)
		if t.plan.Safety.Effect == catalog.EffectRead && t.try(foreign).code != fault.AccountMismatch {
			t.Errorf("a result with another account in %s was not withheld", path)
		}
	}
}

// naming puts an account wherever the arguments name one.
func (t *trial) naming(args value.Object, account string) value.Object {
	for _, path := range t.plan.AccountPaths {
		if slices.ContainsFunc(value.At(args, path), func(v any) bool { return v != nil }) {
			args = with(args, path, account)
		}
	}
	return args
}

func (t *trial) isAccount(id string) bool {
	rule := t.catalog.Account
	return regexp.MustCompile(cmp.Or(rule.Pattern, ".")).MatchString(id) && !slices.Contains(rule.Shared, id)
}

// ownAccount is the first account that the arguments name, or else a made-up one.
func (t *trial) ownAccount(args value.Object) string {
	for _, path := range t.plan.AccountPaths {
		if id, _ := value.Every(args, path)[0].(string); t.isAccount(id) {
			return id
		}
	}
	pattern, _ := syntax.Parse(cmp.Or(t.catalog.Account.Pattern, "."), syntax.Perl) // the server has compiled it
	id := shortestMatch(pattern.Simplify())
	if longer := id + "golden"; t.isAccount(longer) {
		return longer
	}
	return id
}

// accountBeside is an account whose id differs in one character, or is empty.
func (t *trial) accountBeside(id string) string {
	for i := range len(id) {
		at := len(id) - 1 - i
		for _, c := range idCharacters {
			if other := id[:at] + string(c) + id[at+1:]; other != id && t.isAccount(other) {
				return other
			}
		}
	}
	return ""
}

func shortestMatch(pattern *syntax.Regexp) string {
	switch pattern.Op {
	case syntax.OpLiteral:
		return string(pattern.Rune)
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return regexp.MustCompile(pattern.String()).FindString(idCharacters + "_-.:")
	case syntax.OpCapture, syntax.OpPlus, syntax.OpAlternate:
		return shortestMatch(pattern.Sub[0])
	case syntax.OpConcat:
		var text strings.Builder
		for _, part := range pattern.Sub {
			text.WriteString(shortestMatch(part))
		}
		return text.String()
	}
	return ""
}
