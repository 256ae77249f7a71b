package code

import (
	"io"
	"log/slog"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

func TestOperationsAreDeclaredInTypeScript(t *testing.T) {
	w := newWorld(t, approval.Token, func(tool *catalog.Tool) {
		pagedBy(byCursor)(tool)
		if tool.Name == "annotate_payment" {
			tool.Returns = nil
			tool.Args = []catalog.Arg{{Name: "x-y", In: catalog.InField, Required: true, Schema: `{"description":"Ends */\nhere.","type":["object","null"],"required":["b"],
				"properties":{"b":{"type":"array","items":{"anyOf":[{"enum":["p"]},{"type":"object","properties":{"c":{"type":"object","properties":{"d":{"type":"integer","minimum":1}}}}}]}}}}`}}
		}
	})
	for _, c := range [][4]string{
		{catalog.SearchTool, `{"query":"list payments"}`, "operations.call_with", "api.list_payments or api.list_payments.all"},
		{catalog.SearchTool, `{"query":"list payments"}`, "operations.declaration", "api.list_payments(args: Args): Promise<Result>\napi.list_payments.all("},
		{catalog.DescribeTool, `{"name":"get_payment"}`, "declaration", "type Result = {id: string; "},
		{catalog.DescribeTool, `{"name":"refund_payment"}`, "declaration", "plan.refund_payment(args: Args): Result"},
		{catalog.DescribeTool, `{"name":"annotate_payment"}`, "declaration", `"x-y": {b: Array<"p" | {c?: object}>} | null /* Ends * / here. */` + "\n}\ntype Result = unknown"},
		{catalog.DescribeTool, `{"name":"annotate_payment"}`, "summarised_arguments", "x-y"},
		{catalog.DescribeTool, `{"name":"annotate_payment","argument":"x-y"}`, "declaration", "{c?: {d?: number /* @minimum 1 */}}"},
	} {
		got := string(w.call(c[0], c[1], approval.Reply{}).Body)
		if !strings.Contains(shop.Field(t, got, c[2]), c[3]) || strings.Contains(got, "input_schema") || strings.Contains(got, catalog.TokenArg) {
			t.Errorf("%s gave %s", c[1], got)
		}
	}
}

func TestTheListStaysUnder4KBWithIntentAndALongTitle(t *testing.T) {
	for _, letter := range []string{"語", `"`, "\x01"} {
		server := shop.NewServer(payments.Hooks{}, func(tool *catalog.Tool) { tool.Intent, tool.Pinned = true, true })
		server.Catalog.Title, server.Catalog.IntentHeader = strings.Repeat(letter, 5000), "X-Intent"
		p, err := pipeline.New(server, pipeline.Options{Backends: map[string]upstream.Options{"": {URL: "http://127.0.0.1:9"}}, Audit: io.Discard, Log: slog.New(slog.DiscardHandler)})
		if err != nil {
			t.Fatal(err)
		}
		defer p.Close()
		if _, err := Add(p, settings.Code{}); err != nil {
			t.Fatal(err)
		}
		list := p.Tools().List(&call.Caller{Profile: catalog.ProfileAdmin, Toolset: catalog.CodeToolset})
		if len(list) >= 4000 || !strings.Contains(string(list), catalog.IntentIDArg) {
			t.Errorf("%d bytes: %s", len(list), list)
		}
	}
}
