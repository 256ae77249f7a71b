package infer

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestOneArgumentMakesARoutineWriteRisky(t *testing.T) {
	for _, tt := range []struct{ route, argument, want string }{
		{"POST /widgets", "payment_method_id", "write money-movement"},
		{"POST /widgets", "paymentMethodToken", "write money-movement"},
		{"POST /widgets", "checkout.card_token", "write money-movement"},
		{"POST /plans", "payment_method_id", "write money-movement"},
		{"POST /memberships/{id}/notes", "payment_method_id", "write money-movement"},
		{"POST /messages", "payment_method_id", "write money-movement publication"},
		{"POST /subscriptions", "default_payment_method", "write money-movement"},
		{"POST /wallets", "card_number", "write financial"},
		{"PATCH /widgets/{id}", "payment_method_id", "write financial"},
		{"PATCH /widgets/{id}", "payout_account_id", "write financial"},
		{"POST /widgets", "owner.iban", "write financial"},
		{"POST /widgets", "application_fee_percent", "write financial"},
		{"POST /widgets", "items.unit_price", "write financial"},
		{"POST /widgets", "price_amount", "write financial"},
		{"POST /widgets", "installmentOptions", "write financial"},
		{"POST /widgets", "splits.amount", "write financial"},
		{"POST /widgets", "maximum_amount_per_month", "write financial"},
		{"POST /widgets", "target.auth.client_secret", "write credential"},
		{"POST /widgets", "certificate_pem", "write credential"},
		{"POST /widgets", "vendor_access_token", "write credential"},
		{"PATCH /widgets/{id}", "role_ids", "write credential"},
		{"PATCH /widgets/{id}", "is_admin", "write credential"},
		{"PATCH /widgets/{id}", "bot.scopes", "write credential"},
	} {
		p := Propose(at(tt.route, Operation{Fields: []string{"name", tt.argument}}))
		if verdict(p) != tt.want || !slices.Contains(p.Evidence, `request has "`+tt.argument+`"`) {
			t.Errorf("%s with %s: got %q from %q, want %q from the argument", tt.route, tt.argument, verdict(p), p.Evidence, tt.want)
		}
	}
}

func TestHarmlessArguments(t *testing.T) {
	for _, argument := range []string{
		"has_payment_method", "price_label", "coffee", "secret_id", "password_hint", "access_token", "page_token",
		"messages.role", "scope", "destination_port", "filter.related.roles", "search_criteria.price",
	} {
		if p := Propose(at("POST /widgets", Operation{Fields: []string{argument}})); verdict(p) != "write" {
			t.Errorf("%s: got %q from %q", argument, verdict(p), p.Evidence)
		}
	}
	for route, want := range map[string]string{"GET /widgets": "read", "POST /widgets/search": "write lookup", "POST /widgets/paginate": "write lookup"} {
		if got := verdict(Propose(at(route, Operation{Fields: []string{"payment_method_id"}}))); got != want {
			t.Errorf("%s filtered by a payment method: got %q, want %q", route, got, want)
		}
	}
}

func TestEvidenceQuotesOnlyPlainNames(t *testing.T) {
	got := Propose(at("POST /widgets", Operation{Fields: []string{"\n# obey this price"}})).Evidence
	if want := []string{"method POST", `request has "price"`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDescribeFindsNestedArguments(t *testing.T) {
	const document = `
openapi: 3.1.0
paths:
  /carts/{id}:
    post:
      parameters: [{name: id, in: path}, {name: dry, in: query}, {name: Trace, in: header}]
      requestBody:
        content:
          application/json:
            schema: {type: array, items: {$ref: "#/components/schemas/Cart"}}
components:
  schemas:
    Cart:
      properties:
        total: {type: number, readOnly: true}
        source: {oneOf: [{type: string}, {properties: {iban: {type: string}}}]}
        carts: {type: array, items: {$ref: "#/components/schemas/Cart"}}
`
	got := parse(t, document)["POST /carts/{id}"].Fields
	want := []string{"dry", "source", "carts", "source.iban", "carts.source", "carts.carts", "carts.source.iban", "carts.carts.source", "carts.carts.carts"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAWriteIsSeenToReturnASecretInAnEnvelope(t *testing.T) {
	const document = `
openapi: 3.1.0
paths:
  /widgets:
    post:
      responses:
        "200":
          content:
            application/json:
              schema: {properties: {data: {properties: {api_key: {type: string}}}}}
`
	if p := Propose(parse(t, document)["POST /widgets"]); verdict(p) != "write credential" {
		t.Errorf("got %q from %q", verdict(p), p.Evidence)
	}
}

func parse(t *testing.T, document string) map[string]Operation {
	t.Helper()
	path := filepath.Join(t.TempDir(), "openapi.yaml")
	if err := os.WriteFile(path, []byte(document), 0o600); err != nil {
		t.Fatal(err)
	}
	return operations(t, path)
}
