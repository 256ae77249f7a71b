package policy

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/naming"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/internal/redact"
)

const (
	secretNouns = `(token|key|apikey|secret|credential|password)s?`
	makingVerbs = `(create|new|generate|regenerate|rotate|roll|reset|refresh|renew|issue|exchange)`
)

var (
	// issuesSecret matches the end of a route that makes a secret, and issuesHolder that of one that makes its holder.
	issuesSecret = regexp.MustCompile(`(^|_)(` + secretNouns + `((_id)?_` + makingVerbs + `)?|regenerate|rotate)$`)
	issuesHolder = regexp.MustCompile(`(^|_)(app|application|client|oauth2|webhook|webhook_endpoint|service_account)s?(_create)?$`)
	// vagueNames hold the secret only where the route says that the reply is one.
	vagueNames = []string{"key", "value", "sha1"}
)

// newSecrets names the fields of the reply that an operation exists to return. A secret that the caller sent is not new.
func newSecrets(op *api.Operation) []string {
	route := naming.Snake(api.Placeholder.ReplaceAllString(op.Path, "id"))
	ofSecret := issuesSecret.MatchString(route)
	if op.Method != http.MethodPost || !ofSecret && !issuesHolder.MatchString(route) {
		return nil
	}
	inputs := op.Inputs()
	var named, vague []string
	for _, p := range replyFields(op.Reply.Result()) {
		name, flat := p.Name[strings.LastIndex(p.Name, ".")+1:], p.Schema.Flat()
		sent := slices.ContainsFunc(inputs, func(in api.Input) bool { return in.Name == name && in.Required })
		switch {
		case !flat.Is("string") || flat.WriteOnly || flat.Enum != nil || sent:
		case flat.Secret || redact.New().Hides(name):
			named = append(named, p.Name)
		case ofSecret && slices.Contains(vagueNames, name):
			vague = append(vague, p.Name)
		}
	}
	if named == nil {
		return vague
	}
	return named
}

// replyFields lists a reply's fields, and those of the record that it wraps, if it has no id of its own.
func replyFields(reply *schema.Schema) (fields []schema.Property) {
	if reply == nil {
		return nil
	}
	record := cmp.Or(reply.Record(), new(schema.Schema))
	for _, p := range record.Properties {
		inner := p.Schema.Record()
		if inner == nil || record.Property("id") != nil {
			fields = append(fields, p)
			continue
		}
		for _, member := range inner.Properties {
			fields = append(fields, schema.Property{Name: p.Name + "." + member.Name, Schema: member.Schema})
		}
	}
	return fields
}
