package call

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/scan"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

// bindAccount fills in the account of a bound connection.
func (in *invocation) bindAccount() error {
	name := in.tool.Account
	switch {
	case name == "" || in.given[name] != nil:
	case in.caller.Account != "":
		in.given[name] = in.caller.Account
	case in.tool.Arg(name).Required:
		return fault.New(fault.AccountRequired, "$.%s: is required, as this connection is not bound to an account", name).
			Then("Ask the user which account they mean, then call again.")
	}
	return nil
}

// checkAccounts holds every account that the arguments name to the API's pattern, and to the bound account.
func (in *invocation) checkAccounts() error {
	bound := in.caller.Account
	for _, path := range in.tool.AccountPaths {
		for _, found := range value.At(in.args, path) {
			id, _ := found.(string)
			switch rule := in.pipeline.server.Catalog.Account; {
			case found == nil:
			case !in.pipeline.accountPattern.MatchString(id) && !slices.Contains(rule.Shared, id):
				return fault.Invalid("$.%s: must be an account's id, which matches %s", path, rule.Pattern)
			case bound != "" && id != bound:
				return foreign("$." + path + ": names another account than " + bound)
			}
		}
	}
	named, _ := in.args[in.tool.Account].(string)
	in.account = cmp.Or(bound, named)
	return nil
}

// checkOwner withholds a read's result that belongs to another account than the bound one.
func (in *invocation) checkOwner(result Result) error {
	rule, bound := in.pipeline.server.Catalog.Account, in.caller.Account
	if rule == nil || bound == "" || result.MediaType != jsonType || result.Body[0] != '{' {
		return nil
	}
	for name, member := range scan.Parts(result.Body) {
		id := strings.Trim(string(member), `"`)
		if member[0] == '"' && slices.Contains(rule.Fields, strings.Trim(string(name), `"`)) && id != bound && in.pipeline.accountPattern.MatchString(id) {
			return foreign("the record belongs to another account than " + bound)
		}
	}
	return nil
}

func foreign(message string) error {
	return fault.New(fault.AccountMismatch, "%s, to which this connection is bound", message).
		Then("Do not retry. Tell the user that this needs a connection to the other account.")
}
