package config

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/tiers"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// maxTiers is far more than a person can review, and keeps the comparison of two lists quick.
const maxTiers = 32

var summaryPath = regexp.MustCompile(`\{([^{}]+)\}`)

// SummaryPaths returns what the rule's summary has in braces.
func (r *Rule) SummaryPaths() (paths []string) {
	for _, match := range summaryPath.FindAllStringSubmatch(r.Summary, -1) {
		paths = append(paths, match[1])
	}
	return paths
}

func (d *decoder) summary(r Rule) {
	if !r.Has("summary") {
		return
	}
	at := r.At("summary")
	d.require(strings.TrimSpace(r.Summary) != "" && isOneLine(strings.TrimSpace(r.Summary)), at, "summary must be one line of visible text")
	d.require(!strings.ContainsAny(summaryPath.ReplaceAllString(r.Summary, ""), "{}"), at, "in a summary, each pair of braces must hold a path, such as {amount}")
	for _, path := range r.SummaryPaths() {
		field, looked := strings.CutPrefix(path, ContextPrefix)
		shown := func(root string) bool { return field == root || strings.HasPrefix(field, root+".") }
		d.require(!looked || slices.ContainsFunc(r.Preview.Fields, shown), at, "%s must be one of this rule's preview.fields%s", field, spell.Hint(field, slices.Values(r.Preview.Fields)))
	}
}

func isOneLine(text string) bool {
	return !strings.ContainsAny(text, "\r\n") && !spell.HasHidden(text)
}

func (d *decoder) group(p Place, group string) {
	d.require(!p.Has("group") || group != "" && group == strings.TrimSpace(group) && isOneLine(group), p.At("group"), "group must be a group's name, on one line")
}

func (d *decoder) tiers(r Rule) {
	if len(r.Tiers) > maxTiers {
		d.problems.Add(r.At("tiers"), "a rule has at most %d tiers; give its operations rules of their own", maxTiers)
		return
	}
	d.require(!r.Has("tiers") || len(r.Tiers) > 0, r.At("tiers"), "tiers is empty; list them, or remove it")
	for i, t := range r.Tiers {
		d.tier(t)
		d.tierAmount(t, r.Limit)
		if first := slices.IndexFunc(r.Tiers[:i], func(earlier Tier) bool { return tiers.Covers(earlier.Tier, t.Tier) }); first >= 0 {
			d.problems.Add(t.Pos(), "this tier never fits, as tier %d, on line %d, takes the same calls first; put the narrower one first, or remove one",
				first+1, r.Tiers[first].Pos().Line)
		}
		if t.UpTo == "" || t.Approver == catalog.ApproverUnattended {
			continue
		}
		larger := t.Tier
		larger.UpTo = ""
		next := slices.IndexFunc(r.Tiers, func(other Tier) bool { return tiers.Covers(other.Tier, larger) })
		d.require(next >= 0, t.At("up_to"), "say who approves a larger amount, or a call without one, in a later tier that has no up_to, such as {approver: %s}", catalog.ApproverRefused)
		for _, later := range r.Tiers[i+1 : max(i, next)+1] {
			larger.UpTo = later.UpTo
			d.require(!tiers.Covers(later.Tier, larger) || !tiers.AsksLess(later.Tier, t.Tier), later.Pos(),
				"this tier asks less of a larger amount than tier %d, on line %d, asks of a smaller one; name a stronger approver", i+1, t.Pos().Line)
		}
	}
}

func (d *decoder) tier(t Tier) {
	d.require((t.Approver == catalog.ApproverSecond) == t.Has("group"), t.At("group"), "approver: second and group go together")
	d.group(t.Place, t.Group)
	for key, paths := range map[string][]string{"with": t.With, "only": t.Only} {
		d.require(!t.Has(key) || len(paths) > 0 && !slices.Contains(paths, ""), t.At(key), "%s is empty; list the arguments, or remove it", key)
	}
}

func (d *decoder) tierAmount(t Tier, limit Limit) {
	if t.Has("currency") {
		d.require(t.Currency != "" && limit.Currency != "", t.At("currency"), "say where a call's currency is, with the currency of this rule's limit")
		d.require(limit.Caps == nil || capsIn(limit, t.Currency) != nil, t.At("currency"), "this tier never fits, as no cap allows %s; add one, or remove the tier", t.Currency)
	}
	if !t.Has("up_to") {
		return
	}
	at := t.At("up_to")
	d.require(decimal.MatchString(t.UpTo) && strings.Trim(t.UpTo, "0.") != "", at, "up_to must be a plain decimal above 0, such as 1500 or 99.50")
	d.require(len(limit.Amount) > 0, at, "say where a call's amount is, as in limit: {name: refunds, amount: amount}")
	d.require(t.Approver != catalog.ApproverUnattended || len(limit.Amount) == 0 || boundsDay(limit, t.Currency), at,
		"many small calls could move any amount unattended; give the limit calls_per_day, or per_day in each cap that fits this tier")
}

// capsIn returns the caps that a call in the currency can meet. No currency stands for any.
func capsIn(limit Limit, currency string) (caps []Cap) {
	for _, c := range limit.Caps {
		if currency == "" || c.Fits(c.Principal, currency) {
			caps = append(caps, c)
		}
	}
	return caps
}

// boundsDay reports whether every caller's calls in the currency meet a daily ceiling.
func boundsDay(limit Limit, currency string) bool {
	daily := func(among func(Cap) bool) bool {
		caps := slices.DeleteFunc(capsIn(limit, currency), func(c Cap) bool { return !among(c) })
		return len(caps) > 0 && !slices.ContainsFunc(caps, func(c Cap) bool { return c.PerDay == "" })
	}
	// A group's caps bind only its members, so they are enough only if there are no others.
	return limit.CallsPerDay > 0 || daily(func(Cap) bool { return true }) ||
		daily(func(c Cap) bool { return c.Server }) || daily(func(c Cap) bool { return !c.Server && c.Group == "" })
}
