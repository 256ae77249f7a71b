package surface_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const order = `{properties: {
      amount: {type: integer}, tipAmount: {type: string}, app_fee_money: {properties: {amount: {type: integer}, currency: {type: string}}},
      lines: {type: array, items: {properties: {unit_price: {type: number}, quantity: {type: integer}, price_id: {type: string}}}},
      extra: {properties: {value: {type: string}, currency_code: {type: string}}}, tag: {properties: {value: {type: string}}},
      fee_type: {type: string}, tax: {type: string, enum: [inclusive]}, charge: {type: string}, refund_days: {type: integer},
      balance: {anyOf: [{type: object}, {enum: [""]}]}}}`

func capped(settings string) string {
	return payRule("limit: {name: all, caps: [{per_day: 100}], " + settings + "}")
}

func TestAnAmountThatALimitLeavesOutIsAFinding(t *testing.T) {
	leftOut := regexp.MustCompile(`mcpgen.yaml:5:81: the limit on pay leaves out (\S+),`)
	for settings, want := range map[string]string{
		"amount: amount": "app_fee_money.amount extra.value lines.unit_price tipAmount",
		"amount: [amount, tipAmount], ignore: [lines, extra.value]":                           "app_fee_money.amount",
		"amount: [amount, tipAmount, lines.unit_price], ignore: [app_fee_money, extra.value]": "",
	} {
		findings := mustLoad(t, pay("", order), capped(settings)).Findings()
		var got []string
		for _, match := range leftOut.FindAllStringSubmatch(findings.Error(), -1) {
			got = append(got, match[1])
		}
		if strings.Join(got, " ") != want || len(got) != len(findings) {
			t.Errorf("%s: got %v, want %s", settings, findings, want)
		}
	}
}

func TestALimitCountsSeveralAmounts(t *testing.T) {
	limit := entry(t, mustLoad(t, pay("", order), capped("amount: [amount, tipAmount]")), "pay").Tool.Safety.Limit
	if limit.Amount != "amount" || !slices.Equal(limit.MoreAmounts, []string{"tipAmount"}) {
		t.Errorf("got %+v", limit)
	}
	for _, settings := range []string{"amount: [amount, tipAmont]", "amount: amount, ignore: tipAmont"} {
		_, err := load(t, pay("", order), capped(settings))
		wantError(t, err, `has an argument at "tipAmont"`, "tipAmount")
	}
}

func TestAmountsUnderFreeKeysAreAFinding(t *testing.T) {
	paths := pay("", `{properties: {amount: {type: integer}, metadata: {additionalProperties: {type: string}},
      fees: {additionalProperties: {type: integer}}, splits: {additionalProperties: {properties: {amount: {type: integer}}}}}}`)
	wantError(t, mustLoad(t, paths, capped("amount: amount")).Findings().Err(), "in fees, whose keys are free", "in splits, whose keys are free")
	if err := mustLoad(t, paths, capped("amount: amount, ignore: [fees, splits]")).Findings().Err(); err != nil {
		t.Error(err)
	}
}

func TestAmountsWithoutEndAreAFinding(t *testing.T) {
	const ref = "{$ref: '#/components/schemas/S0'}"
	paths := pay("", "{properties: {amount: {type: integer}, split: "+ref+"}}") + "components:\n  schemas:\n"
	recursive := paths + "    S0: {properties: {fee: {type: integer}, next: " + ref + "}}\n"
	wantError(t, mustLoad(t, recursive, capped("amount: [amount, split.fee, split.next.fee]")).Findings().Err(), "split.next.next, which nests without end")

	var doubling strings.Builder
	for i := range 40 {
		fmt.Fprintf(&doubling, "    S%d: {properties: {a: {$ref: '#/components/schemas/S%d'}, b: {$ref: '#/components/schemas/S%[2]d'}}}\n", i, i+1)
	}
	wantError(t, mustLoad(t, paths+doubling.String()+"    S40: {type: string}\n", capped("amount: amount")).Findings().Err(), "too many to search")
}
