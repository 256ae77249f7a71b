// Package whop_test holds the policy in specs/whop to the whole of that API.
package whop_test

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/policy"
	"github.com/mcpgen/mcpgen/generator/internal/project"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
	"github.com/mcpgen/mcpgen/internal/test/shared"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// open opens a file that is Whop's, and so is not in the repository.
func open(t *testing.T, name string) *os.File {
	t.Helper()
	file, err := os.Open(shared.Path(t, "whop/"+name))
	must(t, err)
	t.Cleanup(func() { file.Close() })
	return file
}

func same[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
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
	c, err := config.Load(shared.Repository(t, "specs/whop/mcpgen.yaml"))
	must(t, err)
	loaded, err := project.Load(c, project.Options{Spec: file, Earlier: new(surface.Earlier)})
	must(t, err)
	entries := map[string]*surface.Entry{}
	for i, row := range loaded.Surface.Rows() {
		entries[row.Operation] = loaded.Surface.Entries[i]
	}
	return entries
}

func realDocument(t *testing.T) []byte {
	t.Helper()
	unpacked, err := gzip.NewReader(open(t, "openapi-2026-05.yaml.gz"))
	must(t, err)
	document, err := io.ReadAll(unpacked)
	must(t, err)
	return document
}

func TestTheWholeAPIIsNeverWeakerThanWhopsOwnSurface(t *testing.T) {
	document := realDocument(t)
	table, err := io.ReadAll(open(t, "expected-surface.tsv"))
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
	core, err := os.ReadFile(shared.Repository(t, "specs/whop/openapi.yaml"))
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
