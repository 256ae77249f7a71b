package config

import (
	"strings"
	"testing"
)

func TestTiersSummariesAndSharedCapsAreChecked(t *testing.T) {
	const (
		start    = "version: 1\nname: shop\nsources: [{path: api.yaml}]\nprincipals: [{name: app}]\npolicy:\n  - operations: pay\n    "
		measured = "limit: {name: a, amount: a, currency: c}\n    "
		small    = "tiers: [{up_to: 5, currency: eur, approver: unattended}]\n    limit: {name: a, amount: a, currency: c, "
		split    = ":7:14: many small calls could move any amount"
	)
	for settings, want := range map[string]string{
		"tiers: []":                                 "tiers is empty",
		"tiers: [{up_to: 5}]":                       "approver is missing",
		"tiers: [{approver: second}]":               "second and group go together",
		"tiers: [{approver: requester, group: a}]":  ":7:35: approver: second and group go together",
		"tiers: [{approver: second, group: ''}]":    "group must be a group's name",
		"tiers: [{approver: unattended, only: []}]": "only is empty",
		"tiers: [{up_to: 5, approver: unattended}]": "say where a call's amount is",
		"tiers: [{currency: x, approver: refused}]": "say where a call's currency is",

		"tiers: [{approver: requester}, {with: a, approver: refused}]":                       ":7:36: this tier never fits, as tier 1, on line 7",
		"tiers: [{with: a, approver: requester}, {with: a.b, approver: refused}]":            "never fits",
		"tiers: [{with: a.b, approver: refused}, {with: a, approver: requester}]":            "",
		measured + "tiers: [{up_to: 0.0, approver: requester}, {approver: refused}]":         "above 0",
		measured + "tiers: [{up_to: 9, approver: requester}, {up_to: 5, approver: refused}]": "never fits",
		measured + "tiers: [{up_to: 9, approver: second, group: a}]":                         "say who approves a larger amount",
		measured + "tiers: [{up_to: 9, approver: refused}, {approver: requester}]":           "asks less of a larger amount",
		measured + "tiers: [{up_to: 9, approver: requester}, {approver: refused}]":           "",
		measured + "tiers: [{approver: refused}]":                                            "a limit needs caps",

		small + "caps: [{per_call: 9}]}":                                                split,
		small + "caps: [{principal: app}, {per_day: 9}]}":                               split,
		small + "caps: [{per_call: 9}, {group: a, per_day: 9}]}":                        split,
		small + "caps: [{currency: eur, per_call: 9}, {per_day: 9}]}":                   split,
		small + "caps: [{currency: usd, per_day: 9}]}":                                  "no cap allows eur",
		small + "caps: [{currency: usd, per_call: 9}, {currency: EUR, per_day: 9}]}":    "",
		small + "caps: [{per_call: 9}, {server: true, per_day: 9}]}":                    "",
		small + "caps: [{group: a, per_day: 9}, {group: b, per_day: 9}]}":               "",
		small + "caps: [{group: a, per_day: 9}, {group: a, per_call: 1, per_day: 9}]}":  "this cap never applies",
		small + "caps: [{group: a, server: true, per_day: 9}]}":                         "either a group's or the server's",
		small + "calls_per_day: 3}":                                                     "",
		"summary: 'Pay {a'":                                                             "each pair of braces",
		"summary: 'Pay {}'":                                                             "each pair of braces",
		`summary: "Pay\u200cnow"`:                                                       "visible text",
		`summary: "پرداخت\u200cها"`:                                                     "",
		`summary: "Pay\nnow"`:                                                           "one line",
		"summary: 'Pay {context.totl}'\n    preview: {tool: get, fields: [total]}":      `:7:5: totl must be one of this rule's preview.fields`,
		"summary: 'Pay {context.total.due}'\n    preview: {tool: get, fields: [total]}": "",
	} {
		_, err := Parse(FileName, []byte(start+settings))
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", settings, err, want)
		}
	}
}
