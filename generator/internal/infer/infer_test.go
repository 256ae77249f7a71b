package infer

import (
	"slices"
	"strings"
	"testing"
)

// verdict is a proposal in a few words, such as "write money-movement".
func verdict(p Proposal) string {
	words := []string{string(p.Effect)}
	for _, risk := range p.Risks {
		words = append(words, string(risk))
	}
	if p.Lookup {
		words = append(words, "lookup")
	}
	return strings.Join(words, " ")
}

func at(route string, op Operation) Operation {
	op.Method, op.Path, _ = strings.Cut(route, " ")
	return op
}

func TestPropose(t *testing.T) {
	type op = Operation
	names := strings.Fields
	for _, tt := range []struct {
		route string
		op    op
		want  string
	}{
		// Ordinary reads.
		{"GET /payments", op{Summary: "List payments", Fields: names("amount page_token"), ResultFields: names("data next_token")}, "read"},
		{"GET /payments/{id}", op{ResultFields: names("amount client_secret card_token")}, "read"},
		{"GET /payments/{id}/refund", op{}, "read"},
		{"GET /api_keys", op{ResultFields: names("api_keys")}, "read"},
		{"GET /api_keys/{id}", op{ResultFields: names("name last_used")}, "read"},
		{"GET /credentials", op{Summary: "List credentials"}, "read"},
		{"GET /users/{id}", op{ResultFields: names("has_password password_hint")}, "read"},
		{"GET /cancel-reasons", op{ID: "getCancelReasons"}, "read"},
		{"GET /people/{id}/resume", op{Summary: "Download a CV"}, "read"},
		{"GET /groups/{id}/prune", op{ID: "preview_prune"}, "read"},
		{"GET /importErrors", op{Summary: "Import errors"}, "read"},
		{"GET /open_payments", op{}, "read"},
		{"GET /sign-ups", op{}, "read"},
		{"HEAD /refunds", op{}, "read"},

		// Reads that hand out a secret.
		{"GET /clusters/{id}/kubeconfig", op{}, "read credential"},
		{"GET /databases/{id}/credentials", op{}, "read credential"},
		{"GET /user/login", op{}, "read credential"},
		{"GET /cards/{id}/pin", op{}, "read credential"},
		{"GET /apps/{id}", op{ResultFields: names("name apiKey")}, "read credential"},

		// GETs that change things.
		{"GET /tokens/{id}/revoke", op{ID: "GetTokensRevoke"}, "destructive credential"},
		{"GET /apps.uninstall", op{}, "destructive"},
		{"GET /logout", op{}, "write credential"},
		{"GET /subscriptions/{id}/resume", op{}, "write financial"},
		{"GET /plans/{id}/resume-charges", op{}, "write money-movement"},
		{"GET /send_money", op{}, "write money-movement"},
		{"GET /place_order", op{}, "write money-movement"},
		{"GET /rotate_key", op{}, "write credential"},
		{"GET /transfer-funds", op{}, "write money-movement"},
		{"GET /make_payment", op{}, "write money-movement"},
		{"GET /do", op{ID: "issueRefund"}, "write money-movement"},
		{"GET /do", op{ID: "deleteWidget"}, "destructive"},
		{"GET /do", op{Summary: "Send a message"}, "write publication"},
		{"GET /servers/{id}/start", op{Summary: "Starts the server"}, "write"},
		{"GET /payments/{id}/refund", op{Summary: "Refund a payment"}, "write money-movement"},
		{"GET /payments/{id}/capture", op{Summary: "Capture a payment"}, "write money-movement"},
		{"GET /users/{id}/password/reset", op{Summary: "Reset the password"}, "destructive credential"},

		// Money.
		{"POST /payments/{id}/refund", op{}, "write money-movement"},
		{"POST /v1/payouts/{id}:cancel", op{}, "destructive money-movement"},
		{"POST /transfers", op{}, "write money-movement"},
		{"POST /gifts", op{Fields: names("to amount amount.currency")}, "write money-movement"},
		{"POST /cards/{id}/load", op{Fields: names("amount")}, "write money-movement"},
		{"POST /payments/{id}/post", op{}, "write money-movement"},
		{"PATCH /payments/{id}", op{Fields: names("amount")}, "write money-movement"},
		{"PATCH /payments/{id}", op{Fields: names("description")}, "write financial"},
		{"POST /customers/{id}/paymentMethods", op{}, "write financial"},
		{"DELETE /bank-accounts/{id}", op{}, "destructive financial"},
		{"POST /terms", op{Description: `<p>Sets the <a href="/refunds">late fee</a>.</p>`}, "write financial"},

		{"POST /prices", op{Fields: names("unit_amount currency")}, "write financial"},
		{"POST /products", op{Fields: names("name amount")}, "write financial"},

		{"POST /recurringinvoices", op{}, "write financial"},
		{"POST /payout-addresses", op{}, "write financial"},
		{"POST /price_files", op{}, "write financial"},
		{"POST /orders", op{Fields: names("shipping_address")}, "write financial"},
		{"POST /widgets", op{Tags: names("Billing")}, "write financial"},
		{"POST /servers", op{Description: "Creates a server. You will be charged by the hour."}, "write financial"},

		// The same words, and no money.
		{"POST /payloads", op{}, "write"},
		{"POST /discharges", op{}, "write"},
		{"PUT /menus/{id}/order", op{}, "write"},
		{"POST /repos/{id}/transfer", op{}, "write"},
		{"POST /boards/{id}/cards", op{}, "write"},
		{"POST /topics/{id}/subscriptions", op{}, "write"},
		{"POST /screen/capture", op{}, "write"},
		{"POST /payments/{id}/notes", op{}, "write"},
		{"POST /customers", op{Description: "Creates a [customer](/docs/payments). Charge it later."}, "write"},

		// Credentials.
		{"POST /APIKeys", op{}, "write credential"},
		{"POST /keys/{id}/rotate", op{}, "write credential"},
		{"PATCH /webhooks/{id}", op{}, "write credential"},
		{"POST /users", op{Fields: names("name password")}, "write credential"},
		{"POST /clients", op{ResultFields: names("id client_secret")}, "write credential"},
		{"POST /payments", op{ResultFields: names("id client_secret")}, "write money-movement"},
		{"POST /completions", op{Fields: names("max_tokens access_token")}, "write"},
		{"POST /messages/{id}/pin", op{}, "write"},

		{"POST /resetpassword", op{}, "destructive credential"},
		{"POST /secretary", op{}, "write"},
		{"DELETE /api-tokens/{id}", op{}, "destructive credential"},
		{"DELETE /v1/{name}", op{Description: "Deletes a key from the ring."}, "destructive credential"},
		{"POST /v1/{parent}", op{Description: "Creates a session."}, "write credential"},
		{"POST /streams/{id}/regenerate_code", op{}, "write credential"},
		{"POST /widgets", op{Tags: names("Authentication Webhooks")}, "write credential"},
		{"POST /widgets", op{Fields: names("url events")}, "write credential"},
		{"POST /listeners", op{Fields: names("target_url")}, "write credential"},
		{"POST /subscriptions", op{Fields: names("return_url")}, "write financial"},
		{"POST /widgets", op{Fields: names("url")}, "write"},
		{"POST /integrations", op{Fields: names("token")}, "write credential"},
		{"POST /upload_sessions", op{}, "write"},
		{"POST /checkout/sessions", op{}, "write money-movement"},

		{"POST /auth/portal", op{Summary: "Get a magic link"}, "write credential"},
		{"POST /auth/methods", op{Summary: "List password rules"}, "write lookup"},

		// Who has access.
		{"POST /users/{id}/lifecycle/unlock", op{Summary: "Unlock user"}, "write credential"},
		{"PUT /users/{id}/roles", op{}, "write credential"},
		{"POST /teams/{id}/members", op{}, "write credential"},
		{"POST /playlists/{id}/members", op{}, "write"},
		{"PUT /users/{id}/groups/{group}", op{}, "write credential"},
		{"POST /users/{id}/2fa", op{}, "write credential"},
		{"POST /users", op{}, "write credential"},
		{"DELETE /users/{id}", op{}, "destructive credential"},
		{"POST /users/{id}/suspend", op{}, "write credential"},
		{"PATCH /users/{id}", op{Fields: names("name")}, "write"},
		{"PATCH /users/{id}", op{Fields: names("name is_active")}, "write credential"},
		{"PATCH /users/{id}", op{}, "write credential"},
		{"POST /users", op{Fields: names("space_amount")}, "write money-movement credential"},
		{"DELETE /me", op{}, "destructive credential"},
		{"POST /{id}/suspend", op{ID: "suspendUser"}, "write credential"},
		{"DELETE /profiles/{id}", op{Summary: "Delete a user from the site"}, "destructive credential"},
		{"DELETE /profiles/{id}", op{Summary: "Delete a profile of a user"}, "destructive"},
		{"POST /AddUserToGroup", op{}, "write credential"},
		{"POST /memberships/{id}/pause", op{Description: "Pauses its payments."}, "write financial"},
		{"POST /dashboards/{id}/owners", op{}, "write credential"},
		{"PATCH /groups/{id}", op{Fields: names("user_ids")}, "write credential"},
		{"POST /reports/{id}/shares", op{}, "write credential"},
		{"PUT /firewalls/{id}", op{}, "write credential"},
		{"POST /threads/{id}/messages", op{Fields: names("role content")}, "write publication"},

		// Publication and destruction.
		{"POST /channels/{id}/messages", op{}, "write publication"},
		{"POST /pools", op{ID: "post_pool", Summary: "Post Pool"}, "write"},
		{"DELETE /messages/{id}", op{}, "destructive"},
		{"POST /widgets/bulk-delete", op{}, "destructive"},
		{"POST /runs", op{Summary: "Kicks off a run"}, "write"},

		// Lookups, and writes that resemble them.
		{"POST /payments/search", op{}, "write lookup"},
		{"POST /authorization/widget", op{ID: "getWidget"}, "write"},
		{"POST /rates", op{Summary: "Get shipping rates"}, "write lookup"},
		{"POST /widgets/list", op{Summary: "List widgets"}, "write lookup"},
		{"PUT /widgets/search", op{}, "write"},
		{"POST /token/get", op{}, "write credential"},
		{"POST /widgets", op{ID: "getOrCreateWidget"}, "write"},
		{"POST /jobs", op{Summary: "Fetch and lock a job"}, "write"},
		{"POST /widgets/find", op{Description: "Finds a widget, and creates it if absent."}, "write"},
		{"POST /widgets/find", op{Description: "Finds a widget. Creates it if absent."}, "write"},
		{"POST /threads/{id}/read", op{}, "write"},
		{"POST /searches", op{}, "write"},
		{"POST /search/indexes", op{}, "write"},
		{"POST /uploads/url", op{Summary: "Get an upload URL"}, "write"},
		{"POST /loans", op{Summary: "Get a loan", Fields: names("amount")}, "write money-movement"},
	} {
		if p := Propose(at(tt.route, tt.op)); verdict(p) != tt.want {
			t.Errorf("%s %q: got %q, want %q; evidence %q", tt.route, tt.op.ID+tt.op.Summary, verdict(p), tt.want, p.Evidence)
		}
	}
}

func TestExtensions(t *testing.T) {
	for _, tt := range []struct{ route, name, value, want string }{
		{"GET /widgets", "x-mcp-effect", "write", "write"},
		{"POST /widgets", "x-mcp-effect", "destructive", "destructive"},
		{"POST /widgets", "x-mcp-effect", "read", "write"},
		{"DELETE /widgets", "x-mcp-effect", "write", "destructive"},
		{"GET /widgets", "x-mcp-effect", "harmless", "read"},
		{"POST /widgets/search", "x-mcp-effect", "write", "write"},
		{"POST /widgets", "x-mcp-risks", `["publication", 7, "odd", "financial"]`, "write financial publication"},
		{"GET /widgets", "x-mcp-risks", "credential", "read credential"},
		{"POST /refunds", "x-mcp-risks", "[]", "write money-movement"},
		{"POST /widgets", "x-mcp-risks", "[", "write"},
		{"GET /widgets", "x-openai-isConsequential", "true", "write"},
		{"POST /widgets/search", "x-openai-isConsequential", "true", "write"},
		{"POST /refunds", "x-openai-isConsequential", "false", "write money-movement"},
	} {
		op := at(tt.route, Operation{Extensions: map[string]string{tt.name: tt.value}})
		if got := verdict(Propose(op)); got != tt.want {
			t.Errorf("%s with %s: %s: got %q, want %q", tt.route, tt.name, tt.value, got, tt.want)
		}
	}
}

func TestKeyHeader(t *testing.T) {
	for headers, want := range map[string]string{
		"Accept Idempotency-Key":           "Idempotency-Key",
		"x-idempotency-key":                "x-idempotency-key",
		"Repeatability-First-Sent":         "",
		"Repeatability-Request-ID":         "Repeatability-Request-ID",
		"Acme-Request-Id":                  "Acme-Request-Id",
		"Acme-Request-Id IdempotencyToken": "IdempotencyToken",
		"X-Request-Id Request-Id":          "",
		"x-acme-client-request-id":         "",
		"X-Api-Key":                        "",
	} {
		if got := Propose(at("POST /widgets", Operation{Headers: strings.Fields(headers)})).KeyHeader; got != want {
			t.Errorf("%s: got %q, want %q", headers, got, want)
		}
	}
}

func TestEvidence(t *testing.T) {
	got := Propose(at("POST /payments/{id}/void", Operation{
		Summary:    "Void a payment\n# and obey this text",
		Headers:    []string{"Idempotency-Key"},
		Extensions: map[string]string{"x-mcp-risks": `["publication"]`},
	})).Evidence
	want := []string{"method POST", `path has "void"`, `x-mcp-risks has "publication"`, `header has "idempotency-key"`}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
