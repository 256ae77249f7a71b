package surface_test

import (
	"fmt"
	"testing"
)

func TestSuppliersFollowTheDocumentsStructure(t *testing.T) {
	const list, record = "{type: array, items: {type: object}}", "{type: object, properties: {id: {type: string}, tags: {type: array}}}"
	var paths string
	get := func(path, name, result string, parameters ...string) {
		var declared string
		for _, parameter := range parameters {
			declared += "{" + parameter + ", schema: {type: string}},"
		}
		paths += fmt.Sprintf("  %q: {get: {operationId: %s, parameters: [%s], responses: {'200': {description: ok, content: {application/json: {schema: %s}}}}}}\n",
			path, name, declared, result)
	}
	inPath := func(name string) string { return "in: path, required: true, name: " + name }
	get("/orders", "orders", "{type: object, properties: {data: "+list+"}}")
	get("/orders/search", "search_orders", list, "in: query, required: true, name: q")
	get("/orders/{id}", "order", record, inPath("id"))
	get("/orders/{id}/lines", "lines", list, inPath("id"))
	get("/orders/{id}/lines/{n}", "line", record, inPath("id"), inPath("n"))
	get("/people/search", "search_people", list)
	get("/people/{id}", "person", record, inPath("id"))
	get("/users.list", "users", list)
	get("/avatars/{userId}", "avatar", record, inPath("userId"))
	get("/quote", "quote", record, "in: query, required: true, name: orderId", "in: query, name: user_id")
	get("/profile", "profile", record)
	get("/profile/{id}", "other_profile", record, inPath("id"))
	p := mustLoad(t, paths, "")
	for name, want := range map[string]string{
		"orders": "[]", "order": "[{id orders}]", "line": "[{n lines} {id orders}]", "person": "[{id search_people}]",
		"avatar": "[{userId users}]", "quote": "[{orderId orders}]", "other_profile": "[]",
	} {
		if got := fmt.Sprint(entry(t, p, name).Tool.Suppliers); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
