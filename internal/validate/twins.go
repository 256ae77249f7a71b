package validate

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// shadows keeps the free-form argument from setting a field that has an argument of its own, or one that
// the project has hidden or fixed. Where a person or a limit goes by the fields, no other spelling passes either.
func shadows(tool *catalog.Tool, rest *catalog.Arg, args value.Object) (problems Problems) {
	fields, _ := args[rest.Name].(value.Object)
	judged := tool.Safety.Consequential || tool.Safety.Limit != nil
	for _, name := range value.Names(fields) {
		taken := func(arg catalog.Arg) bool {
			return arg.In == catalog.InField && (name == arg.WireName() || judged && passesFor(name, arg.WireName()))
		}
		if slices.ContainsFunc(tool.Args, taken) {
			problems = append(problems, Problem{"$." + rest.Name + "." + name, "cannot be set here"})
		}
	}
	return problems
}

// passesFor reports whether an API may take a name for a field's. Many ignore case, or read both
// total_amount and totalAmount, and a form reads amount[value] as a part of amount.
func passesFor(name, field string) bool {
	name, _, _ = strings.Cut(name, "[")
	folded := spell.Fold(field)
	return folded != "" && strings.EqualFold(spell.Fold(name), folded)
}

// twins finds other spellings of the nested fields that a limit or a tier goes by, which an open object would let in.
func twins(safety *catalog.Safety, args value.Object) Problems {
	var paths []string
	if limit := safety.Limit; limit != nil {
		paths = append([]string{limit.Amount, limit.Currency}, limit.MoreAmounts...)
	}
	for _, tier := range safety.Tiers {
		paths = append(paths, tier.With...)
	}
	for _, path := range paths {
		steps := strings.Split(path, ".")
		for i := 1; i < len(steps); i++ {
			parent := strings.Join(steps[:i], ".")
			if name := twinIn(value.At(args, parent), steps[i]); name != "" {
				return Problems{{"$." + parent + "." + name, "the API may take this for " + steps[i] + "; use that spelling alone"}}
			}
		}
	}
	return nil
}

func twinIn(v any, field string) string {
	switch v := v.(type) {
	case []any:
		for _, item := range v {
			if name := twinIn(item, field); name != "" {
				return name
			}
		}
	case value.Object:
		for _, name := range value.Names(v) {
			if name != field && passesFor(name, field) {
				return name
			}
		}
	}
	return ""
}
