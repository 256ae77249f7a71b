package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generated/whop"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

// verifies names, for each read, the writes whose outcome it shows.
var verifies = map[string]string{
	"accounts_get":                "accounts_form_company",
	"ad-campaigns_get":            "ad-campaigns_retry_payment",
	"api-keys_list":               "api-keys_create api-keys_delete companies_api_keys",
	"app-builds_list":             "apps_deploy app-builds_promote",
	"bounties_list":               "bounties_create bounties_cancel",
	"cards_list":                  "cards_create cards_update",
	"fee-markups_list":            "fee-markups_create fee-markups_delete",
	"invoices_list":               "invoices_create invoices_mark_paid invoices_mark_uncollectible invoices_void",
	"ledger-accounts_get":         "deposits_create topups_create",
	"media_get":                   "media_generate",
	"payment-method-domains_list": "payment-method-domains_create payment-method-domains_verify payment-method-domains_delete",
	"payments_list":               "payments_create payments_retry payments_void payments_return_url",
	"payouts_list":                "payouts_create payouts_cancel",
	"payouts_methods":             "payouts_create-method payouts_update-method payouts_delete-method",
	"plans_list":                  "plans_create plans_update plans_delete",
	"products_list":               "products_create products_update products_delete",
	"refunds_list":                "payments_refund",
	"setup-intents_list":          "setup-intents_create setup-intents_return_url",
	"swaps_status":                "swaps_create",
	"transfers_list":              "transfers_create",
	"memberships_get": `memberships_update memberships_cancel memberships_uncancel memberships_pause memberships_resume
		memberships_add_free_days memberships_extend memberships_resync_access`,
}

// unverifiable is the one write of which Whop keeps nothing that can be read.
const unverifiable = "access-tokens_create"

func TestEveryWriteHasAReadThatVerifiesIt(t *testing.T) {
	s := start(t, nil)
	s.Caller.Profile = catalog.ProfileReadOnly
	reads := s.names()
	writes := []string{unverifiable}
	for read, shown := range verifies {
		same(t, read+" being a read", slices.Contains(reads, read), true)
		writes = append(writes, strings.Fields(shown)...)
	}
	var want []string
	for _, tool := range whop.Catalog.Tools {
		if !tool.Safety.ReadOnly() {
			want = append(want, tool.Name)
		}
	}
	slices.Sort(writes)
	slices.Sort(want)
	same(t, "the verified writes", strings.Join(writes, " "), strings.Join(want, " "))
}

func TestAnAccountCanBeConfirmedUnderTheLowestProfile(t *testing.T) {
	s := start(t, servertest.Reply(200, `{"id":"biz_1","title":"Acme"}`))
	s.Caller.Profile = catalog.ProfileReadOnly
	for _, c := range []struct {
		tool, line string
		args       object
	}{
		{"accounts_me", "GET /accounts/me", nil},
		{"accounts_list", "GET /accounts", nil},
		{"accounts_get", "GET /accounts/biz_1", object{"id": "biz_1"}},
		{"companies_list", "GET /companies", nil},
		{"companies_get", "GET /companies/biz_1", object{"id": "biz_1"}},
	} {
		same(t, c.tool, s.call(c.tool, c.args).at("title"), "Acme")
		same(t, "the request of "+c.tool, s.only(s.Requests()).Line, c.line)
	}
}

func TestFormingACompanyIsPreparedFirst(t *testing.T) {
	const tool, ssn, checkout = "accounts_form_company", "000-12-3456", "https://whop.example/checkout/ch_1"
	s := start(t, servertest.Reply(200, `{"checkout_url":"`+checkout+`"}`))
	args := object{"id": "biz_1", "business_name": "Acme", "formation_state": "WY", "founders": []object{{
		"first_name": "A", "last_name": "B", "email": "a@example.com", "phone": "+12025550100", "is_primary": true, "ssn": ssn,
		"address": object{"line1": "1 Main St", "city": "Cody", "state": "WY", "postal_code": "82414", "country": "US"},
	}}}
	same(t, "the summary", s.call(tool, args).at("summary"), "Form the company Acme in WY")
	confirmed := s.prepare(tool, args, "k")
	same(t, "the writes before approval", len(s.writes()), 0)
	same(t, "where to pay", s.call(tool, confirmed).at("checkout_url"), checkout)
	contains(t, s.only(s.writes()).Body, ssn)
}

func TestAPriceNeedsApprovalAndATitleDoesNot(t *testing.T) {
	for _, c := range []struct {
		tool     string
		args     object
		prepared bool
	}{
		{"plans_update", object{"id": "plan_1", "title": "Gold"}, false},
		{"plans_update", object{"id": "plan_1", "renewal_price": 1}, true},
		{"plans_update", object{"id": "plan_1", "title": "Gold", "initial_price": nil}, true},
		{"plans_update", object{"id": "plan_1", "trial_period_days": 900}, true},
		{"plans_create", object{"company_id": "biz_1", "product_id": "prod_1"}, true},
		{"products_create", object{"company_id": "biz_1", "title": "Club"}, false},
		{"products_create", object{"company_id": "biz_1", "title": "Club", "plan_options": object{"initial_price": 1}}, true},
		{"products_update", object{"id": "prod_1", "global_affiliate_percentage": 90}, true},
	} {
		s := start(t, nil)
		s.Caller.Profile = catalog.ProfileStandard
		got := s.call(c.tool, c.args)
		if got.failed || (got.at("prepared") == "true") != c.prepared || (len(s.writes()) == 0) != c.prepared {
			t.Errorf("%s with %v answered %s", c.tool, c.args, got.text)
		}
	}
}

func TestAHiddenToolNamesItsProfile(t *testing.T) {
	s := start(t, nil)
	s.Caller.Profile = catalog.ProfileStandard
	hidden := s.call(refundTool, refund)
	contains(t, hidden.text, "tool_not_found", "payments_refund needs the admin profile", "has standard")
	lacks(t, hidden.text, "did you mean")
	s.Caller.Profile = catalog.ProfileReadOnly
	contains(t, s.call("plans_update", nil).text, "plans_update needs the standard profile")
}
