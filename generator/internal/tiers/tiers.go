// Package tiers reasons about a rule's tiers without any call: which tier hides
// another, and whether a change lets some call through with less approval.
package tiers

import (
	"math/big"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// The approvals that a call has when no tier fits it. An operator's setting can turn the second into the first.
const (
	model         catalog.Approver = "model"
	impliedPerson catalog.Approver = "person"
)

var weakestFirst = []catalog.Approver{catalog.ApproverUnattended, model, impliedPerson, catalog.ApproverRequester, catalog.ApproverSecond, catalog.ApproverRefused}

// AsksLess reports whether a's approver is weaker than b's.
func AsksLess(a, b catalog.Tier) bool {
	return slices.Index(weakestFirst, a.Approver) < slices.Index(weakestFirst, b.Approver)
}

// Covers reports whether wide fits every call that narrow fits.
func Covers(wide, narrow catalog.Tier) bool {
	return coversAmount(wide, narrow) && coversArguments(wide, narrow)
}

func coversAmount(wide, narrow catalog.Tier) bool {
	if wide.Currency != "" && !strings.EqualFold(wide.Currency, narrow.Currency) {
		return false
	}
	most, bounded := new(big.Rat).SetString(wide.UpTo)
	amount, stated := new(big.Rat).SetString(narrow.UpTo)
	return !bounded || stated && amount.Cmp(most) <= 0
}

func coversArguments(wide, narrow catalog.Tier) bool {
	outsideWith := func(path string) bool {
		return !slices.ContainsFunc(wide.With, func(root string) bool { return path == root || strings.HasPrefix(path, root+".") })
	}
	outsideOnly := func(name string) bool { return !slices.Contains(wide.Only, name) }
	return (wide.With == nil || narrow.With != nil && !slices.ContainsFunc(narrow.With, outsideWith)) &&
		(wide.Only == nil || narrow.Only != nil && !slices.ContainsFunc(narrow.Only, outsideOnly))
}

func fitsAll(t catalog.Tier) bool { return Covers(t, catalog.Tier{}) }

// complete returns the tiers of a tool, ending in one that fits every call.
func complete(s *catalog.Safety) []catalog.Tier {
	rest := model
	switch {
	case !s.Consequential:
		rest = catalog.ApproverUnattended
	case slices.ContainsFunc(s.Tiers, fitsAll):
		return s.Tiers
	case s.PersonOnly:
		rest = catalog.ApproverRequester
	case s.ImpliesPerson():
		rest = impliedPerson
	}
	return append(slices.Clip(s.Tiers), catalog.Tier{Approver: rest})
}

// Weakens reports whether some call may need less approval than it did, or that of another group.
// Where conditions on arguments leave doubt, it says yes.
func Weakens(was, is *catalog.Safety) bool {
	before, after := complete(was), complete(is)
	all := slices.Concat(before, after)
	// Every amount is treated as one of the thresholds is, or as no amount is. The same goes for currencies.
	for _, amount := range all {
		for _, currency := range all {
			call := catalog.Tier{UpTo: amount.UpTo, Currency: currency.Currency}
			if weakensByArguments(forAmount(before, call), forAmount(after, call)) {
				return true
			}
		}
	}
	return false
}

func forAmount(tiers []catalog.Tier, call catalog.Tier) []catalog.Tier {
	return slices.DeleteFunc(slices.Clone(tiers), func(t catalog.Tier) bool { return !coversAmount(t, call) })
}

func weakensByArguments(before, after []catalog.Tier) bool {
	for i, was := range before {
		for j, is := range after {
			regrouped := was.Approver == is.Approver && was.Group != is.Group
			intercepts := func(earlier catalog.Tier) bool { return coversArguments(earlier, was) || coversArguments(earlier, is) }
			if (AsksLess(is, was) || regrouped) && !slices.ContainsFunc(slices.Concat(before[:i], after[:j]), intercepts) {
				return true
			}
		}
	}
	return false
}

// Attended returns tiers under which every call needs at least its requester.
func Attended(tiers []catalog.Tier) []catalog.Tier {
	if tiers == nil {
		return nil
	}
	attended := slices.Clone(complete(&catalog.Safety{Consequential: true, PersonOnly: true, Tiers: tiers}))
	for i, t := range attended {
		if t.Approver == catalog.ApproverUnattended {
			attended[i].Approver = catalog.ApproverRequester
		}
	}
	return attended
}

// Describe says who approves a tool's calls under a server's default settings, or is empty if no call needs approval.
func Describe(s *catalog.Safety) string {
	if !s.Consequential {
		return ""
	}
	var parts []string
	for _, t := range complete(s) {
		words := []string{string(t.Approver)}
		switch {
		case t.Approver == impliedPerson:
			words[0] = string(catalog.ApproverRequester)
		case t.Group != "":
			words = append(words, "from", t.Group)
		}
		if parts != nil && fitsAll(t) {
			words = slices.Insert(words, 0, "else")
		}
		for _, condition := range [][2]string{{"up to", t.UpTo}, {"in", t.Currency}, {"with", strings.Join(t.With, " or ")}, {"with only", strings.Join(t.Only, ", ")}} {
			if condition[1] != "" {
				words = append(words, condition[:]...)
			}
		}
		parts = append(parts, strings.Join(words, " "))
	}
	return strings.Join(parts, "; ")
}
