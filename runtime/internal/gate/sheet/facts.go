package sheet

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

const contextPrefix = "context."

// leaf is one value that is not an object or a list with something in it.
type leaf struct {
	// path is as a rule writes it, and label also has the numbers of list items.
	path, label string
	value       any
}

// facts are the values of a call, flattened.
type facts struct {
	arguments, context []leaf
	amounts            []catalog.Money
	// currencies has each code by its path and its list item.
	currencies map[[2]string]string
}

func gather(c Call) *facts {
	f, shown := &facts{amounts: c.Tool.Safety.Money}, value.Object{}
	for i := range c.Tool.Args {
		arg := &c.Tool.Args[i]
		if v, given := arg.Value(c.Args); given && !arg.Key {
			shown[arg.Name] = wire.DescribeUploads(c.Tool, arg, v)
		}
	}
	redacted, _ := c.Redactor.ForArguments().JSON(value.Append(nil, shown)) // the server wrote it
	decoded, _ := value.Decode(redacted)
	shown, _ = decoded.(value.Object)
	for _, arg := range c.Tool.Args { // in the document's order
		if v, given := shown[arg.Name]; given {
			f.arguments = flatten(f.arguments, leaf{arg.Name, arg.Name, v})
			delete(shown, arg.Name)
		}
	}
	if lookup := c.Tool.Safety.Lookup; lookup != nil {
		for _, path := range lookup.Fields {
			if v, found := c.Context[path]; found {
				f.context = flatten(f.context, leaf{contextPrefix + path, path, v})
			}
		}
	}
	return f
}

func flatten(leaves []leaf, at leaf) []leaf {
	before := len(leaves)
	switch v := at.value.(type) {
	case value.Object:
		for _, name := range value.Names(v) {
			label := at.label + "." + name
			if strings.ContainsAny(name, ".[] ") { // so that it cannot pose as a field further in
				label = at.label + "[" + strconv.Quote(name) + "]"
			}
			leaves = flatten(leaves, leaf{at.path + "." + name, label, v[name]})
		}
	case []any:
		for i, item := range v {
			leaves = flatten(leaves, leaf{at.path, at.label + "[" + strconv.Itoa(i+1) + "]", item})
		}
	}
	if len(leaves) == before {
		return append(leaves, at)
	}
	return leaves
}

// at returns the leaves at a path, or within it.
func (f *facts) at(path string) (found []leaf) {
	leaves := f.arguments
	if strings.HasPrefix(path, contextPrefix) {
		leaves = f.context
	}
	for _, l := range leaves {
		if rest, within := strings.CutPrefix(l.path, path); within && (rest == "" || rest[0] == '.') {
			found = append(found, l)
		}
	}
	return found
}

func (f *facts) money(path string) *catalog.Money {
	if i := slices.IndexFunc(f.amounts, func(m catalog.Money) bool { return m.Path == path }); i >= 0 {
		return &f.amounts[i]
	}
	return nil
}

func (f *facts) isCurrency(path string) bool {
	return slices.ContainsFunc(f.amounts, func(m catalog.Money) bool { return m.Currency == path })
}

func (f *facts) fields(leaves []leaf) (fields []Field) {
	for _, l := range leaves {
		fields = append(fields, Field{l.label, f.word(l, true)})
	}
	return fields
}

// word says a value as a person would. In full, an amount that was converted also has the number that is sent.
func (f *facts) word(l leaf, full bool) string {
	text, money := textOf(l.value), f.money(l.path)
	if money == nil {
		return text
	}
	worded, converted := wordMoney(text, f.currencyOf(l, money), money.Units)
	if converted && full {
		return worded + " (" + text + " in minor units)"
	}
	return worded
}

func textOf(v any) string {
	if text, isText := v.(string); isText && text != "" {
		return text
	}
	if number, isNumber := v.(json.Number); isNumber && strings.ContainsAny(string(number), "eE") {
		return value.Plain(number)
	}
	return string(value.Append(nil, v))
}

// currencyOf finds the currency of the list item that an amount is in, or else of the nearest one around it.
func (f *facts) currencyOf(amount leaf, money *catalog.Money) string {
	if money.Currency == "" {
		return ""
	}
	if f.currencies == nil {
		f.currencies = map[[2]string]string{}
		for _, l := range slices.Concat(f.arguments, f.context) {
			if code, isText := l.value.(string); isText && f.isCurrency(l.path) {
				f.currencies[[2]string{l.path, itemOf(l.label)}] = code
			}
		}
	}
	for item := itemOf(amount.label); ; item = itemOf(strings.TrimSuffix(item, "]")) {
		if code, found := f.currencies[[2]string{money.Currency, item}]; found || item == "" {
			return code
		}
	}
}

// itemOf is the start of a label up to its last list item, or is empty if it is in no list.
func itemOf(label string) string { return label[:strings.LastIndexByte(label, ']')+1] }
