package sheet

import (
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/internal/redact"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
)

func sheetOf(safety catalog.Safety, args, context string) Sheet {
	given, _ := toolset.DecodeArguments([]byte(args))
	found, _ := toolset.DecodeArguments([]byte(context))
	tool := &catalog.Tool{Name: "refund", Title: "Refund a payment.", Safety: safety}
	tool.Safety.Lookup = &catalog.Lookup{Fields: value.Names(found)}
	for _, name := range value.Names(given) {
		tool.Args = append(tool.Args, catalog.Arg{Name: name, File: name == "receipt"})
	}
	return Of(Call{Tool: tool, Args: given, Context: found, Redactor: redact.New()})
}

func TestTheSentenceLeadsWithTheCallsOwnAmount(t *testing.T) {
	safety := catalog.Safety{Risks: []catalog.Risk{catalog.RiskMoneyMovement}, Money: []catalog.Money{
		{Path: "amount", Currency: "context.currency", Units: catalog.UnitsMinor}, {Path: "context.amount", Currency: "context.currency", Units: catalog.UnitsMinor},
	}}
	const context, own = `{"amount":100000,"currency":"usd","customer":"cus_1"}`, "Refund {amount} of {context.amount} to {context.customer}"
	for _, c := range [][4]string{
		{"", `{"payment_id":"p1","amount":2000,"note":"x"}`, context, "Refund a payment: 20.00 USD, payment_id p1"},
		{"", `{"payment_id":"p1"}`, context, "Refund a payment: (no amount given, which may mean all of it), payment_id p1"},
		{own, `{"amount":2000}`, context, "Refund 20.00 USD of 1000.00 USD to cus_1"},
		{own, `{"amount":2000}`, `{}`, "Refund 2000 minor units of (unknown) to (unknown)"},
	} {
		safety.Summary = c[0]
		if got := sheetOf(safety, c[1], c[2]).Summary.String(); got != c[3] {
			t.Errorf("got %q, want %q", got, c[3])
		}
	}
}

func TestAmountsAreNeitherRoundedNorGuessed(t *testing.T) {
	for _, c := range [][4]string{
		{"15000", "usd", "minor", "150.00 USD"}, {"15000", "JPY", "minor", "15000 JPY"}, {"15000", "iqd", "minor", "15.000 IQD"}, {"15000", "huf", "minor", "150.00 HUF"},
		{"15000", "usdc", "minor", "15000 minor units USDC"}, {"0.5", "usd", "minor", "0.005 USD"},
		{"20", "eur", "major", "20.00 EUR"}, {"1.2345", "eur", "major", "1.2345 EUR"}, {"9007199254740993", "", "major", "9007199254740993"},
		{"15000", "usd", "", "15000 (USD, in the API's own unit)"}, {"1.5", "usd", "", "1.50 USD"}, {"all", "usd", "minor", "all"},
	} {
		if got, _ := wordMoney(c[0], c[1], catalog.Units(c[2])); got != c[3] {
			t.Errorf("%v: got %q", c, got)
		}
	}
}

func TestTheTableShowsEveryFieldButNoSecretOrFile(t *testing.T) {
	safety := catalog.Safety{Money: []catalog.Money{{Path: "items.amount", Currency: "items.currency", Units: catalog.UnitsMinor}}}
	s := sheetOf(safety, `{"items":[{"amount":500,"currency":"eur"},{"amount":500,"currency":"jpy"}],"extra":{"a.b":null,"password":"hunter2"},
		"receipt":"data:text/plain;name=r.txt;base64,aGk=","memo":"[rent](#"}`, `{}`)
	for _, want := range []string{
		"`items[1].amount`: `5.00 EUR (500 in minor units)`", "`items[2].amount`: `500 JPY`", "`extra[\"a.b\"]`: `null`",
		`[file "r.txt", 2 bytes, SHA-256 8f434346`, "- memo: `[rent](#`",
	} {
		if !strings.Contains(s.Markdown(), want) {
			t.Errorf("want %s in:\n%s", want, s.Markdown())
		}
	}
	if text := s.Markdown(); strings.Contains(text, "hunter2") || strings.Contains(text, "aGk=") {
		t.Error(text)
	}
}
