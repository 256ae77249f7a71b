package surface_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/internal/validate"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

const keyPair = `security: [{clientId: [], secret: []}]
components:
  securitySchemes:
    clientId: {type: apiKey, in: header, name: BANK-CLIENT-ID}
    secret: {type: apiKey, in: header, name: BANK-SECRET}
`

func TestWhichBodyFieldsCarryACredential(t *testing.T) {
	const pair, id = "{properties: {client_id: {type: string}, secret: {type: string}}}", "{properties: {client_id: {type: string}}}"
	others := func(body string) string {
		return strings.ReplaceAll(pay("", body), "pay", "a") + strings.ReplaceAll(pay("", body), "pay", "b")
	}
	const managed = "  /apps/{client_id}:\n    get: {parameters: [{name: client_id, in: path, required: true, schema: {type: string}}]}\n"
	for name, c := range map[string]struct{ paths, override, want string }{
		"a pair in most bodies":  {pay("", pair) + others(pair) + keyPair, "", "client_id=clientId secret=secret "},
		"described":              {pay("", "{properties: {secret: {type: string, description: Or in the BANK-SECRET header.}}}") + keyPair, "", "secret=secret "},
		"denied":                 {pay("", "{properties: {secret: {type: string, description: Not the BANK-SECRET header.}}}") + keyPair, "", ""},
		"a customer everywhere":  {pay("", id) + others(id) + keyPair, "", ""},
		"one app":                {pay("", pair) + others("{}") + keyPair, "", ""},
		"apps that are managed":  {pay("", pair) + others(pair) + managed + keyPair, "", ""},
		"no scheme":              {pay("", pair) + others(pair), "", ""},
		"declined":               {pay("", pair) + others(pair) + keyPair, "client_id: none", "secret=secret "},
		"stated":                 {pay("", id) + keyPair, "client_id: clientId", "client_id=clientId "},
		"stated, with no scheme": {pay("", pair), "secret: own", "secret=own "},
	} {
		p := mustLoad(t, c.paths, payRule("")+"overrides: [{operations: pay, credentials: {"+c.override+"}}]\n")
		tool, got := entry(t, p, "pay").Tool, ""
		for _, arg := range tool.Args {
			if arg.Credential == "" {
				continue
			}
			got += arg.Name + "=" + arg.Credential + " "
			if tool.Arg(arg.Name) != nil || !strings.Contains(fmt.Sprint(tool.Request.Security), arg.Credential) {
				t.Errorf("%s: %s is an argument, or is not in %v", name, arg.Name, tool.Request.Security)
			}
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestACredentialFieldIsNoRiskAndIsNotChecked(t *testing.T) {
	const body = "{required: [secret], properties: {to: {type: string}, secret: {type: string, format: uuid, description: Or in the BANK-SECRET header.}}}"
	paths := strings.Replace(pay("", body), "required: true, ", "", 1) + keyPair
	if risks := mustLoad(t, paths, "").Surface.Entries[0].Safety.Risks; slices.Contains(risks, catalog.RiskCredential) {
		t.Errorf("got the risks %v", risks)
	}
	tool := entry(t, mustLoad(t, paths, payRule("")), "pay").Tool
	if problems, err := validate.NewCompiler(nil).Arguments(tool, value.Object{"to": "a"}); problems != nil || err != nil || tool.Constraint == "" {
		t.Errorf("got %v and %v from %s", problems, err, tool.Constraint)
	}
}

func TestAReplyMayBeDeclaredAsAFile(t *testing.T) {
	for schema, want := range map[string]bool{"{type: string, format: binary}": true, "{type: file}": true, "{type: string}": false} {
		for _, mediaType := range []string{"application/json", "text/csv"} {
			if got := entry(t, mustLoad(t, replying("get", "/export", mediaType, schema), ""), "run").Tool.Request.File; got != want {
				t.Errorf("%s as %s: got %v", schema, mediaType, got)
			}
		}
	}
}
