package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generated/whop"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheProtocolsOperationsNeedApproval(t *testing.T) {
	tools := whop.Catalog.Tools
	for risk, names := range map[catalog.Risk]string{
		catalog.RiskMoneyMovement: `payments_create payments_refund payments_retry payments_void payouts_create payouts_cancel
			transfers_create swaps_create deposits_create topups_create invoices_create invoices_mark_paid invoices_mark_uncollectible
			invoices_void ad-campaigns_retry_payment bounties_create bounties_cancel`,
		catalog.RiskFinancial: `cards_create cards_update fee-markups_create fee-markups_delete payouts_create-method
			payouts_update-method payouts_delete-method memberships_extend memberships_add_free_days media_generate
			payment-method-domains_create payment-method-domains_verify payment-method-domains_delete setup-intents_create
			setup-intents_return_url payments_return_url accounts_form_company`,
		catalog.RiskCredential: `access-tokens_create api-keys_create api-keys_delete companies_api_keys`,
		"":                     `apps_deploy app-builds_promote app_builds_promote products_delete plans_delete memberships_cancel`,
	} {
		for name := range strings.FieldsSeq(names) {
			i := slices.IndexFunc(tools, func(t *catalog.Tool) bool { return t.Name == name || slices.Contains(t.Aliases, name) })
			if i < 0 {
				t.Fatalf("there is no tool %s", name)
			}
			safety := tools[i].Safety
			if !safety.Consequential || risk != "" && !safety.Has(risk) || risk == catalog.RiskMoneyMovement && safety.Idempotency != catalog.IdempotencyRequired {
				t.Errorf("%s has %+v, want approval and the risk %q", name, safety, risk)
			}
		}
	}
}

func TestAnnotations(t *testing.T) {
	s := start(t, nil)
	for name, want := range map[string]string{ // read-only, destructive, idempotent, open world
		"payments_list": "true false true false", "swaps_quote": "true false true false", "memberships_resync_access": "false false false false",
		"payments_refund": "false true true false", "cards_create": "false true false false", "products_delete": "false true true false",
		"payments_return_url": "false true false true",
	} {
		var hints []string
		for _, hint := range []string{"readOnly", "destructive", "idempotent", "openWorld"} {
			hints = append(hints, s.listing(name).at("annotations."+hint+"Hint"))
		}
		same(t, name, strings.Join(hints, " "), want)
	}
}

func TestProfilesPrincipalsAndScopesHideTools(t *testing.T) {
	for _, c := range []struct {
		profile                  catalog.Profile
		principal, scope         string
		visibleTool, missingTool string
	}{
		{catalog.ProfileReadOnly, "business", "*", "swaps_quote", "products_create"},
		{catalog.ProfileStandard, "business", "*", "products_delete", "payments_refund"},
		{catalog.ProfileStandard, "business", "*", "apps_deploy", "access-tokens_create"},
		{catalog.ProfileAdmin, "user", "*", "payments_refund", "fee-markups_create"},
		{catalog.ProfileAdmin, "business", "access_pass:basic:read", "products_list", "plans_list"},
	} {
		s := start(t, nil)
		s.Caller.Profile, s.Caller.Principal, s.Caller.Scopes = c.profile, c.principal, []string{c.scope}
		names := s.names()
		if !slices.Contains(names, c.visibleTool) || slices.Contains(names, c.missingTool) {
			t.Errorf("%+v lists %v", c, names)
		}
		same(t, "calling "+c.missingTool, s.call(c.missingTool, nil).code(), "tool_not_found")
	}
}

func TestOperationsComeFirstAndInOrder(t *testing.T) {
	names := startWithSink(t, new(memorySink), nil).names()
	builtins := []string{"search", "fetch", "report_feedback", "ask_question", "connection_status"}
	operations := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(builtins, name) || name == catalog.DescribeTool })
	same(t, "the operations being sorted", slices.IsSorted(operations), true)
	same(t, "the start of the list", slices.Equal(names[:len(operations)], operations), true)
	same(t, "the end of the list", strings.Join(names[len(names)-len(builtins):], " "), strings.Join(builtins, " "))
}
