package mcpgen

import (
	"os/exec"
	"strings"
	"testing"
)

func TestImportsRunOneWay(t *testing.T) {
	for packages, unwanted := range map[string][]string{
		"./runtime/...": {Module + "/generator", "kin-openapi", "jsonschema/v6"},
		// A server that only reads.
		"./cmd/whatshot-mcp": {"modernc.org/sqlite", "jackc/pgx", "/internal/oauth", "/internal/jwt", "opentelemetry", "grpc"},
	} {
		imports, err := exec.Command("go", "list", "-deps", packages).Output()
		if err != nil || !strings.Contains(string(imports), Module+"/runtime/call") {
			t.Fatalf("%v: %s", err, imports)
		}
		for _, name := range unwanted {
			if strings.Contains(string(imports), name) {
				t.Errorf("%s links %s", packages, name)
			}
		}
	}
}
