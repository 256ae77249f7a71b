package surface_test

import (
	"fmt"
	"strings"
	"testing"
)

// moneyOf lists pay's amounts, each as path:currency:units.
func moneyOf(t *testing.T, paths, settings string) string {
	t.Helper()
	var found []string
	for _, m := range entry(t, mustLoad(t, paths, settings), "pay").Tool.Safety.Money {
		found = append(found, fmt.Sprintf("%s:%s:%s", m.Path, m.Currency, m.Units))
	}
	return strings.Join(found, " ")
}

func TestUnitsNeedEvidence(t *testing.T) {
	for property, want := range map[string]string{
		"amount: {type: integer}":                                                 "amount::",
		"amount: {type: string}":                                                  "amount::",
		"amount_cents: {type: number}":                                            "amount_cents::minor",
		"amount: {type: number}":                                                  "amount::major",
		"fee: {type: number, format: int64}":                                      "fee::",
		`amount: {type: string, pattern: '^\d+(\.\d+)?$'}`:                        "amount::major",
		"amount_decimal: {type: string, format: decimal}":                         "amount_decimal::",
		"amount: {type: number, description: In the smallest currency unit.}":     "amount::minor",
		"amount: {anyOf: [{type: integer}, {enum: ['']}], description: In cents}": "amount::minor",
		"amount: {type: integer, description: 'In dollars, not cents.'}":          "amount::major",
		"amount: {type: number, description: In dollars or in cents.}":            "amount::",
		"tax_percent: {type: number}, fee_rate: {type: number}, price_micros: {type: integer}, credit_score: {type: integer}": "",
		"price: {type: string}, tax_id: {properties: {value: {type: string}}}":                                                "",
		"amount_off: {type: number, description: A percentage or a sum.}":                                                     "",
	} {
		if got := moneyOf(t, pay("", "{properties: {"+property+"}}"), payRule("consequential: true")); got != want {
			t.Errorf("%s: got %q, want %q", property, got, want)
		}
	}
}

func TestTheMostParticularUnitsWin(t *testing.T) {
	paths := pay("", "{properties: {amount: {type: number}, fee: {type: integer, description: In dollars.}}}")
	for settings, want := range map[string]string{
		payRule("consequential: true") + "units: minor":               "amount::minor fee::major",
		payRule("consequential: true, units: minor") + "units: major": "amount::minor fee::minor",
		payRule("units: minor"):                                       "",
	} {
		if got := moneyOf(t, paths, settings); got != want {
			t.Errorf("%s: got %q, want %q", settings, got, want)
		}
	}
}

func TestEachAmountHasItsOwnCurrency(t *testing.T) {
	const (
		number, text = "{type: integer}", "{type: string}"
		sum          = "{properties: {value: " + number + ", currency_code: " + text + "}}"
		read         = "  /bill:\n    get: {operationId: bill, responses: {200: {description: ok, content: {application/json: {schema: " +
			"{properties: {total: " + sum + ", tax: " + number + "}}}}}}}\n"
		preview = "preview: {tool: bill, fields: [total]}"
	)
	for _, c := range []struct{ properties, rule, want string }{
		{"fee: N, tip: {properties: {amount: N}}, amount: N, currency: T", "", "amount:currency: tip.amount:currency: fee:currency:"},
		{"fee: S, amount: S", "", "amount.value:amount.currency_code: fee.value:fee.currency_code:"},
		{"source_amount: N, source_currency: T, target_currency: T, fee: N", "", "source_amount:source_currency: fee::"},
		{"amount_usd: N, currency: T", "", "amount_usd::"},
		{"part_amount: N", preview, "part_amount:context.total.currency_code: context.total.value:context.total.currency_code:"},
		{"amount: N, x: N, code: T", "limit: {name: a, amount: x, currency: code, caps: [{per_day: 1}]}", "x:code: amount::"},
	} {
		body := "{properties: {" + strings.NewReplacer("N", number, "T", text, "S", sum).Replace(c.properties) + "}}"
		if got := moneyOf(t, pay("", body)+read, payRule("consequential: true, "+c.rule)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.properties, got, c.want)
		}
	}
}
