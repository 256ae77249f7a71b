package catalog

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/mcpgen/mcpgen/internal/value"
)

// The control arguments, which the server reads and the API never sees as arguments.
const (
	TokenArg    = "mcp_confirmation_token"
	KeyArg      = "idempotency_key"
	IntentArg   = "intent"
	IntentIDArg = "intent_id"
	FieldsArg   = "mcp_fields"
	SkipArg     = "mcp_skip"
)

// ConfirmNotice ends the description of a consequential tool.
const ConfirmNotice = "Needs approval: the first call only returns a preview. Show it to the user; " +
	"if they approve, repeat the call with its " + TokenArg + " and an " + KeyArg + "."

const askNotice = "Needs approval: the server shows the user a preview, and runs only if they accept it."

// tieredNotice takes their place where some calls need no approval.
const tieredNotice = "Some calls run at once, so always give an " + KeyArg + ". The others need approval, and return a preview that says what to do."

// View is what a connection changes about how tools are listed.
type View struct {
	// Bound connections have their account filled in.
	Bound bool
	// Asks is set when the server itself can ask a person for approval.
	Asks bool
}

// Controls yields the control arguments that a tool has in this view.
func (v View) Controls(t *Tool) func(yield func(*Arg) bool) {
	s := &t.Safety
	return func(yield func(*Arg) bool) {
		give := func(wanted bool, name string, required bool, schema JSON) bool {
			return !wanted || yield(&Arg{Name: name, Required: required, Schema: schema})
		}
		_ = give(t.Intent, IntentArg, true, `{"type":"string","minLength":1,"description":"The user's request, verbatim."}`) &&
			give(t.Intent, IntentIDArg, true, `{"type":"string","description":"One UUID for all calls that serve one user message."}`) &&
			give(s.Consequential, TokenArg, false, `{"type":"string","description":"From this call's preview, once the user has approved it."}`) &&
			give(s.Keyed() && t.Arg(KeyArg) == nil, KeyArg, s.Idempotency == IdempotencyRequired && !s.Consequential,
				`{"type":"string","description":"Your own unique name for this action. Reuse it on every retry."}`) &&
			give(t.Selectable(), FieldsArg, false, `{"type":"array","items":{"type":"string"},"description":"Return only these fields, as a.b paths."}`) &&
			give(t.Narrowable || t.Resumable, SkipArg, false, `{"type":"integer","description":"Continues a truncated result."}`)
	}
}

// Selectable reports whether a caller may choose the result's fields, which an output schema would forbid.
func (t *Tool) Selectable() bool { return t.Narrowable && !t.Promises() }

// Promises reports whether the tool is listed with an output schema.
func (t *Tool) Promises() bool { return t.Output != nil && t.Output.Schema != "" }

// AdmitsNotes reports whether the server may add members of its own to the tool's structured result.
func (t *Tool) AdmitsNotes() bool {
	return !t.Promises() || t.Narrowable || t.Safety.Effect != EffectRead || t.Safety.Keyed()
}

// AppendListing appends the tool as tools/list shows it in the zero View.
func (t *Tool) AppendListing(b []byte) []byte { return View{}.AppendListing(b, t) }

// AppendListing appends a tool as tools/list shows it. The control arguments
// and the annotations follow from its safety.
func (v View) AppendListing(b []byte, t *Tool) []byte {
	b = value.AppendString(append(b, `{"name":`...), t.Name)
	if t.Title != "" {
		b = value.AppendString(append(b, `,"title":`...), t.Title)
	}
	if description := v.Describe(t); description != "" {
		b = value.AppendString(append(b, `,"description":`...), description)
	}
	b = v.AppendInputSchema(append(b, `,"inputSchema":`...), t)
	if t.Promises() {
		b = t.appendOutputSchema(append(b, `,"outputSchema":`...))
	}
	b = t.appendAnnotations(append(b, `,"annotations":`...))
	meta := t.Meta
	// Where the server asks, the client must not ask the same again.
	if t.Safety.Has(RiskMoneyMovement, RiskCredential) && (!v.Asks || !t.Safety.Consequential) {
		meta = meta.With(`"anthropic/requiresUserInteraction":true`)
	}
	if meta != "" {
		b = append(append(b, `,"_meta":`...), meta...)
	}
	return append(b, '}')
}

// With adds members to an object, or to nothing.
func (j JSON) With(members JSON) JSON {
	if len(j) <= len("{}") {
		return "{" + members + "}"
	}
	return j[:len(j)-1] + "," + members + "}"
}

// closed reports whether a schema limits further members, and has no patterns of its own.
func (j JSON) closed() bool {
	decoded, _ := value.Decode([]byte(j))
	schema, _ := decoded.(value.Object)
	return schema["additionalProperties"] != nil && schema["patternProperties"] == nil
}

// Describe is the tool's description, with how it is approved.
func (v View) Describe(t *Tool) string {
	switch {
	case !t.Safety.Consequential:
		return t.Description
	case t.Safety.MayRunUnattended():
		return strings.TrimSpace(t.Description + "\n\n" + tieredNotice)
	case v.Asks:
		return strings.TrimSpace(t.Description + "\n\n" + askNotice)
	}
	return strings.TrimSpace(t.Description + "\n\n" + ConfirmNotice)
}

// ListingSize is about how many bytes AppendListing appends, and seldom fewer.
func (t *Tool) ListingSize() int {
	const annotationsAndControls = 900
	size := len(t.Name) + len(t.Title) + len(t.Description) + len(t.Meta) + annotationsAndControls
	if t.Output != nil {
		size += len(t.Output.Schema)
	}
	for i := range t.Args {
		size += len(t.Args[i].Name) + len(t.Args[i].Schema) + 8
	}
	return size
}

// AppendInputSchema appends the schema of all the tool's arguments.
func (v View) AppendInputSchema(b []byte, t *Tool) []byte {
	var required []byte
	b = append(b, `{"type":"object","properties":{`...)
	add := func(arg *Arg) {
		if b[len(b)-1] != '{' {
			b = append(b, ',')
		}
		b = append(append(value.AppendString(b, arg.Name), ':'), arg.Schema...)
		if arg.Required && (!v.Bound || arg.Name != t.Account) {
			required = value.AppendString(append(required, ','), arg.Name)
		}
	}
	for i := range t.Args {
		if t.Args[i].Fixed == "" {
			add(&t.Args[i])
		}
	}
	for control := range v.Controls(t) {
		add(control)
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
	schema, reads := t.Output.Schema, t.Safety.Effect == EffectRead && !t.Safety.Keyed()
	if t.AdmitsNotes() && schema.closed() {
		schema = schema.With(`"patternProperties":{"^mcp_(truncated|shifted|reply)$":{}}`)
	}
	if reads {
		return append(b, schema...)
	}
	b = append(append(b, `{"type":"object","anyOf":[`...), schema...)
	return append(b, `,{"required":["executed"]},{"required":["mcp_replayed"]}]}`...)
}

func (t *Tool) appendAnnotations(b []byte) []byte {
	s := &t.Safety
	repeatable := t.Request != nil && (t.Request.Method == http.MethodPut || t.Request.Method == http.MethodDelete)
	// Some clients skip their own prompt for a read-only tool.
	b = strconv.AppendBool(append(b, `{"readOnlyHint":`...), s.ReadOnly())
	b = strconv.AppendBool(append(b, `,"destructiveHint":`...), s.Implied().Consequential)
	b = strconv.AppendBool(append(b, `,"idempotentHint":`...), s.Effect == EffectRead || s.Idempotency == IdempotencyRequired || repeatable)
	b = strconv.AppendBool(append(b, `,"openWorldHint":`...), s.Has(RiskPublication))
	return append(b, '}')
}
