package surface

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/schema"
)

var (
	// moneyWords name a sum of money.
	moneyWords = strings.Fields(`amount amt price fee tip gratuity total subtotal sum cost tax vat duty surcharge budget cent money
		cashback bonus commission donation deposit balance premium charge payout refund credit shipping`)
	// recordWords are those of them that, as text, name a record more often than a sum.
	recordWords = strings.Fields("charge payout refund credit deposit shipping")
	// unitWords say how a sum is written, and alone name one only beside a currency.
	unitWords = strings.Fields("value unit decimal minor major micro nano gross net usd eur gbp")
	// measureWords end the name of a number that is no sum.
	measureWords = strings.Fields("id count day month year at date code index number")
)

// isAmount judges a field by its type, its name and its neighbours.
func isAmount(f *field) bool {
	words := singularWords(f.name)
	last := words[len(words)-1]
	numeric := slices.ContainsFunc(members(f.schema), func(s *schema.Schema) bool {
		return slices.Contains(s.Types, "number") || slices.Contains(s.Types, "integer")
	})
	freeText := slices.ContainsFunc(members(f.schema), func(s *schema.Schema) bool { return s.MayBe("string") && s.Enum == nil && !s.Never })
	switch {
	case !numeric && !freeText, slices.Contains(measureWords, last):
		return false
	case slices.Contains(unitWords, last):
		return namesMoney(words) || f.parent != nil && (namesMoney(singularWords(f.parent.name)) || hasCurrency(f.parent.schema))
	case numeric:
		return namesMoney(words)
	}
	return slices.Contains(moneyWords, last) && !slices.Contains(recordWords, last) || words[0] == "amount"
}

func namesMoney(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(moneyWords, word) })
}

func hasCurrency(s *schema.Schema) bool {
	return slices.ContainsFunc(members(s), func(member *schema.Schema) bool {
		return slices.ContainsFunc(member.Properties, func(p schema.Property) bool { return slices.Contains(singularWords(p.Name), "currency") })
	})
}
