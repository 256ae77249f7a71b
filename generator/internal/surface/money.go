package surface

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Past these bounds an amount is shown as a plain number, unless a limit counts it.
const (
	moneyDepth  = 4
	moneyFields = 5000
)

// findMoney lists the amounts that a person is shown of a call: those of its arguments, the main one first, then its preview's.
func (l linker) findMoney(e *Entry) {
	if !e.Safety.Consequential {
		return
	}
	var counted []string
	limit := cmp.Or(e.Safety.Limit, &catalog.Limit{})
	if limit.Amount != "" {
		counted = append([]string{limit.Amount}, limit.MoreAmounts...)
	}
	arguments, context := gatherMoney(e.walkArguments, counted), gatherMoney(l.walkContext(e), nil)
	slices.SortStableFunc(arguments.amounts, func(a, b *field) int { return slices.Compare(e.prominence(a, limit), e.prominence(b, limit)) })
	add := func(f *field, currency string) {
		if !slices.ContainsFunc(e.Tool.Safety.Money, func(m catalog.Money) bool { return m.Path == f.path }) {
			e.Tool.Safety.Money = append(e.Tool.Safety.Money, catalog.Money{Path: f.path, Currency: currency, Units: l.unitsOf(e, f)})
		}
	}
	for _, f := range arguments.amounts {
		currency, settled := arguments.currencyOf(f)
		switch {
		case limit.Currency != "" && slices.Contains(counted, f.path):
			currency = limit.Currency
		case !settled:
			currency = context.soleCurrency()
		}
		add(f, currency)
	}
	for _, f := range context.amounts {
		currency, _ := context.currencyOf(f)
		add(f, currency)
	}
}

// walkContext visits the fields that a tool's preview shows, and those within them.
func (l linker) walkContext(e *Entry) func(func(*field) bool) {
	return func(visit func(*field) bool) {
		lookup := cmp.Or(e.Safety.Lookup, &catalog.Lookup{})
		read := l.tools[lookup.Tool]
		if read == nil || read.Result() == nil {
			return
		}
		root := &field{path: strings.TrimSuffix(config.ContextPrefix, "."), schema: read.Result()}
		for _, shown := range lookup.Fields {
			path := config.ContextPrefix + shown
			root.walk(func(f *field) bool {
				if within(f.path, path) {
					return visit(f)
				}
				return within(path, f.path)
			})
		}
	}
}

func within(path, root string) bool {
	rest, found := strings.CutPrefix(path, root)
	return found && (rest == "" || rest[0] == '.')
}

// moneyFound is the amounts and the currencies among some fields.
type moneyFound struct{ amounts, currencies []*field }

func gatherMoney(walk func(func(*field) bool), counted []string) (found moneyFound) {
	visited := 0
	walk(func(f *field) bool {
		visited++
		switch {
		case slices.Contains(counted, f.path), isSum(f):
			found.amounts = append(found.amounts, f)
		case holds(f.schema, "string") && slices.Contains(singularWords(f.name), "currency"):
			found.currencies = append(found.currencies, f)
		}
		return f.depth < moneyDepth && visited < moneyFields || slices.ContainsFunc(counted, func(path string) bool { return within(path, f.path) })
	})
	return found
}

// currencyOf looks beside an amount, and then further out. It stops, with no path, at a currency that may or may not be the amount's.
func (m moneyFound) currencyOf(amount *field) (path string, settled bool) {
	if slices.ContainsFunc(singularWords(amount.name), func(word string) bool { return slices.Contains(currencyCodes, word) }) {
		return "", true
	}
	for f := amount; f != nil; f = f.parent {
		byQualifier := map[string]string{}
		for _, currency := range m.currencies {
			if currency.holder() == f.holder() {
				byQualifier[qualifier(currency.name)] = currency.path
			}
		}
		if len(byQualifier) > 0 {
			return cmp.Or(byQualifier[qualifier(f.name)], byQualifier[noun(f.name)], byQualifier[""]), true
		}
	}
	return "", false
}

func (m moneyFound) soleCurrency() (path string) {
	for _, currency := range m.currencies {
		if path != "" && path != currency.path || qualifier(currency.name) != "" {
			return ""
		}
		path = currency.path
	}
	return path
}

// holder is the path of the object that f is in.
func (f *field) holder() string {
	if f.parent == nil {
		return ""
	}
	return f.parent.path
}

// qualifier is what source_amount and source_currency_code have in common.
func qualifier(name string) string {
	plain := func(word string) bool { return slices.Contains([]string{"amount", "currency", "code", "iso"}, word) }
	return strings.Join(slices.DeleteFunc(singularWords(name), plain), "_")
}

// prominence sorts the main amount first: the limit's, or else the outermost, the plainest, and a required one.
func (e *Entry) prominence(f *field, limit *catalog.Limit) []int {
	last := func(condition bool) int {
		if condition {
			return 1
		}
		return 0
	}
	// In amount.value, it is amount that names the sum.
	named := f
	if f.parent != nil && qualifier(strings.TrimPrefix(f.name, "value")) == "" && namesMoney(singularWords(f.parent.name)) {
		named = f.parent
	}
	words := singularWords(named.name)
	arg := e.Tool.Arg(named.path)
	return []int{
		last(f.path != limit.Amount), named.depth, last(words[0] != "amount" && words[0] != "total"),
		last(slices.Contains(words, "fee")), last(arg == nil || !arg.Required), len(words),
	}
}

// descriptions joins what a schema and its variants say of themselves.
func descriptions(s *schema.Schema) string {
	texts := []string{s.Flat().Description}
	for _, member := range members(s) {
		texts = append(texts, member.Description)
	}
	return strings.Join(slices.Compact(texts), "\n")
}
