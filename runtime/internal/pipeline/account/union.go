package account

import (
	"cmp"
	"maps"
	"strings"

	"github.com/mcpgen/mcpgen/internal/validate"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// suitUnion moves the account that Bind has filled in, where the body is a union and the caller's
// member has no such field. The account goes in the objects of that member that have the field, if any do.
func suitUnion(schemas *validate.Compiler, tool *catalog.Tool, given value.Object) {
	arg, bound := tool.Arg(tool.Account), given[tool.Account]
	if tool.Constraint == "" || arg.In != catalog.InField {
		return
	}
	// An account that its own schema refuses must not be dropped, or the API would act on its default one.
	if own, err := schemas.Compile(cmp.Or(arg.Strict, arg.Schema)); err != nil || own.Check("$", bound) != nil {
		return
	}
	count := func(args value.Object) int {
		problems, _ := schemas.Arguments(tool, args) // validation reports a broken schema
		return len(problems)
	}
	fewest := count(given)
	if fewest == 0 {
		return
	}
	without := maps.Clone(given)
	delete(without, tool.Account)
	for _, candidate := range []value.Object{nested(tool, without, bound), without} {
		if problems := count(candidate); problems < fewest {
			fewest = problems
			clear(given)
			maps.Copy(given, candidate)
		}
	}
}

// nested returns a copy of the arguments with the account in each object that has a field for it.
func nested(tool *catalog.Tool, args value.Object, bound any) value.Object {
	copied, _ := value.Decode(value.Append(nil, args)) // they were decoded once already
	for _, path := range tool.AccountPaths {
		parent, isInner := strings.CutSuffix(path, "."+tool.Account)
		for _, found := range value.At(copied, parent) {
			if object, isObject := found.(value.Object); isInner && isObject && object[tool.Account] == nil {
				object[tool.Account] = bound
			}
		}
	}
	object, _ := copied.(value.Object)
	return object
}
