package builtins_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

func withGuides(t *testing.T, toolset string, guides ...catalog.Guide) *servertest.Harness {
	s := shop.NewServer(payments.Hooks{}, nil)
	s.Catalog.Guides = guides
	h := servertest.Start(t, s, shop.API)
	h.Caller.Toolset = toolset
	return h
}

var goodwill = catalog.Guide{Name: "goodwill", Title: "Make a goodwill gesture", Description: "After an outage.", Tools: []string{"refund_payment"}, Text: "# Goodwill\n"}

func TestAModelFindsAndReadsAGuideWithToolsAlone(t *testing.T) {
	h := withGuides(t, catalog.DynamicToolset, goodwill)
	for _, c := range []struct {
		query, guide string
		want         bool
	}{{"apologise for the outage", "goodwill", true}, {"refund_payment", "goodwill", true}, {"create_key", "goodwill", false}, {"safety protocol", "safety", true}, {"outage", "safety", false}} {
		if found, _ := h.Call(catalog.SearchTool, shop.With("{}", "query", c.query)); strings.Contains(found, `"guide:`+c.guide) != c.want {
			t.Errorf("%+v: %s", c, found)
		}
	}
	if text, _ := h.Call(catalog.DescribeTool, `{"name":"guide:goodwill"}`); shop.Field(t, text, "text") != goodwill.Text {
		t.Errorf("read %s", text)
	}
	h.Caller.Profile = catalog.ProfileReadOnly
	if found, _ := h.Call(catalog.SearchTool, `{"query":"goodwill outage safety"}`); strings.Contains(found, "guide:") {
		t.Errorf("a read-only caller found %s", found)
	}
	text, _ := h.Call(catalog.DescribeTool, `{"name":"guide:goodwill"}`)
	shop.WantCode(t, text, "invalid_input")
}

func TestOnlyAListWithoutSearchNamesGuides(t *testing.T) {
	listed := func(toolset string, guides ...catalog.Guide) string {
		return fmt.Sprint(withGuides(t, toolset, guides...).List())
	}
	if listed(catalog.DynamicToolset, goodwill) != listed(catalog.DynamicToolset) {
		t.Error("a guide changes the dynamic list")
	}
	if !strings.Contains(listed(catalog.FullToolset, goodwill), "guide:goodwill (Make a") || strings.Contains(listed(catalog.FullToolset), catalog.DescribeTool) {
		t.Error("the full list must have describe_operation for a project's guides, and only then")
	}
}

func TestSearchOffersTheSupplierOfAnID(t *testing.T) {
	read := catalog.Safety{Effect: catalog.EffectRead}
	c := &catalog.Catalog{Name: "shop", Backends: []catalog.Backend{{}}}
	for i := range 12 {
		c.Tools = append(c.Tools, &catalog.Tool{Name: fmt.Sprintf("locker_%c", 'k'+i), Safety: read, Suppliers: []catalog.Supplier{{Argument: "id", Tool: "sites"}}})
	}
	c.Tools = append(c.Tools, &catalog.Tool{Name: "sites", Safety: read, Scopes: [][]string{{"sites"}}})
	for _, tool := range c.Tools {
		tool.Request = &catalog.Request{Method: "GET", Path: "/" + tool.Name}
	}
	h := servertest.Start(t, call.NewServer(c), shop.API)
	h.Caller.Toolset = catalog.DynamicToolset
	for _, want := range []struct {
		limit          int
		scope, idsFrom string
		offered        bool
	}{{10, "sites", "sites", true}, {5, "sites", "sites", false}, {10, "other", "", false}} {
		h.Caller.Scopes = []string{want.scope}
		found, _ := h.Call(catalog.SearchTool, fmt.Sprintf(`{"query":"locker","limit":%d}`, want.limit))
		if strings.Count(found, `"name"`) != want.limit || strings.Contains(found, `"name":"sites"`) != want.offered || shop.Field(t, found, "operations.ids_from.id") != want.idsFrom {
			t.Errorf("want %+v, got %s", want, found)
		}
	}
}
