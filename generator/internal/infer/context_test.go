package infer

import (
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/api"
)

// document makes operations from a list such as "POST /tickets amount, GET /tickets": routes, each with its arguments.
func document(list string) (ops []*api.Operation) {
	d := new(api.Document)
	for line := range strings.SplitSeq(list, ",") {
		words := strings.Fields(line)
		op := &api.Operation{Document: d, Method: words[0], Path: words[1], Params: make([]api.Param, len(words)-2)}
		for i, name := range words[2:] {
			op.Params[i].Wire.Name = name
		}
		ops = append(ops, op)
	}
	return ops
}

func TestOtherOperationsGiveContext(t *testing.T) {
	const (
		onlyPayouts = "GET /payouts, POST /payouts, GET /payouts/{id}"
		onlyRoles   = "GET /roles, POST /roles, GET /roles/{id}"
		payouts     = onlyPayouts + ", GET /servers, GET /disks"
		roles       = onlyRoles + ", GET /servers, GET /disks"
	)
	for _, tt := range []struct{ route, other, want string }{
		{"DELETE /documents/{id}", "POST /documents payment_method", "destructive financial"},
		{"POST /documents/{id}/cancel", "POST /documents amount", "destructive financial"},
		{"PATCH /shops/{a}/documents/{b}.json", "PUT /shops/{shop}/documents.json amount", "write financial"},
		{"DELETE /orders/{id}", "POST /orders price", "destructive financial"},
		{"DELETE /documents/{id}", "POST /documents title", "destructive"},
		{"GET /documents/{id}", "POST /documents amount", "read"},
		{"POST /documents/{id}/notes", "POST /documents amount", "write"},
		{"DELETE /products/{id}", "POST /products price", "destructive"},
		{"DELETE /suppliers/{id}", "POST /suppliers iban", "destructive"},
		{"PUT /products/{id}", "POST /products price", "write financial"},
		{"PUT /products/{id} title", "POST /products price", "write"},
		{"DELETE /connections/{id}", "POST /connections password", "destructive credential"},
		{"DELETE /connections/{id}", "POST /connections title", "destructive"},
		{"DELETE /servers/{id}", "POST /servers password", "destructive"},

		{"POST /limits", payouts, "write financial"},
		{"POST /limits", "GET /payouts", "write"},
		{"POST /limits", "GET /servers", "write"},
		{"POST /order-types", payouts, "write"},
		{"POST /topics/{id}/source", payouts, "write"},
		{"POST /policies", roles, "write credential"},
		{"POST /policies", payouts, "write"},

		{"POST /widgets", onlyPayouts, "write financial"},
		{"POST /widgets", onlyRoles, "write credential"},
		{"POST /widgets", payouts, "write"},
		{"POST /widgets", roles, "write"},
		{"POST /contacts", onlyPayouts, "write"},
		{"POST /widgets/{id}/notes", onlyPayouts, "write"},
		{"POST /widgets/search", onlyPayouts, "write lookup"},
	} {
		if p := Propose(Describe(document(tt.route + ", " + tt.other))[0]); verdict(p) != tt.want {
			t.Errorf("%s beside %s: got %q from %q, want %q", tt.route, tt.other, verdict(p), p.Evidence, tt.want)
		}
	}
}

func TestOtherDocumentsGiveNoContext(t *testing.T) {
	ops := slices.Concat(document("DELETE /widgets/{id}"), document("POST /widgets amount, POST /refunds, GET /refunds, POST /payouts"))
	if p := Propose(Describe(ops)[0]); verdict(p) != "destructive" {
		t.Errorf("got %q from %q", verdict(p), p.Evidence)
	}
}
