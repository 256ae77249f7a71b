//go:build interop

package whop_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator"
)

// verdict is a line of surface/index.tsv, by the names of its columns.
type verdict map[string]string

// classify generates a server from a document under the shipped policy, and returns each operation's verdict.
func classify(t *testing.T, document []byte) map[string]verdict {
	t.Helper()
	project := filepath.Join(t.TempDir(), "specs", "whop")
	if err := os.MkdirAll(project, 0o700); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string][]byte{"mcpgen.yaml": []byte(read(t, "mcpgen.yaml")), "openapi.yaml": document} {
		if err := os.WriteFile(filepath.Join(project, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.CopyFS(filepath.Join(project, "guides"), os.DirFS("guides")); err != nil {
		t.Fatal(err)
	}
	files, _, err := generator.Generate(filepath.Join(project, "mcpgen.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(files["surface/index.tsv"])), "\n")
	columns, verdicts := strings.Split(lines[0], "\t"), map[string]verdict{}
	for _, line := range lines[1:] {
		v := verdict{}
		for i, cell := range strings.Split(line, "\t") {
			v[columns[i]] = cell
		}
		verdicts[v["operation"]] = v
	}
	return verdicts
}

// madeUpName ends in the digits that settle a clash of names.
var madeUpName = regexp.MustCompile(`_[0-9a-f]{6}$`)

func TestThePolicyClassifiesThePythonSDK(t *testing.T) {
	verdicts := classify(t, describePythonSDK(t))
	if len(verdicts) != 487 {
		t.Errorf("%d operations were classified, want 487", len(verdicts))
	}
	for operation, v := range verdicts {
		switch {
		case v["status"] == "pending", strings.HasPrefix(v["reason"], "broken"):
			t.Errorf("%s is %s: %s", operation, v["status"], v["reason"])
		case madeUpName.MatchString(v["tool"]):
			t.Errorf("%s is called %s; give it an action under overrides", operation, v["tool"])
		// A rule by tag would rest on tags that the SDK does not have.
		case v["status"] == "exposed" && v["effect"] != "read" && !strings.HasPrefix(v["reason"], "a rule that names it"):
			t.Errorf("no rule names %s: %s", operation, v["reason"])
		}
	}
	for risk, operations := range map[string][]string{
		"money-movement": {"POST /disputes/{id}/accept", "POST /accounts/{id}/retry_ads_payment", "POST /payments/{payment_id}/resume", "POST /domains"},
		"financial": {
			"POST /accounts/{id}/form_company", "POST /accounts/{id}/suspend", "PATCH /accounts/{account_id}/fees",
			"PATCH /plans/{id}", "PATCH /variants/{id}", "POST /promo_codes", "POST /ad_groups/{id}/unpause",
		},
		"credential": {"POST /team_members", "PATCH /team_members/{id}", "DELETE /team_members/{id}", "GET /claim_links/{id}"},
	} {
		for _, operation := range operations {
			if v := verdicts[operation]; v["status"] != "exposed" || !strings.Contains(v["risks"], risk) {
				t.Errorf("%s is %v, want the risk %s", operation, v, risk)
			}
		}
	}
	for operation, want := range map[string]string{"GET /confirmation_tokens/{id}": "exposed", "POST /payments/direct": "excluded"} {
		if got := verdicts[operation]["status"]; got != want {
			t.Errorf("%s is %s, want %s", operation, got, want)
		}
	}
}
