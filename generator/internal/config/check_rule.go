package config

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"
)

// maxReplayMinutes is how long the ledger keeps a key.
const maxReplayMinutes = 24 * 60

var decimal = regexp.MustCompile(`^\d{1,30}(\.\d{1,30})?$`)

func (c *Config) checkRule(d *decoder, r Rule) {
	d.require(r.KeyHeader == "" || httpguts.ValidHeaderFieldName(r.KeyHeader), r.At("key_header"), "key_header must be a header's name")
	d.replayWindow(r.Place, r.ReplayMinutes, r.Replays)
	d.require(!r.Has("same_action") || len(r.SameAction) > 0, r.At("same_action"), "same_action is empty; list the arguments' paths, or remove it")
	d.paths(r.SameAction)
	c.checkLimit(d, r)
	d.tiers(r)
	d.summary(r)
}

func (d *decoder) replayWindow(p Place, minutes int, replays bool) {
	if !p.Has("replay_minutes") {
		return
	}
	at := p.At("replay_minutes")
	d.require(replays, at, "replay_minutes goes with replays; add that beside it, or remove it")
	d.require(0 < minutes && minutes <= maxReplayMinutes, at,
		"replay_minutes must be from 1 to %d; write %[1]d for an API that remembers a key for longer, as the ledger keeps it for a day", maxReplayMinutes)
}

// paths checks a list of argument paths.
func (d *decoder) paths(paths []Text) {
	seen := map[string]bool{}
	for _, path := range paths {
		d.require(path.Value != "", path.Pos, "this path is empty; write an argument's name, or a.b for a nested one")
		d.require(!seen[path.Value], path.Pos, "%s is listed twice; keep one", path.Value)
		seen[path.Value] = true
	}
}

func (c *Config) checkLimit(d *decoder, r Rule) {
	limit := r.Limit
	if !limit.Given() {
		return
	}
	tiered := slices.ContainsFunc(r.Tiers, func(t Tier) bool { return t.UpTo != "" || t.Currency != "" })
	if limit.Has("calls_per_day") {
		d.require(limit.CallsPerDay > 0, limit.At("calls_per_day"),
			"calls_per_day must be 1 or more; remove it to allow any number of calls, or exclude the operations to allow none")
	} else {
		d.require(len(limit.Caps) > 0 || tiered, limit.Pos(), "a limit needs caps, or calls_per_day above 0, or tiers that go by its amount")
	}
	d.require((len(limit.Amount) > 0) == (len(limit.Caps) > 0 || tiered), limit.Pos(), "amount and caps go together, as do amount and tiers with up_to or currency")
	d.require(limit.Ignore == nil || len(limit.Amount) > 0, limit.At("ignore"), "ignore goes with amount; remove it")
	d.paths(slices.Concat(limit.Amount, limit.Ignore))
	if field, looked := strings.CutPrefix(limit.Currency, ContextPrefix); looked {
		d.require(slices.Contains(r.Preview.Fields, field), limit.At("currency"), "%s must be one of this rule's preview.fields", field)
	}
	for i, ceiling := range limit.Caps {
		d.require(ceiling.PerCall+ceiling.PerDay+ceiling.Principal != "", ceiling.Pos(),
			"this cap lets any amount through; give it per_call or per_day, or name the principal that it exempts")
		if first := slices.IndexFunc(limit.Caps[:i], ceiling.within); first >= 0 {
			d.problems.Add(ceiling.Pos(), "this cap never applies, as cap %d, on line %d, fits the same calls first; put the narrower one first, or merge them",
				first+1, limit.Caps[first].Pos().Line)
		}
		d.require(ceiling.Group == "" || !ceiling.Server, ceiling.At("server"), "a cap is either a group's or the server's; write two caps")
		d.group(ceiling.Place, ceiling.Group)
		c.principal(d, ceiling.Principal, ceiling.At("principal"))
		plain := func(key, amount string) bool { return !ceiling.Has(key) || decimal.MatchString(amount) }
		d.require(plain("per_call", ceiling.PerCall) && plain("per_day", ceiling.PerDay), ceiling.Pos(), "per_call and per_day must be plain decimals, such as 1500 or 99.50")
		d.require(ceiling.Currency == "" || limit.Currency != "", ceiling.At("currency"), "say where a call's currency is, with the limit's currency")
	}
}

// within reports whether other is shared by the same callers, and fits every call that c does.
func (c Cap) within(other Cap) bool {
	return other.Group == c.Group && other.Server == c.Server && other.Fits(c.Principal, c.Currency)
}
