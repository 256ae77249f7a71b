package surface_test

import (
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

const plan = "{required: [title], properties: {title: {type: string}, note: {type: string}, price: {properties: {amount: {type: integer}}}}}"

func TestOnlyAReasonLetsTheModelConfirmMoney(t *testing.T) {
	const dropped = "risks: [money-movement], person_only: false"
	p := mustLoad(t, pay("", plan), payRule(dropped))
	if s := entry(t, p, "pay").Tool.Safety; !s.ImpliesPerson() || s.Waiver != "" {
		t.Errorf("without a reason: %+v", s)
	}
	wantError(t, p.Warnings().Err(), "mcpgen.yaml:5:63: person_only: false has no effect")

	p = mustLoad(t, pay("", plan), payRule(dropped+", reason: Test money."))
	if s := entry(t, p, "pay").Tool.Safety; s.ImpliesPerson() || !s.Consequential || s.Waiver != "Test money." || len(p.Warnings()) > 0 {
		t.Errorf("with a reason: %+v, %v", s, p.Warnings())
	}
}

func TestADocumentsOwnRiskEndsABroadRulesLeniency(t *testing.T) {
	const lenient = "{methods: POST, risks: [financial], person_only: false, reason: Routine., profile: standard, tiers: [{only: title, approver: unattended}]}"
	p, err := loadSource(t, "{path: api.yaml, owned: true}", pay("x-mcp-effect: write, x-mcp-risks: [money-movement],", plan), "policy: ["+lenient+"]\n")
	if err != nil {
		t.Fatal(err)
	}
	if s := entry(t, p, "pay").Tool.Safety; !s.ImpliesPerson() || s.MayRunUnattended() || s.Profile() != catalog.ProfileAdmin {
		t.Errorf("%+v", s)
	}
}

func TestTiersSummaryAndProfileReachTheCatalog(t *testing.T) {
	s := entry(t, mustLoad(t, pay("", plan), payRule("tiers: [{only: title, approver: unattended}], summary: 'Charge {price.amount}', profile: admin")), "pay").Tool.Safety
	if !s.Consequential || !s.MayRunUnattended() || s.Summary != "Charge {price.amount}" || s.Profile() != catalog.ProfileAdmin {
		t.Errorf("%+v", s)
	}
}

func TestApprovalKeysAreHeldToTheTool(t *testing.T) {
	const byAmount = "limit: {name: a, amount: price.amount, calls_per_day: 5}, "
	for settings, want := range map[string]string{
		"consequential: true, summary: 'Pay {titel}'":                       `:5:59: pay has no argument at "titel"`,
		"tiers: [{with: price.amont, approver: refused}]":                   `:5:47: no tool of this rule has an argument at "price.amont"`,
		"tiers: [{only: [title, price.amount], approver: unattended}]":      `has the argument "price.amount"`,
		"tiers: [{only: note, approver: unattended}]":                       "never fits, as a call of pay must also give title",
		"tiers: [{only: title, with: note, approver: unattended}]":          "must also give note",
		byAmount + "tiers: [{only: title, up_to: 5, approver: unattended}]": "must also give price.amount",
		"summary: Pay": "need consequential: true",
		"consequential: false, reason: x, tiers: [{approver: refused}]":   "need consequential: true",
		"person_only: true, tiers: [{only: title, approver: unattended}]": "contradict",
		"profile: read_only": "holds only reads",
	} {
		if _, err := load(t, pay("", plan), payRule(settings)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", settings, err, want)
		}
	}
}
