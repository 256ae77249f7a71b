package surface

import (
	"maps"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/internal/spell"
)

// maxFields bounds the search of one tool for amounts. Shared schemas can multiply the paths.
const maxFields = 100_000

// linkLimit holds a rule's limit to its tools' arguments, and reports the amounts that it leaves out.
func (l linker) linkLimit(limit config.Limit, tools []*Entry) {
	if !limit.Given() {
		return
	}
	known := map[string]bool{}
	for _, e := range tools {
		l.argument(e, e.Safety.Limit.Amount, limit.At("amount"))
		if !strings.HasPrefix(limit.Currency, config.ContextPrefix) {
			l.argument(e, limit.Currency, limit.At("currency"))
		}
		if len(limit.Amount) > 0 {
			l.reportAmounts(e, limit, known)
		}
	}
	// The tools of one rule need not all have a further amount.
	for _, path := range limit.Amount[min(1, len(limit.Amount)):] {
		if !slices.ContainsFunc(tools, func(e *Entry) bool { return e.takes(path.Value) }) {
			l.problems.Add(path.Pos, "no tool of this rule has an argument at %q%s", path.Value, spell.Hint(path.Value, maps.Keys(known)))
		}
	}
	for _, path := range limit.Ignore {
		if !known[path.Value] {
			l.Stale.Add(path.Pos, "no tool of this rule has an argument at %q%s", path.Value, spell.Hint(path.Value, maps.Keys(known)))
		}
	}
}

// reportAmounts reports what the limit neither counts nor ignores, and adds the tool's paths to known.
func (l linker) reportAmounts(e *Entry, limit config.Limit, known map[string]bool) {
	const uncountable = "the limit on %s cannot count the amounts in %s, %s; hide the argument in an override, or add the path to the limit's ignore"
	at, counted := limit.At("amount"), config.Values(limit.Amount)
	search := amountSearch{ignored: config.Values(limit.Ignore), countedName: counted[0][strings.LastIndex(counted[0], ".")+1:], known: known}
	e.walkArguments(search.visit)
	if search.visited > maxFields {
		l.Findings.Add(at, "%s has more than %d nested arguments, too many to search for amounts; list the parts that hold none in the limit's ignore", e.Name, maxFields)
		return
	}
	for _, path := range search.amounts {
		if holder, _, inMap := strings.Cut(path, anyKey); inMap {
			l.Findings.Add(at, uncountable, e.Name, holder, "whose keys are free")
		} else if !slices.Contains(counted, path) {
			l.Findings.Add(at, "the limit on %s leaves out %s, which looks like an amount; add it to the limit's amount to count it, or else to the limit's ignore", e.Name, path)
		}
	}
	for _, f := range search.recurring {
		outer := f.repeated().path + "."
		if slices.ContainsFunc(search.amounts, func(path string) bool { return strings.HasPrefix(path, outer) }) {
			l.Findings.Add(at, uncountable, e.Name, f.path, "which nests without end")
		}
	}
}

// anyKey is the step of a path into the values of a map.
const anyKey = ".*"

// amountSearch gathers the amounts among one tool's arguments.
type amountSearch struct {
	ignored []string
	// countedName is the name of the limit's own amount, which is an amount elsewhere too.
	countedName string
	known       map[string]bool

	amounts   []string
	recurring []*field
	visited   int
}

func (a *amountSearch) visit(f *field) bool {
	a.visited++
	a.known[f.path] = true
	switch {
	case slices.Contains(a.ignored, f.path), a.visited > maxFields:
		return false
	case f.repeated() != nil:
		a.recurring = append(a.recurring, f)
		return false
	case isAmount(f), f.name == a.countedName && holds(f.schema, "number", "integer"):
		a.amounts = append(a.amounts, f.path)
	}
	for _, member := range members(f.schema) {
		if member.Additional != nil && !member.Additional.Never && member.Properties == nil {
			(&field{path: f.path + anyKey, name: f.name, schema: member.Additional, parent: f}).walk(a.visit)
		}
	}
	return true
}
