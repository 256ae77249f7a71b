package catalog

import (
	"strconv"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/value"
)

// The control arguments, which the server reads and the API never sees.
const (
	TokenArg = "mcp_confirmation_token"
	KeyArg   = "idempotency_key"
)

const (
	tokenSchema = `{"type":"string","description":"From this call's preview, once the user has approved it."}`
	keySchema   = `{"type":"string","description":"Your own unique name for this action. Reuse it on every retry."}`

	// ConfirmNotice ends the description of every consequential tool.
	ConfirmNotice = "Needs approval: the first call only returns a preview. Show it to the user; " +
		"if they approve, repeat the call with its " + TokenArg + " and an " + KeyArg + "."
)

// AppendListing appends the tool as tools/list shows it. The control
// arguments and the annotations follow from the tool's safety.
func (t *Tool) AppendListing(b []byte) []byte {
	b = value.AppendString(append(b, `{"name":`...), t.Name)
	if t.Title != "" {
		b = value.AppendString(append(b, `,"title":`...), t.Title)
	}
	description := t.Description
	if t.Safety.Consequential {
		description = strings.TrimSpace(description + "\n\n" + ConfirmNotice)
	}
	if description != "" {
		b = value.AppendString(append(b, `,"description":`...), description)
	}
	b = t.appendInputSchema(append(b, `,"inputSchema":`...))
	if t.Output != nil && t.Output.Schema != "" {
		b = t.appendOutputSchema(append(b, `,"outputSchema":`...))
	}
	return append(t.appendAnnotations(append(b, `,"annotations":`...)), '}')
}

// ListingSize is about how many bytes AppendListing appends, and seldom fewer.
func (t *Tool) ListingSize() int {
	size := len(t.Name) + len(t.Title) + len(t.Description) + 300
	if t.Safety.Keyed() {
		size += len(tokenSchema) + len(keySchema) + len(ConfirmNotice)
	}
	if t.Output != nil {
		size += len(t.Output.Schema)
	}
	for i := range t.Args {
		size += len(t.Args[i].Name) + len(t.Args[i].Schema) + 8
	}
	return size
}

func (t *Tool) appendInputSchema(b []byte) []byte {
	var required []byte
	b = append(b, `{"type":"object","properties":{`...)
	add := func(name string, schema JSON, needed bool) {
		if b[len(b)-1] != '{' {
			b = append(b, ',')
		}
		b = append(append(value.AppendString(b, name), ':'), schema...)
		if needed {
			required = value.AppendString(append(required, ','), name)
		}
	}
	for i := range t.Args {
		if arg := &t.Args[i]; arg.Fixed == "" {
			add(arg.Name, arg.Schema, arg.Required)
		}
	}
	if t.Safety.Consequential {
		add(TokenArg, tokenSchema, false)
	}
	if t.Safety.Keyed() && t.Arg(KeyArg) == nil {
		add(KeyArg, keySchema, t.Safety.Idempotency == IdempotencyRequired && !t.Safety.Consequential)
	}
	b = append(b, '}')
	if required != nil {
		b = append(append(append(b, `,"required":[`...), required[1:]...), ']')
	}
	return append(b, `,"additionalProperties":false}`...)
}

// appendOutputSchema also admits previews, replays and notices where they can
// occur: clients throw on a result that does not fit, after the write has run.
func (t *Tool) appendOutputSchema(b []byte) []byte {
	if t.Safety.Effect == EffectRead && !t.Safety.Keyed() {
		return append(b, t.Output.Schema...)
	}
	b = append(append(b, `{"type":"object","anyOf":[`...), t.Output.Schema...)
	return append(b, `,{"required":["executed"]},{"required":["mcp_replayed"]}]}`...)
}

func (t *Tool) appendAnnotations(b []byte) []byte {
	s := &t.Safety
	// Some clients skip their own prompt for a read-only tool.
	readOnly := s.Effect == EffectRead && !s.Consequential
	repeatable := t.Request != nil && (t.Request.Method == "PUT" || t.Request.Method == "DELETE")
	b = strconv.AppendBool(append(b, `{"readOnlyHint":`...), readOnly)
	b = strconv.AppendBool(append(b, `,"destructiveHint":`...), s.Consequential || s.Implied().Consequential)
	b = strconv.AppendBool(append(b, `,"idempotentHint":`...), s.Effect == EffectRead || s.Idempotency == IdempotencyRequired || repeatable)
	b = strconv.AppendBool(append(b, `,"openWorldHint":`...), s.Has(RiskPublication))
	return append(b, '}')
}
