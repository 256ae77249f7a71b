package surface_test

import (
	"strings"
	"testing"
)

func TestMarksBecomePaths(t *testing.T) {
	const paths = `  /pay:
    post:
      operationId: pay
      parameters: [{name: code, in: query, schema: {type: string, format: password}}]
      requestBody:
        content:
          application/json:
            schema:
              properties:
                payee_id: {type: string, writeOnly: true}
                bank: {properties: {number: {anyOf: [{type: string, writeOnly: true}, {type: "null"}]}}}
      responses:
        "200":
          description: ok
          content:
            application/json:
              schema:
                properties:
                  type: {type: string}
                  rows: {type: array, items: {properties: {type: {type: string, writeOnly: true}}}}
                  vault: {additionalProperties: {type: string, x-mcp-secret: true}}
  /tree:
    get:
      operationId: tree
      responses:
        "200":
          description: ok
          content:
            application/json:
              schema:
                properties:
                  type: {type: string, writeOnly: true}
                  child: {$ref: "#/paths/~1tree/get/responses/200/content/application~1json/schema"}
`
	for _, c := range [][3]string{
		{"pay", "", "$.bank.number $.code $.rows.type $.vault.*"},
		{"pay", "redact: {keep: [Code, rows.type]}", "$.bank.number $.vault.*"},
		{"tree", "", "$.type child.type"},
	} {
		if got := strings.Join(entry(t, mustLoad(t, paths, payRule("")+c[1]), c[0]).Tool.Secrets, " "); got != c[2] {
			t.Errorf("%s with %q: got %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestAnOverrideHidesAndKeepsPaths(t *testing.T) {
	tool := entry(t, mustLoad(t, pay("", "{}"), payRule("")+"overrides: [{operations: pay, redact: [$.bank.iban], keep: [data.token]}]"), "pay").Tool
	if got := strings.Join(tool.Secrets, " ") + "; " + strings.Join(tool.NotSecrets, " "); got != "$.bank.iban; data.token" {
		t.Error(got)
	}
}
