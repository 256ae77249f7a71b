package main

import (
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator"
	"github.com/mcpgen/mcpgen/generator/config"
	"github.com/mcpgen/mcpgen/generator/policy"
	"github.com/mcpgen/mcpgen/generator/surface"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// shared opens a file that is Whop's, and so is not in the repository.
func shared(t *testing.T, name string) *os.File {
	t.Helper()
	file, err := os.Open(filepath.Join("../../../shared/whop", name))
	if errors.Is(err, fs.ErrNotExist) {
		t.Skipf("../shared/whop/%s is absent: it comes from Whop and is not in the repository", name)
	}
	must(t, err)
	t.Cleanup(func() { file.Close() })
	return file
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// classify applies the shipped policy to a document, and returns its operations by method and path.
func classify(t *testing.T, document []byte) map[string]*surface.Entry {
	t.Helper()
	file := filepath.Join(t.TempDir(), "openapi.yaml")
	must(t, os.WriteFile(file, document, 0o600))
	c, err := config.Load("../../specs/whop/mcpgen.yaml")
	must(t, err)
	project, err := generator.Load(c, generator.Options{Spec: file, Names: map[string]string{}})
	must(t, err)
	entries := map[string]*surface.Entry{}
	for i, row := range project.Surface.Rows() {
		entries[row.Operation] = project.Surface.Entries[i]
	}
	return entries
}

func TestTheWholeAPIIsNeverWeakerThanWhopsOwnSurface(t *testing.T) {
	unpacked, err := gzip.NewReader(shared(t, "openapi-2026-05.yaml.gz"))
	must(t, err)
	document, err := io.ReadAll(unpacked)
	must(t, err)
	table, err := io.ReadAll(shared(t, "expected-surface.tsv"))
	must(t, err)
	ours, rows := classify(t, document), strings.Split(strings.TrimSpace(string(table)), "\n")[1:]
	same(t, "the number of operations", len(ours), len(rows))

	for _, line := range rows {
		row := strings.Split(line, "\t")
		switch e := ours[row[0]]; {
		case e == nil:
			t.Errorf("%s is missing", row[0])
		case row[2] == "excluded" || row[2] == "pending_review":
			same(t, row[0], string(e.Status), strings.TrimSuffix(row[2], "_review"))
		case e.Status != policy.Exposed:
			t.Errorf("%s is %s: %s", row[0], e.Status, e.Reason)
		default:
			holdTo(t, e.Tool, row)
		}
	}
}

func holdTo(t *testing.T, tool *catalog.Tool, row []string) {
	t.Helper()
	name, class, key, account, principals := row[1], row[2], catalog.Idempotency(row[6]), row[8], row[9]
	s, effects := tool.Safety, map[string]catalog.Effect{
		"read_only": catalog.EffectRead, "mutating": catalog.EffectWrite, "destructive": catalog.EffectDestructive,
	}
	for what, weaker := range map[string]bool{
		"class":        effects[class] == "" || effects[class].Exceeds(s.Effect),
		"financial":    row[3] == "true" && !s.Has(catalog.RiskFinancial, catalog.RiskMoneyMovement),
		"credential":   row[4] == "true" && !s.Has(catalog.RiskCredential),
		"publication":  row[5] == "true" && !s.Has(catalog.RiskPublication),
		"key":          slices.Index(catalog.Idempotencies, s.Idempotency) < slices.Index(catalog.Idempotencies, key),
		"confirmation": row[7] == "true" && !s.Consequential,
	} {
		if weaker {
			t.Errorf("%s is weaker in %s: %+v", name, what, s)
		}
	}
	same(t, "the name of "+row[0], tool.Name, name)
	same(t, name+" being read-only", s.ReadOnly(), class == "read_only")
	same(t, "the account parameter of "+name, tool.Account, strings.Trim(account, "-"))
	allowed := tool.Principals
	if allowed == nil {
		allowed = []string{"app", "business", "user"}
	}
	sorted := func(names []string) string { return strings.Join(slices.Sorted(slices.Values(names)), ",") }
	same(t, "the principals of "+name, sorted(allowed), sorted(strings.Split(principals, ",")))
}

func TestNewOperationsAreNeverLetThrough(t *testing.T) {
	core, err := os.ReadFile("../../specs/whop/openapi.yaml")
	must(t, err)
	const reply = `responses: {'200': {description: Done.}}`
	ours := classify(t, []byte(strings.Replace(string(core), "\npaths:\n", `
paths:
  /gizmos: {post: {operationId: a, tags: [Gizmos], `+reply+`}}
  /products/archive: {post: {operationId: b, tags: [PRODUCTS], `+reply+`}}
  /products/refund: {post: {operationId: c, tags: [Products], `+reply+`}}
  /confirmation_tokens: {post: {operationId: d, tags: [Tokens], `+reply+`}}
  /users/me/passkeys: {get: {operationId: e, tags: [Users], `+reply+`}}
  /api_keys/rotate: {post: {operationId: f, tags: [API Keys], x-whop-surface: native, `+reply+`}}
`, 1)))
	for operation, want := range map[string]policy.Status{
		"POST /gizmos": policy.Pending, "POST /products/archive": policy.Exposed, "POST /products/refund": policy.Pending,
		"POST /confirmation_tokens": policy.Excluded, "GET /users/me/passkeys": policy.Excluded,
	} {
		same(t, operation, ours[operation].Status, want)
	}
	same(t, "approval for a new write under a routine tag", ours["POST /products/archive"].Safety.Consequential, true)
	same(t, "replay on a native POST", ours["POST /api_keys/rotate"].Safety.Replays, true)
	same(t, "replay on a legacy POST", ours["POST /payments"].Safety.Replays, false)
}

func TestTheProtocolsOperationsNeedApproval(t *testing.T) {
	tools := start(t, nil).Pipeline.Catalog().Tools
	for risk, names := range map[catalog.Risk]string{
		catalog.RiskMoneyMovement: `payments_create payments_refund payments_retry payments_void payouts_create payouts_cancel
			transfers_create swaps_create deposits_create topups_create invoices_create invoices_mark_paid invoices_mark_uncollectible
			invoices_void ad-campaigns_retry_payment bounties_create bounties_cancel`,
		catalog.RiskFinancial: `cards_create cards_update fee-markups_create fee-markups_delete payouts_create-method
			payouts_update-method payouts_delete-method memberships_extend memberships_add_free_days media_generate
			payment-method-domains_create payment-method-domains_verify payment-method-domains_delete setup-intents_create
			setup-intents_return_url payments_return_url`,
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
		"payments_list": "true false true false", "swaps_quote": "true false true false", "products_create": "false false false false",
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
