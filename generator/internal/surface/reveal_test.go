package surface_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/policy"
)

func replying(method, path, mediaType, schema string) string {
	return fmt.Sprintf("  %s:\n    %s: {operationId: run, responses: {'200': {description: ok, content: {%s: {schema: %s}}}}}\n", path, method, mediaType, schema)
}

func TestANewSecretIsProposedForReveal(t *testing.T) {
	const key = "{properties: {id: {type: string}, secret: {type: string}, owner: {properties: {password: {type: string}}}}}"
	for _, c := range [][4]string{
		{"post", "/api_keys", key, "secret"},
		{"post", "/api_keys/rotate", "{properties: {data: " + key + "}}", "data.secret"},
		{"post", "/access_tokens", "{properties: {name: {type: string}, sha1: {type: string}}}", "sha1"},
		{"post", "/api_keys/revoke", key, ""},
		{"patch", "/api_keys", key, ""},
	} {
		e := mustLoad(t, replying(c[0], c[1], "application/json", c[2]), "").Surface.Entries[0]
		if got := strings.Join(policy.Propose([]*policy.Decision{e.Decision})[0].Safety.Reveal, " "); got != c[3] {
			t.Errorf("%s %s: got %q, want %q", c[0], c[1], got, c[3])
		}
	}
}
