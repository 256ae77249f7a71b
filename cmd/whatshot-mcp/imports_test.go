package main

import (
	"os/exec"
	"strings"
	"testing"
)

// The manual shows this program as an example, so it uses only what another module could import.
func TestOnlyPublicPackagesAreImported(t *testing.T) {
	imports, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{join .Imports "\n"}}`, "./...").Output()
	must(t, err)
	contains(t, document(imports), "/runtime/cli")
	for path := range strings.FieldsSeq(string(imports)) {
		if strings.Contains(path, "/internal/") && !strings.Contains(path, "/cmd/whatshot-mcp/") {
			t.Errorf("%s is not public", path)
		}
	}
}
