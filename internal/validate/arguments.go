package validate

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Arguments checks a call's arguments against a tool, in place, compiling only
// the schemas that it needs. An error means that a schema is broken.
func (c *Compiler) Arguments(tool *catalog.Tool, args value.Object) (Problems, error) {
	return c.ArgumentsContext(context.Background(), tool, args)
}

// ArgumentsContext is Arguments, but gives up a long check when ctx ends.
func (c *Compiler) ArgumentsContext(ctx context.Context, tool *catalog.Tool, args value.Object) (Problems, error) {
	check := checker{ctx: ctx}
	var problems Problems
	known := 0
	for i := range tool.Args {
		arg := &tool.Args[i]
		given, ok := args[arg.Name]
		if arg.Fixed != "" || !ok && !arg.Required {
			continue
		}
		if !ok {
			problems = append(problems, Problem{"$." + arg.Name, "is required"})
			continue
		}
		known++
		schema, err := c.Compile(cmp.Or(arg.Strict, arg.Schema))
		if err != nil {
			return nil, fmt.Errorf("argument %s: %w", arg.Name, err)
		}
		var found Problems
		args[arg.Name], found = check.admit(schema, "$."+arg.Name, given)
		if check.halted != "" {
			return found, nil
		}
		problems = append(problems, found...)
		if arg.In == catalog.InRest {
			problems = append(problems, shadows(tool, arg, args)...)
		}
	}
	problems = append(problems, twins(&tool.Safety, args)...)
	if known < len(args) {
		problems = append(unknownArguments(tool, args), problems...)
	}
	if problems != nil || tool.Constraint == "" {
		return problems, nil
	}
	body, present := tool.Body(args)
	if !present {
		return nil, nil
	}
	schema, err := c.Compile(tool.Constraint)
	if err != nil {
		return nil, fmt.Errorf("body: %w", err)
	}
	_, problems = check.admit(schema, "$", body)
	return problems, nil
}

func unknownArguments(tool *catalog.Tool, args value.Object) (problems Problems) {
	var names []string
	for _, arg := range tool.Args {
		if arg.Fixed == "" {
			names = append(names, arg.Name)
		}
	}
	if tool.Safety.Consequential {
		names = append(names, catalog.TokenArg)
	}
	if tool.Safety.Keyed() {
		names = append(names, catalog.KeyArg)
	}
	for _, name := range value.Names(args) {
		if tool.Arg(name) != nil {
			continue
		}
		if len(problems) == maxProblems {
			break
		}
		name, hint := spell.Clip(name, maxName), ""
		if len(problems) < maxShown {
			hint = cmp.Or(spell.Hint(name, slices.Values(names)), fmt.Sprintf("; the arguments are %q", names))
		}
		problems = append(problems, Problem{"$." + name, "unknown argument" + hint})
	}
	return problems
}
