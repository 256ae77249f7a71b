// Package account is the stage that confines a bound connection to its own account.
package account

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/scan"
	"github.com/mcpgen/mcpgen/internal/validate"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
)

// Guard applies an API's account rule. In each method, bound is the connection's account, or is empty.
type Guard struct {
	rule    catalog.AccountRule
	pattern *regexp.Regexp
}

// NewGuard returns the guard of a rule, which is nil if the API has no accounts.
func NewGuard(rule *catalog.AccountRule) Guard {
	if rule == nil {
		return Guard{}
	}
	return Guard{*rule, regexp.MustCompile(cmp.Or(rule.Pattern, "."))} // the generator has compiled it
}

// Bind fills in the account of a bound connection.
func (Guard) Bind(schemas *validate.Compiler, tool *catalog.Tool, given value.Object, bound string) error {
	name := tool.Account
	switch {
	case name == "" || given[name] != nil:
	case bound != "":
		given[name] = bound
		suitUnion(schemas, tool, given)
	case tool.Arg(name).Required:
		return fault.New(fault.AccountRequired, "$.%s: is required, as this connection is not bound to an account", name).
			Then("Ask the user which account they mean, then call again.")
	}
	return nil
}

// Check holds every account that the arguments name to the API's pattern, and to the bound account.
// It returns the account that the API is told to act on, if there is one.
func (g Guard) Check(tool *catalog.Tool, args value.Object, bound string) (named string, err error) {
	named, _ = args[tool.Account].(string)
	for _, path := range tool.AccountPaths {
		for _, found := range value.At(args, path) {
			id, _ := found.(string)
			switch {
			case found == nil:
			case !g.pattern.MatchString(id) && !slices.Contains(g.rule.Shared, id):
				return "", fault.Invalid("$.%s: must be an account's id, which matches %s", path, g.rule.Pattern)
			case bound != "" && id != bound:
				return "", mismatch("$." + path + ": names another account than " + bound)
			case bound != "":
				named = bound
			}
		}
	}
	return named, nil
}

// Owned refuses a redacted result that holds a record of another account than the bound one.
// It reports whether the result names the bound account as an owner.
func (g Guard) Owned(tool *catalog.Tool, got result.Result, bound string) (owned bool, err error) {
	if g.pattern == nil || bound == "" || got.MediaType != result.JSON {
		return false, nil
	}
	// The rule's own fields count too, for a reply that the document does not describe.
	for _, path := range slices.Concat(tool.Owners, g.rule.Fields) {
		for _, id := range idsAt(got.Body, path) {
			if id != bound && g.pattern.MatchString(id) && !slices.Contains(g.rule.Shared, id) {
				return false, mismatch("a record belongs to another account than " + bound)
			}
			owned = owned || id == bound
		}
	}
	return owned, nil
}

// idsAt returns the strings and numbers at a dotted path in compact JSON, looking through lists.
func idsAt(text []byte, path string) (ids []string) {
	first, rest, _ := strings.Cut(path, ".")
	switch text[0] {
	case '[':
		for _, item := range scan.Parts(text) {
			ids = append(ids, idsAt(item, path)...)
		}
	case '{':
		for name, member := range scan.Parts(text) {
			if path != "" && string(name[1:len(name)-1]) == first {
				ids = append(ids, idsAt(member, rest)...)
			}
		}
	case 'n', 't', 'f':
	default:
		if path == "" {
			ids = []string{strings.Trim(string(text), `"`)}
		}
	}
	return ids
}

func mismatch(message string) error {
	return fault.New(fault.AccountMismatch, "%s, to which this connection is bound", message).
		Then("Do not retry. Tell the user that this needs a connection to the other account.")
}
