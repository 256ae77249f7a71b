package surface_test

import (
	"fmt"
	"strings"
	"testing"
)

const (
	accountRule = "account: {fields: [shop_id, parent_shop_id], optional: true}\n"
	ownedRecord = "{properties: {id: {type: string}, shop: {properties: {id: {type: string}}}}}"
)

func get(id, path, result string) string {
	return "  " + path + ":\n    get: {operationId: " + id + ", responses: {200: {content: {application/json: {schema: " + result + "}}}}}\n"
}

func TestOwnersAreThoseOfTheResultsOwnRecords(t *testing.T) {
	list := "{type: array, items: " + ownedRecord + "}"
	for _, c := range []struct{ path, result, want string }{
		{"/orders/{id}", "{properties: {id: {}, shopId: {type: string}}}", "shopId"},
		{"/orders/{id}", ownedRecord, "shop.id"},
		{"/orders/{id}", "{properties: {shop: {anyOf: [{type: string}, {properties: {id: {}}}]}}}", "shop shop.id"},
		{"/orders/{id}", "{oneOf: [" + ownedRecord + ", {properties: {shop_id: {}}}]}", "shop.id shop_id"},
		{"/orders/{id}", "{properties: {order: " + ownedRecord + ", seller: " + ownedRecord + "}}", "order.shop.id"},
		{"/orders/{id}", "{properties: {data: {properties: {id: {}, attributes: {properties: {shop-id: {}}}}}}}", "data.attributes.shop-id"},
		{"/orders", list, "shop.id"},
		{"/orders", "{properties: {data: " + list + ", page: {type: integer}}}", "data.shop.id"},
		{"/orders", "{properties: {edges: {type: array, items: {properties: {node: " + ownedRecord + "}}}}}", "edges.node.shop.id"},
		{"/search", "{properties: {hits: " + list + "}}", "hits.shop.id"},
		{"/shops/{id}", "{properties: {id: {}, parent_shop_id: {}}}", "id"},
		{"/shops", "{properties: {data: {type: array, items: {properties: {id: {}}}}}}", "data.id"},
		{"/orders/{id}", "{properties: {id: {}, shop_id: {}, parent_shop_id: {}}}", "shop_id"},
		// These name no owner of the record itself.
		{"/orders/{id}", "{properties: {id: {}, product: " + ownedRecord + ", items: " + list + "}}", ""},
		{"/orders/{id}", "{properties: {sender: " + ownedRecord + ", recipient: " + ownedRecord + "}}", ""},
		{"/users/{id}", "{properties: {id: {}, shop: {type: string}, shops: " + list + ", shop_ids: {type: array, items: {}}}}", ""},
	} {
		if got := entry(t, mustLoad(t, get("read", c.path, c.result), accountRule), "read").Tool.Owners; strings.Join(got, " ") != c.want {
			t.Errorf("%s giving %s: got %q, want %q", c.path, c.result, got, c.want)
		}
	}
}

func TestOwnerLookupsFetchWhatACallNames(t *testing.T) {
	paths := get("order", "/orders/{order}", ownedRecord) + get("line", "/orders/{order}/lines/{line}", ownedRecord) +
		get("notes", "/orders/{id}/notes", "{type: array}") + get("category", "/categories/{id}", ownedRecord) +
		get("user", "/users/{id}", "{properties: {id: {}}}") + get("shop", "/shops/{id}", "{properties: {id: {}}}") +
		"  /orders/{a}/lines/{b}:void:\n    post: {operationId: void}\n  /capture/{orderId}:\n    post: {operationId: capture}\n" +
		pay("parameters: [{name: order_id, in: query}],", `{properties: {shop_id: {}, user_id: {}, external_order_id: {}, source_order_id: {},
      categoryIds: {type: array, items: {type: string}}, category: {type: string}, gift: {properties: {order: {properties: {id: {}}}}}}}`)
	settings := accountRule + "policy: [{operations: [pay, void, capture], effect: write}]\n"
	lookups := func(settings, name string) string {
		return fmt.Sprint(entry(t, mustLoad(t, paths, settings), name).Tool.OwnerLookups)
	}
	for name, want := range map[string]string{
		"order":   "[]",
		"notes":   "[{order [{order id}] []}]",
		"void":    "[{order [{order a}] []} {line [{order a} {line b}] []}]",
		"capture": "[{order [{order orderId}] []}]",
		"pay":     "[{order [{order order_id}] []} {order [{order source_order_id}] []} {category [{id categoryIds}] []} {order [{order gift.order.id}] []}]",
	} {
		if got := lookups(settings, name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
	if got := lookups(settings+"overrides: [{operations: capture, foreign: orderId}]", "capture"); got != "[]" {
		t.Errorf("a foreign id is looked up: %s", got)
	}
	_, err := load(t, paths, settings+"overrides: [{operations: capture, foreign: order}]")
	wantError(t, err, `mcpgen.yaml:6:35: none of these operations has an argument at "order"`)
}
