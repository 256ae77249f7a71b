package surface

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

var (
	currencyCodes = strings.Fields("usd eur gbp")
	// otherScales name a number in neither of the two units, or one that is no money.
	otherScales = strings.Fields("micro nano milli percent percentage pct rate ratio bps basis point quantity count type id")
	proportion  = regexp.MustCompile(`(?i)percent|basis points|\bmicros\b|\bmillionths?\b`)

	saysMinor = regexp.MustCompile(`(?i)\b(cents|pence|minor[- ](currency )?units?|(smallest|lowest) (\w+ ){0,2}(units?|denomination))\b`)
	saysMajor = regexp.MustCompile(`(?i)\b(in (whole |us )?(dollars|euros|pounds)|(major|whole)[- ](currency )?units?)\b`)
	// denied is the start of a phrase such as "not in cents", to the end of its clause.
	denied = regexp.MustCompile(`(?i)\b(not|never|rather than|instead of) (in |as |the )*(cents|pence|minor|smallest|dollars|major|whole)[^.,;)]*`)
)

// isSum is stricter than isAmount. A limit must not miss an amount, but a person must not be shown a rate as money.
func isSum(f *field) bool {
	if !holds(f.schema, "number", "integer", "string") || !isAmount(f) {
		return false
	}
	words := singularWords(f.name)
	last := words[len(words)-1]
	if slices.ContainsFunc(words, func(word string) bool { return slices.Contains(otherScales, word) }) || proportion.MatchString(descriptions(f.schema)) {
		return false
	}
	// As plain text, price may be a record's id, and tax_id.value is no sum at all.
	if !holds(f.schema, "number", "integer") && !slices.Contains(words, "amount") && unitsInType(f) == "" && unitsInProse(f) == "" {
		return slices.Contains(unitWords, last) && (f.parent == nil || !slices.Contains(singularWords(f.parent.name), "id"))
	}
	return slices.Contains(moneyWords, last) || slices.Contains(unitWords, last) || slices.Contains(words, "amount")
}

// unitsOf takes the most particular statement: the rule's, the field's own words, the project's, and last the field's type.
func (l linker) unitsOf(e *Entry, f *field) catalog.Units {
	var ruled catalog.Units
	if e.Rule != nil {
		ruled = e.Rule.Units
	}
	return cmp.Or(ruled, unitsInName(f), unitsInProse(f), l.config.Units, unitsInType(f))
}

func unitsInName(f *field) catalog.Units {
	for _, word := range singularWords(f.name) {
		switch word {
		case "cent", "pence", "minor":
			return catalog.UnitsMinor
		case "dollar", "major":
			return catalog.UnitsMajor
		}
	}
	return ""
}

// unitsInProse finds nothing in a description that speaks of both units.
func unitsInProse(f *field) catalog.Units {
	text := denied.ReplaceAllString(descriptions(f.schema), "")
	switch minor, major := saysMinor.MatchString(text), saysMajor.MatchString(text); {
	case minor && !major:
		return catalog.UnitsMinor
	case major && !minor:
		return catalog.UnitsMajor
	}
	return ""
}

// unitsInType takes a fraction for a sign of major units. An integer shows nothing.
func unitsInType(f *field) catalog.Units {
	// A name such as unit_amount_decimal is a finer twin of an integer, and may count fractions of a cent.
	if slices.Contains(singularWords(f.name), "decimal") || saysMinor.MatchString(descriptions(f.schema)) {
		return ""
	}
	fractional := func(s *schema.Schema) bool {
		whole := strings.HasPrefix(s.Format, "int") || strings.HasPrefix(s.Format, "uint")
		return s.Is("number") && !whole || s.Is("string") && (s.Format == "decimal" || strings.Contains(s.Pattern, `\.`) || strings.Contains(s.Pattern, "[.]"))
	}
	variants := members(f.schema)
	if slices.ContainsFunc(variants, fractional) && !slices.ContainsFunc(variants, func(s *schema.Schema) bool { return s.Is("integer") }) {
		return catalog.UnitsMajor
	}
	return ""
}
