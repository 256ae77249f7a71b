package infer

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/internal/test/shared"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func isMoney(p Proposal) bool {
	return slices.Contains(p.Risks, catalog.RiskMoneyMovement) || slices.Contains(p.Risks, catalog.RiskFinancial)
}

func isCredential(p Proposal) bool { return slices.Contains(p.Risks, catalog.RiskCredential) }

// operations returns a document's operations by "METHOD /path", read as the generator reads them.
func operations(t testing.TB, path string) map[string]Operation {
	t.Helper()
	loader := source.NewLoader()
	file, err := loader.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	document, err := api.Read(loader, schema.NewReader(loader), file, config.Source{})
	if err != nil {
		t.Fatal(err)
	}
	ops := map[string]Operation{}
	for i, op := range Describe(document.Operations) {
		ops[document.Operations[i].Key()] = op
	}
	return ops
}

// rows reads a file of tab-separated values.
func rows(t testing.TB, path string) [][]string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var all [][]string
	for line := range strings.Lines(string(data)) {
		all = append(all, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return all
}

func TestFindsWhatWhopMarks(t *testing.T) {
	ops := operations(t, shared.Path(t, "whop/openapi-2026-05.yaml.gz"))
	var financial, credentials int
	for _, row := range rows(t, shared.Path(t, "whop/expected-surface.tsv"))[1:] {
		name, class, keyed := row[0], row[2], row[6] == "required"
		p := Propose(ops[name])
		if row[3] == "true" {
			financial++
			if !isMoney(p) || keyed && !slices.Contains(p.Risks, catalog.RiskMoneyMovement) {
				t.Errorf("%s is financial (key required: %t), got %v", name, keyed, p.Risks)
			}
		}
		if row[4] == "true" {
			credentials++
			if !isCredential(p) {
				t.Errorf("%s is a credential operation, got %v", name, p.Risks)
			}
		}
		if row[5] == "true" && !slices.Contains(p.Risks, catalog.RiskPublication) {
			t.Errorf("%s publishes, got %v", name, p.Risks)
		}
		if class == "read_only" && (p.Effect != catalog.EffectRead || len(p.Risks) > 0) {
			t.Errorf("%s is a plain read, got %+v", name, p)
		}
	}
	if financial != 15 || credentials != 5 {
		t.Errorf("checked %d financial and %d credential operations, want 15 and 5", financial, credentials)
	}
}

func TestSeesPastTheMethodInRealDocuments(t *testing.T) {
	for _, tt := range []struct{ document, operation, want string }{
		{"slack.json.gz", "GET /auth.revoke", "destructive credential"},
		{"slack.json.gz", "GET /apps.uninstall", "destructive credential"},
		{"slack.json.gz", "GET /views.publish", "write publication"},
		{"slack.json.gz", "GET /oauth.v2.access", "read credential"},
		{"slack.json.gz", "GET /pins.list", "read"},
		{"petstore.yaml.gz", "GET /user/login", "read credential"},
		{"petstore.yaml.gz", "GET /user/logout", "write credential"},
		{"adyen-checkout-v72.json.gz", "POST /paymentMethods", "write lookup"},
		{"adyen-checkout-v72.json.gz", "POST /payments/details", "write money-movement"},
	} {
		op, ok := operations(t, shared.Path(t, "corpus/"+tt.document))[tt.operation]
		if got := verdict(Propose(op)); !ok || got != tt.want {
			t.Errorf("%s: %s (found: %t) is %q, want %q", tt.document, tt.operation, ok, got, tt.want)
		}
	}
}

func BenchmarkPropose(b *testing.B) {
	for _, name := range []string{"stripe.yaml.gz", "adyen-checkout-v72.json.gz"} {
		b.Run(name, func(b *testing.B) {
			ops := slices.Collect(maps.Values(operations(b, shared.Path(b, "corpus/"+name))))
			for i := 0; b.Loop(); i++ {
				Propose(ops[i%len(ops)])
			}
		})
	}
}
