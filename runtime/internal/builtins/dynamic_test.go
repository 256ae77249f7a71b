package builtins_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

func listedNames(t *testing.T, h *servertest.Harness) string {
	var names []string
	for _, entry := range h.List() {
		names = append(names, shop.Field(t, string(entry), "name"))
	}
	return strings.Join(names, " ")
}

func TestDynamicToolsetKeepsEveryGate(t *testing.T) {
	h := servertest.Start(t, shop.NewServer(payments.Hooks{}, func(tool *catalog.Tool) { tool.Pinned = tool.Name == "get_payment" }), shop.API)
	h.Caller.Toolset = catalog.DynamicToolset
	if got := listedNames(t, h); got != "get_payment search_operations describe_operation call_read_operation call_write_operation" {
		t.Errorf("lists %s", got)
	}
	found, _ := h.Call(catalog.SearchTool, `{"query":"give the customer their money back"}`)
	if shop.Field(t, found, "operations.name") != "refund_payment" || shop.Field(t, found, "operations.call_with") != catalog.WriteTool ||
		shop.Field(t, found, "operations.input_schema.properties.partial_amount.type") != "number" {
		t.Errorf("found %s", found)
	}
	if got, _ := h.Call(catalog.ReadTool, `{"name":"get_payment","arguments":"{\"id\":\"a\"}"}`); got != shop.Payment {
		t.Errorf("read %s", got)
	}
	write := `{"name":"refund_payment","arguments":` + shop.Refund + `}`
	for _, wrong := range [][2]string{
		{catalog.ReadTool, write}, {catalog.WriteTool, `{"name":"get_payment"}`}, {catalog.WriteTool, `{"name":"call_write_operation"}`},
		{catalog.WriteTool, `{"name":"refund_payment","arguments":{"id":"a"},"partial_amount":5}`},
		{catalog.WriteTool, `{"name":"refund_payment","arguments":{"id":"a","amount":5}}`},
	} {
		text, _ := h.Call(wrong[0], wrong[1])
		shop.WantCode(t, text, "invalid_input")
	}
	confirming, _ := shop.Approve(t, h, catalog.WriteTool, write, "k")
	if sent := shop.Writes(h); sent != nil {
		t.Fatalf("sent %v", sent[0])
	}
	if text, _ := h.Call(catalog.WriteTool, confirming); len(shop.Writes(h)) != 1 {
		t.Errorf("confirmed: %s", text)
	}
	p, asking := &shop.Person{Action: "decline"}, shop.Start(t, shop.API, shop.Asking)
	asking.Caller.Toolset = catalog.DynamicToolset
	shop.WantCode(t, shop.CallOver(t, shop.Connect(t, asking, "stdio", "2025-11-25", p.Options()), catalog.WriteTool, write), "declined")

	h.Caller.Profile = catalog.ProfileReadOnly
	found, _ = h.Call(catalog.SearchTool, `{"query":"refund payment"}`)
	if strings.Contains(found, "refund_payment") || strings.Contains(listedNames(t, h), catalog.WriteTool) {
		t.Errorf("a read-only caller found %s", found)
	}
	for _, tool := range []string{catalog.DescribeTool, catalog.WriteTool} {
		text, _ := h.Call(tool, `{"name":"refund_payment"}`)
		shop.WantCode(t, text, "tool_not_found")
	}
}

func TestNamedToolset(t *testing.T) {
	s := shop.NewServer(payments.Hooks{}, nil)
	s.Catalog.Toolsets = []catalog.Toolset{{Name: "people", Groups: []string{"customers", "keys"}}}
	h := servertest.Start(t, s, shop.API)
	h.Caller.Toolset = "people"
	text, _ := h.Call("get_payment", `{"id":"a"}`)
	if shop.WantCode(t, text, "tool_not_found"); listedNames(t, h) != "create_key delete_customer" {
		t.Errorf("lists %s", listedNames(t, h))
	}
}

func TestDescribeHasWhatWasSummarised(t *testing.T) {
	h := servertest.Start(t, shop.NewServer(payments.Hooks{}, func(tool *catalog.Tool) {
		if tool.Name == "create_key" {
			tool.Args = []catalog.Arg{{Name: "rules", In: catalog.InField, Schema: `{"type":"object"}`, Detail: `{"type":"object","title":"deep"}`}}
		}
	}), shop.API)
	text, _ := h.Call(catalog.DescribeTool, `{"name":"create_key","argument":"rules"}`)
	if shop.Field(t, text, "input_schema.properties.rules.title") != "deep" || !strings.HasSuffix(listedNames(t, h), catalog.DescribeTool) {
		t.Errorf("%s; lists %s", text, listedNames(t, h))
	}
}

func TestALongPageIsCutWithoutLosingAnItem(t *testing.T) {
	var items []string
	for i := range 100 {
		items = append(items, fmt.Sprintf(`{"id":"pay_%d","note":%q,"client_secret":"hidden"}`, i, strings.Repeat("x", 100)))
	}
	h := shop.Start(t, servertest.Reply(http.StatusOK, `{"data":[`+strings.Join(items, ",")+`],"next_cursor":"page2"}`), func(o *servertest.Options) { o.MaxResultBytes = 4000 })
	for seen := 0; seen < 100; {
		text, _ := h.Call("list_payments", fmt.Sprintf(`{"mcp_skip":%d}`, seen))
		if shop.Field(t, text, "data.id") != fmt.Sprint("pay_", seen) || len(text) > 4000 {
			t.Fatalf("after %d items, %d bytes: %s", seen, len(text), text)
		}
		if seen += strings.Count(text, `"id"`); strings.Contains(text, "page2") != (seen == 100) {
			t.Fatalf("the cursor must come with the last item, and only then: %s", text)
		}
		if seen < 100 && !strings.Contains(shop.Field(t, text, "mcp_truncated.next_step"), fmt.Sprint("mcp_skip: ", seen)) {
			t.Fatalf("no way to the rest: %s", text)
		}
	}
	text, _ := h.Call("list_payments", `{"mcp_fields":["data.client_secret"]}`)
	if !strings.HasPrefix(text, `{"data":[{"client_secret":"[redacted]"},`) || !strings.HasSuffix(text, `],"next_cursor":"page2"}`) {
		t.Errorf("selected %s", text)
	}
	for _, r := range h.Requests() {
		if r.Line != "GET /payments" {
			t.Errorf("sent %s", r.Line)
		}
	}
}
