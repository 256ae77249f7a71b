package scaffold

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAProposalSaysWhenTheHostIsMissing(t *testing.T) {
	for servers, want := range map[string]string{
		"[]":                              `"server: https://api.example.com"`,
		"[{url: /v1}]":                    `"server: https://api.example.com/v1"`,
		"[{url: 'https://shop.example'}]": "",
	} {
		spec := filepath.Join(t.TempDir(), "openapi.yaml")
		if err := os.WriteFile(spec, []byte(reviewDocument+"servers: "+servers), 0o600); err != nil {
			t.Fatal(err)
		}
		p, err := Propose(filepath.Dir(spec), spec, "shop", nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(p.Notes, "\n"); len(p.Notes) != min(len(want), 1) || !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %s", servers, got, want)
		}
	}
}
