// Package payload fills in the JSON objects whose shape a project chooses.
//
// A template is a JSON object in which a string such as "{tool}" stands for a fact, with the fact's own type.
package payload

import (
	"cmp"
	"strings"
)

// Shape is one kind of object: the facts that it can hold, and how it is written unless the project says otherwise.
type Shape struct {
	Facts   []string
	Default string
}

// Intent is what the intent header carries.
var Intent = Shape{
	Facts:   []string{"intent", "intent_id", "length", "truncated", "tool", "call_id"},
	Default: `{"intent":"{intent}","intent_id":"{intent_id}","truncated":"{truncated}","tool":"{tool}"}`,
}

// Status is the result of connection_status.
var Status = plain("user_id", "user_name", "account_id", "principal_type", "permission_profile", "granted_scopes",
	"tool_count", "tool_categories", "pending_review_count", "server_version", "api_version", "openapi_sha256")

// plain has every fact under its own name.
func plain(facts ...string) Shape {
	members := make([]string, len(facts))
	for i, fact := range facts {
		members[i] = `"` + fact + `":` + placeholder(fact)
	}
	return Shape{facts, "{" + strings.Join(members, ",") + "}"}
}

func placeholder(fact string) string { return `"{` + fact + `}"` }

// Fill puts the facts, each as JSON, into the template, or into the default if that is empty.
// A fact that is not given is null. Nothing within a fact is filled in.
func (s Shape) Fill(template string, facts map[string][]byte) string {
	pairs := make([]string, 0, 2*len(s.Facts))
	for _, fact := range s.Facts {
		pairs = append(pairs, placeholder(fact), cmp.Or(string(facts[fact]), "null"))
	}
	return strings.NewReplacer(pairs...).Replace(cmp.Or(template, s.Default))
}
