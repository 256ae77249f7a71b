package tiers

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func money(tiers ...catalog.Tier) *catalog.Safety {
	return new(catalog.Safety{Risks: []catalog.Risk{catalog.RiskMoneyMovement}, Tiers: tiers}.Implied())
}

func free(upTo string) catalog.Tier {
	return catalog.Tier{UpTo: upTo, Approver: catalog.ApproverUnattended}
}

func second(group string, with ...string) catalog.Tier {
	return catalog.Tier{With: with, Approver: catalog.ApproverSecond, Group: group}
}

func TestTighteningIsNotWeakening(t *testing.T) {
	for name, pair := range map[string][2]*catalog.Safety{
		"a lower threshold": {money(free("50")), money(free("49.99"))},
		"no threshold":      {money(free("50")), money()},
		"a second person":   {money(free("50")), money(free("50"), second("finance"))},
		"more arguments":    {money(second("finance", "price")), money(second("finance", "price", "tax"))},
		"a wider path":      {money(second("finance", "plan.price")), money(second("finance", "plan"))},
	} {
		if Weakens(pair[0], pair[1]) || !Weakens(pair[1], pair[0]) {
			t.Errorf("%s: it should weaken only when undone", name)
		}
	}
}

// approverOf judges one call directly. An amount of 0 is none.
func approverOf(s *catalog.Safety, amount int, currency string, given []string) catalog.Tier {
	for _, t := range complete(s) {
		most, _ := strconv.Atoi(t.UpTo)
		if (most == 0 || amount > 0 && amount <= most) && (t.Currency == "" || t.Currency == currency) &&
			(t.With == nil || slices.ContainsFunc(given, func(name string) bool { return slices.Contains(t.With, name) })) &&
			(t.Only == nil || !slices.ContainsFunc(given, func(name string) bool { return !slices.Contains(t.Only, name) })) {
			return t
		}
	}
	panic("the last tier fits every call")
}

func TestNoWeakenedCallIsMissed(t *testing.T) {
	random, argumentSets := rand.New(rand.NewPCG(1, 2)), [][]string{nil, {"a"}, {"b"}, {"a", "b"}, {"c"}, {"a", "c"}}
	some := func() *catalog.Safety {
		tiers := make([]catalog.Tier, random.IntN(4))
		for i := range tiers {
			tiers[i] = []catalog.Tier{free(""), {Approver: catalog.ApproverRequester}, second("x"), second("y"), {Approver: catalog.ApproverRefused}}[random.IntN(5)]
			tiers[i].UpTo, tiers[i].Currency = []string{"", "2", "4"}[random.IntN(3)], []string{"", "", "eur", "usd"}[random.IntN(4)]
			tiers[i].With, tiers[i].Only = argumentSets[max(0, random.IntN(8)-4)], argumentSets[max(0, random.IntN(8)-4)]
		}
		return money(tiers...)
	}
	for range 2000 {
		was, is := some(), some()
		weakens, weakened := Weakens(was, is), ""
		for amount := range 6 {
			for _, currency := range []string{"eur", "usd", "gbp"} {
				for _, given := range argumentSets {
					a, b := approverOf(was, amount, currency, given), approverOf(is, amount, currency, given)
					if AsksLess(b, a) || a.Approver == b.Approver && a.Group != b.Group {
						weakened = fmt.Sprint(amount, currency, given)
					}
				}
			}
		}
		if weakened != "" && !weakens || Weakens(was, was) || Weakens(was, money(Attended(was.Tiers)...)) {
			t.Fatalf("%s → %s: the call %s", Describe(was), Describe(is), weakened)
		}
	}
}
