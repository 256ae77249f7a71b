package policy

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/infer"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/tiers"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// ruleOf reads the rule that an owned document gives its operation.
func ruleOf(op *api.Operation) (*config.Rule, error) {
	rule := &config.Rule{Effect: catalog.Effect(op.Extensions["x-mcp-effect"])}
	err := json.Unmarshal([]byte(cmp.Or(op.Extensions["x-mcp-risks"], "[]")), &rule.Risks)
	if err != nil || !slices.Contains(catalog.Effects, rule.Effect) || len(inOrder(rule.Risks)) < len(rule.Risks) {
		return nil, fmt.Errorf("x-mcp-effect must be one of %q, and x-mcp-risks a list from %q", catalog.Effects, catalog.Risks)
	}
	if strings.EqualFold(op.Extensions["x-mcp-consequential"], "true") {
		rule.Consequential = new(true)
	}
	return rule, nil
}

// raised adds a document's own rule to a broad one, and takes nothing from it.
func raised(broad config.Rule, own *config.Rule, op *api.Operation) *config.Rule {
	graver := own.Effect.Exceeds(cmp.Or(broad.Effect, byMethod(op.Method)))
	added := slices.DeleteFunc(slices.Clone(own.Risks), func(r catalog.Risk) bool { return slices.Contains(broad.Risks, r) })
	if graver {
		broad.Effect = own.Effect
	}
	broad.Risks = slices.Concat(broad.Risks, added)
	// The broad rule's waivers were not given for what the document adds.
	if graver || len(added) > 0 {
		withoutLeniency(&broad)
	}
	if slices.Contains(added, catalog.RiskMoneyMovement) {
		broad.Idempotency = ""
	}
	broad.Consequential = cmp.Or(own.Consequential, broad.Consequential)
	return &broad
}

func withoutLeniency(rule *config.Rule) {
	if rule.Consequential != nil && !*rule.Consequential {
		rule.Consequential = nil
	}
	if rule.DropsPerson() {
		rule.PersonOnly = nil
	}
	if rule.Profile != catalog.ProfileAdmin {
		rule.Profile = ""
	}
	attended := tiers.Attended(tiersOf(rule))
	rule.Tiers = nil
	for _, t := range attended {
		rule.Tiers = append(rule.Tiers, config.Tier{Tier: t})
	}
}

func inOrder(risks []catalog.Risk) (ordered []catalog.Risk) {
	for _, risk := range catalog.Risks {
		if slices.Contains(risks, risk) {
			ordered = append(ordered, risk)
		}
	}
	return ordered
}

func apply(rule *config.Rule, op *api.Operation, p infer.Proposal) (catalog.Safety, error) {
	s := catalog.Safety{
		Effect: cmp.Or(rule.Effect, byMethod(op.Method)), Risks: inOrder(rule.Risks),
		Idempotency: catalog.IdempotencyNone, Replays: rule.Replays, ReplayMinutes: rule.ReplayMinutes,
		SameAction: config.Values(rule.SameAction), Reveal: rule.Reveal,
		Tiers: tiersOf(rule), Summary: strings.TrimSpace(rule.Summary), LowestProfile: rule.Profile,
		PersonOnly: rule.WantsPerson(), Lookup: lookupOf(rule.Preview), Limit: limitOf(rule.Limit),
	}.Implied()
	s.Idempotency = cmp.Or(rule.Idempotency, s.Idempotency)
	if rule.Consequential != nil {
		s.Consequential = *rule.Consequential
	}
	if s.Limit != nil && !s.Keyed() { // the ledger counts it, and a retry must not count twice
		s.Idempotency = catalog.IdempotencySupported
	}
	field, hasField := KeyField(rule, op, s.Effect)
	switch {
	case hasField && field.Required && !s.Consequential:
		s.Idempotency = catalog.IdempotencyRequired
	case hasField && s.Idempotency == catalog.IdempotencyNone:
		s.Idempotency = catalog.IdempotencySupported
	}
	if s.Keyed() {
		s.KeyHeader = cmp.Or(rule.KeyHeader, p.KeyHeader)
	}
	weakened := s.Implied().Consequential != s.Consequential || s.Implied().Idempotency != s.Idempotency
	// Before money implied a person, person_only: false needed no reason. Without one it still changes nothing.
	s.ModelMayConfirm = rule.DropsPerson() && s.ImpliesPerson() && explained(rule)
	if weakened || s.ModelMayConfirm {
		s.Waiver = strings.TrimSpace(rule.Reason)
	}
	switch {
	case weakened && s.Waiver == "":
		return s, problem.At(rule.Pos(), "this rule drops a gate that %s implies; say why with reason, or remove the setting", summary(s.Effect, s.Risks))
	case !s.Consequential && (s.PersonOnly || s.Lookup != nil):
		return s, problem.At(rule.Pos(), "person_only and preview need consequential: true")
	case !s.Consequential && (s.Tiers != nil || s.Summary != ""):
		return s, problem.At(rule.Pos(), "tiers and summary need consequential: true")
	case s.PersonOnly && s.MayRunUnattended():
		return s, problem.At(rule.At("person_only"), "person_only and an unattended tier contradict each other; remove person_only, and end the tiers with {approver: requester}")
	case s.LowestProfile == catalog.ProfileReadOnly && !s.ReadOnly():
		return s, problem.At(rule.At("profile"), "the read_only profile holds only reads that need no approval; write standard")
	case s.Replays && !s.Keyed() && s.Effect != catalog.EffectRead:
		return s, problem.At(rule.At("replays"), "replays needs a key to replay on; add idempotency: supported")
	case s.SameAction != nil && !s.Consequential:
		return s, problem.At(rule.At("same_action"), "same_action warns in a preview, so it needs consequential: true")
	case s.Reveal != nil && !s.Has(catalog.RiskCredential):
		return s, problem.At(rule.At("reveal"), "a tool that reveals a secret needs the credential risk; add it to risks")
	}
	return s, nil
}

func lookupOf(p config.Preview) *catalog.Lookup {
	if !p.Given() {
		return nil
	}
	lookup := &catalog.Lookup{Tool: p.Tool, Fields: p.Fields}
	for _, name := range slices.Sorted(maps.Keys(p.Arguments)) {
		lookup.Args = append(lookup.Args, catalog.Binding{Name: name, From: p.Arguments[name]})
	}
	return lookup
}

func tiersOf(rule *config.Rule) (list []catalog.Tier) {
	for _, t := range rule.Tiers {
		list = append(list, t.Tier)
	}
	return list
}

func limitOf(l config.Limit) *catalog.Limit {
	if !l.Given() {
		return nil
	}
	limit := &catalog.Limit{Name: l.Name, Currency: l.Currency, CallsPerDay: l.CallsPerDay}
	if len(l.Amount) > 0 {
		limit.Amount, limit.MoreAmounts = l.Amount[0].Value, config.Values(l.Amount[1:])
	}
	for _, c := range l.Caps {
		limit.Caps = append(limit.Caps, c.Cap)
	}
	return limit
}
