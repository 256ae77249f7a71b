package config

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

const longSecret = "twenty-characters-long"

func withApprovals(t *testing.T, lines string) (*Config, error) {
	bank := &catalog.Catalog{Name: "bank", Backends: []catalog.Backend{{URL: "https://api.example"}}, Tools: []*catalog.Tool{
		{Safety: catalog.Safety{Tiers: []catalog.Tier{{Approver: catalog.ApproverSecond, Group: "finance"}}}},
	}}
	file := filepath.Join(t.TempDir(), "config.toml")
	lines = strings.NewReplacer(";", "\n", "STATIC", "server.auth = {mode = 'static_token', token = 'mcp-SECRET'}").Replace(lines)
	if err := os.WriteFile(file, []byte("server.transport = 'http'\n"+strings.ReplaceAll(lines, "SECRET", longSecret)), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := Load(bank, file, nil, nil)
	if err != nil {
		return nil, err
	}
	return s, s.CheckServing(Linked{AuthModes: []string{"jwt"}})
}

func TestUnsafeApprovalSettingsAreRefused(t *testing.T) {
	for lines, want := range map[string]string{
		"STATIC;approvals.approvers = ['ann:mcp-SECRET']":                        "has the MCP token",
		"STATIC;backend.api_key = 'SECRET';approvals.approvers = ['ann:SECRET']": "the API's credential",
		"STATIC;approvals.approvers = ['ann:short']":                             "20 or more",
		"STATIC;approvals.approvers = ['SECRET']":                                "name:credential",
		"STATIC;approvals.approvers = ['ann:SECRET', 'bob:SECRET']":              "repeats",
		"STATIC;approvals.approvers = ['ann:SECRET'];server.bind = '0.0.0.0'":    "https origin",
		"STATIC;approvals.approvers = ['ann:SECRET'];server.path = '/approvals'": "leave /approvals free",
		"approvals.approvers = ['ann:SECRET']":                                   "only for the auth modes",
		"approvals.webhook_url = 'http://chat.example/SECRET'":                   "https URL",
		"approvals.groups.finanse = ['ann']":                                     "approvals.groups.finance",
	} {
		if _, err := withApprovals(t, lines); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), longSecret) {
			t.Errorf("%s: got %v, want %s", lines, err, want)
		}
	}
}

func TestGroupsThatNobodyCanBeIn(t *testing.T) {
	const jwt = "server.auth.mode = 'jwt';server.auth.jwt.issuer = 'https://id.example';"
	for lines, want := range map[string]string{
		"":                                   "[finance]",
		"approvals.groups.finance = ['ann']": "[finance]",
		"approvals.groups.finance = ['local:ann']":                                       "[]",
		"STATIC;approvals.groups.finance = ['ann']":                                      "[finance]",
		"STATIC;approvals.groups.finance = ['ann'];approvals.approvers = ['ann:SECRET']": "[]",
		jwt: "[finance]",
		jwt + "server.auth.jwt.groups_claim = 'groups'": "[]",
	} {
		if s, err := withApprovals(t, lines); err != nil || fmt.Sprint(s.EmptyGroups()) != want {
			t.Errorf("%s: want %s: %v", lines, want, err)
		}
	}
}

func TestApprovalSettingsFromVariables(t *testing.T) {
	t.Setenv("BANK_MCP_APPROVALS_GROUPS_FINANCE", "ann, bob")
	t.Setenv("BANK_MCP_APPROVALS_APPROVERS", "bob:"+longSecret)
	t.Setenv("BANK_MCP_APPROVALS_WEBHOOK_URL", "https://chat.example/hook")
	s, err := withApprovals(t, "STATIC")
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(s.GroupsOf("bob", "support"), s.GroupsOf("eve")); got != "[support finance] []" {
		t.Errorf("groups: %s", got)
	}
	if secrets := s.Secrets(); !slices.Contains(secrets, longSecret) || !slices.Contains(secrets, "https://chat.example/hook") {
		t.Errorf("secrets: %q", secrets)
	}
}
