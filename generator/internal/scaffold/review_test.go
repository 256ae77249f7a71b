package scaffold

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

const (
	reviewDocument = `openapi: 3.1.0
info: {title: T, version: "1"}
paths:
  /notes: {get: {responses: {}}, post: {responses: {}}}
  /orders: {post: {responses: {}}}
  /orders/refund:
    post: {requestBody: {content: {application/json: {schema: {properties: {amount: {type: number}, tip: {type: number}, fee_amount: {type: number}, once: {type: string}, currency: {type: string}}}}}}}
`
	reviewHead = "# Ours.\nversion: 1\nname: shop\nsources:\n  - path: openapi.yaml   # theirs\n"
)

func writeProject(t *testing.T, text string) (file string) {
	t.Helper()
	file = filepath.Join(t.TempDir(), config.FileName)
	for name, content := range map[string]string{file: text, filepath.Join(filepath.Dir(file), "openapi.yaml"): reviewDocument} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return file
}

func textOf(t *testing.T, file string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestReviewOnlyAddsLines(t *testing.T) {
	for name, section := range map[string]string{
		"no policy":     "",
		"document end":  "...\n",
		"empty":         "policy:\n\n# Names.\nnaming: {prefix: x_}\n",
		"empty list":    "policy: [] # none yet\n",
		"no last break": "policy:\n  - operations: POST /notes",
		"at the margin": "policy:\n- operations: POST /notes\n  reason: |\n    routine\nnaming: {prefix: x_}\n",
		"broad":         "policy:\n    # Notes.\n    - {operations: POST /notes}\n\n    # Orders.\n    -\n      paths: /orders/**\n",
		"broad and end": "x-rule: &rule {paths: /orders/**}\npolicy:\n  - *rule\n",
	} {
		for _, eol := range []string{"\n", "\r\n"} {
			before := strings.ReplaceAll(reviewHead+section, "\n", eol)
			file := writeProject(t, before)
			p, proposed, err := Review(file)
			if err != nil || len(proposed) == 0 || len(p.Findings())+len(p.Warnings()) > 0 {
				t.Fatalf("%s: %v\n%s", name, err, textOf(t, file))
			}
			after := textOf(t, file)
			rest := after
			for line := range strings.Lines(strings.Replace(before, " []", "", 1)) {
				var kept bool
				_, rest, kept = strings.Cut(rest, line)
				if !kept {
					t.Errorf("%s: %q is lost from\n%s", name, line, after)
				}
			}
			if strings.Count(after, eol) != strings.Count(after, "\n") || strings.Contains(before, "# Orders.") && !strings.Contains(after, "# Orders."+eol+"    -"+eol) {
				t.Errorf("%s: the layout changed: %q", name, after)
			}
			_, proposed, err = Review(file)
			if err != nil || proposed != nil || textOf(t, file) != after {
				t.Errorf("%s: a second review was not idle: %v", name, err)
			}
		}
	}
}

func TestReviewKeepsTheRisksOfTheBroadRule(t *testing.T) {
	_, proposed, err := Review(writeProject(t, reviewHead+"policy:\n  - {paths: /orders/refund, risks: [publication]}\n  - {paths: /**, methods: POST, risks: [financial, publication, money-movement]}\n"))
	if err != nil || len(proposed) != 1 {
		t.Fatal(proposed, err)
	}
	if s := proposed[0].Safety; !s.Has(catalog.RiskPublication) || !s.Has(catalog.RiskMoneyMovement) || !s.Consequential {
		t.Errorf("%+v", s)
	}
}

func TestReviewPrintsRulesThatItCannotPlace(t *testing.T) {
	before := reviewHead + "policy: [{operations: POST /notes}]\n"
	file := writeProject(t, before)
	if _, _, err := Review(file); err == nil || !strings.Contains(err.Error(), "- POST /orders/refund") || textOf(t, file) != before {
		t.Errorf("%v\n%s", err, textOf(t, file))
	}
}

func TestReviewKeepsEveryGate(t *testing.T) {
	const gates = `consequential: true, person_only: true, key_header: X-Once, key_field: once, same_action: [amount], preview: {tool: get_notes, fields: [total]}, ` +
		`limit: {name: out, amount: [amount, tip], ignore: [fee_amount], currency: currency, calls_per_day: 4, caps: [{currency: usd, per_call: 10.50, per_day: 99}]}`
	p, proposed, err := Review(writeProject(t, reviewHead+"policy:\n  - {paths: /orders/refund, "+gates+"}\n  - {methods: POST}\n"))
	if err != nil || len(proposed) != 1 || len(p.Surface.Stale)+len(p.Findings()) > 0 {
		t.Fatal(proposed, err)
	}
	byHand, _, err := Review(writeProject(t, reviewHead+"policy:\n  - {paths: /orders/refund, risks: [money-movement], "+gates+"}\n  - {methods: POST}\n"))
	if err != nil || !reflect.DeepEqual(p.Surface.Catalog.Tools, byHand.Surface.Catalog.Tools) {
		t.Errorf("%+v, %v", proposed[0].Safety, err)
	}
}

func TestReviewKeepsTiersAndDropsLeniency(t *testing.T) {
	const (
		kept = `summary: "Refund {amount}: \"now\"", units: minor, limit: {name: out, amount: [amount, tip], ignore: [fee_amount], currency: currency, ` +
			`caps: [{per_day: 99}, {group: support, per_day: 200}, {server: true, per_day: 500}]}, tiers: [{with: [tip], approver: second, group: finance}, `
		lenient = kept + `{up_to: 5.50, currency: usd, only: [amount, currency], approver: unattended}], profile: standard, person_only: false, reason: Routine.`
		strict  = kept + `{up_to: 5.50, currency: usd, only: [amount, currency], approver: requester}, {approver: requester}], risks: [money-movement]`
	)
	p, proposed, err := Review(writeProject(t, reviewHead+"policy:\n  - {paths: /orders/refund, "+lenient+"}\n  - {methods: POST}\n"))
	if err != nil || len(proposed) != 1 {
		t.Fatal(proposed, err)
	}
	byHand, _, err := Review(writeProject(t, reviewHead+"policy:\n  - {paths: /orders/refund, "+strict+"}\n  - {methods: POST}\n"))
	if err != nil || !reflect.DeepEqual(p.Surface.Catalog.Tools, byHand.Surface.Catalog.Tools) {
		t.Errorf("%+v, %v", proposed[0].Tool.Safety, err)
	}
}

func TestReviewTakesAnOperationOutOfTheRuleThatNamedIt(t *testing.T) {
	for before, kept := range map[string]string{
		"  - operations: [POST /notes, POST /orders/refund]\n":                                               "  - operations: [POST /notes]\n",
		"  - {operations: ['POST /orders/refund', POST /notes]}\n":                                           "  - {operations: [POST /notes]}\n",
		"  - operations:\n    - POST /orders/refund # ours\n    - POST /notes\n":                             "  - operations:\n    - POST /notes\n",
		"  # Refunds.\n  - operations: POST /orders/refund\n    replays: true\n    idempotency: supported\n": "  # Refunds.\n",
	} {
		file := writeProject(t, reviewHead+"policy:\n"+before)
		p, _, err := Review(file)
		after := textOf(t, file)
		if err != nil || len(p.Surface.Stale) > 0 || !strings.Contains(after, kept) || strings.Count(after, "POST /orders/refund") != 1 ||
			strings.Contains(before, "replays") != strings.Contains(after, "replays") {
			t.Errorf("%v\n%s", err, after)
		}
	}
}
