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
	const payouts = "GET /payouts, POST /payouts, GET /payouts/{id}"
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

		{"POST /limits", payouts, "write financial"},
		{"POST /limits", "GET /payouts", "write"},
		{"POST /limits", "GET /servers", "write"},
		{"POST /order-types", payouts, "write"},
		{"POST /topics/{id}/source", payouts, "write"},
	} {
		if p := Propose(Describe(document(tt.route + ", " + tt.other))[0]); verdict(p) != tt.want {
			t.Errorf("%s beside %s: got %q from %q, want %q", tt.route, tt.other, verdict(p), p.Evidence, tt.want)
		}
	}
}

func TestOtherDocumentsGiveNoContext(t *testing.T) {
	ops := slices.Concat(document("DELETE /orders/{id}"), document("POST /orders amount, POST /refunds, GET /refunds, POST /payouts"))
	if p := Propose(Describe(ops)[0]); verdict(p) != "destructive" {
		t.Errorf("got %q from %q", verdict(p), p.Evidence)
	}
}
