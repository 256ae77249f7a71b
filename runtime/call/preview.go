package call

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

const timeFormat = "2006-01-02T15:04:05.000Z"

// Preview is the answer to the first call of a consequential tool. Nothing has been sent.
type Preview struct {
	Prepared bool `json:"prepared"`
	Executed bool `json:"executed"`
	// Warning is set when the same call was attempted before.
	Warning   string           `json:"warning,omitzero"`
	Earlier   []EarlierAttempt `json:"earlier_attempts,omitempty"`
	Operation string           `json:"operation"`
	Effect    string           `json:"effect"`
	Risks     []catalog.Risk   `json:"risks,omitempty"`
	AccountID *string          `json:"account_id"`
	// Context is what the tool's lookup found, such as the payment that a refund is for.
	Context catalog.JSON `json:"context,omitzero"`
	// Arguments can be sent back as they are.
	Arguments catalog.JSON `json:"arguments"`
	// Request is nil when a Go function will run instead.
	Request *PreviewRequest `json:"request,omitzero"`
	// RunsWith is what that function will be given, if it is not Arguments.
	RunsWith  catalog.JSON `json:"runs_with,omitzero"`
	Token     string       `json:"mcp_confirmation_token"`
	ExpiresAt string       `json:"expires_at"`
	NextStep  string       `json:"next_step"`
}

// PreviewRequest is the request that confirming will send, without secrets.
type PreviewRequest struct {
	Method string       `json:"method"`
	URL    string       `json:"url"`
	Body   catalog.JSON `json:"body,omitzero"`
}

// EarlierAttempt is a previous try at the same call, under any key.
type EarlierAttempt struct {
	Outcome ledger.State `json:"outcome"`
	At      string       `json:"at"`
}

func (in *invocation) prepare(ctx context.Context) (*Preview, error) {
	ticket, err := in.pipeline.gate.Prepare(ctx, in.gated())
	if err != nil {
		return nil, err
	}
	in.outcome = Prepared
	arguments := in.given
	if in.intent != "" && !in.fromGo {
		arguments = maps.Clone(arguments)
		arguments[catalog.IntentArg], arguments[catalog.IntentIDArg] = in.intent, in.intentID
	}
	preview := &Preview{
		Prepared: true, Operation: in.tool.Name, Effect: cmp.Or(in.tool.Title, in.tool.Operation()), Risks: in.tool.Safety.Risks,
		Arguments: catalog.JSON(value.Append(nil, arguments)),
		Token:     ticket.Token, ExpiresAt: ticket.Expires.UTC().Format(timeFormat),
		NextStep: "Nothing has happened yet. Show this preview to the user. Only if they approve it, call " + cmp.Or(in.through, in.tool.Name) +
			" again with the same arguments, this " + catalog.TokenArg + " and an " + catalog.KeyArg + " that you reuse on any retry.",
	}
	for _, a := range ticket.Earlier {
		preview.Earlier = append(preview.Earlier, EarlierAttempt{a.State, time.UnixMicro(a.Started).UTC().Format(timeFormat)})
		warning := "This same call already completed recently. Confirming it under a new key does it again."
		if a.State != ledger.Completed {
			warning = "The outcome of an earlier attempt at this same call is unknown. Check with a read first: confirming may do it twice."
		}
		preview.Warning = cmp.Or(preview.Warning, warning)
	}
	if in.request != nil {
		preview.Request = &PreviewRequest{Method: in.tool.Request.Method, URL: in.previewURL(), Body: in.previewBody()}
	} else if !value.Equal(in.given, in.args) {
		shown, _ := in.redactor().JSON(value.Append(nil, in.args))
		preview.RunsWith = catalog.JSON(shown)
	}
	if in.account != "" {
		preview.AccountID = &in.account
	}
	// The person can still decide without the context, but should know that it is missing.
	if err := in.lookUp(ctx); err != nil && fault.From(err).Code == fault.AccountMismatch {
		return nil, err
	} else if err != nil {
		in.context = value.Object{"unavailable": fault.From(err).Message}
	}
	if in.context != nil {
		preview.Context = catalog.JSON(value.Append(nil, in.context))
	}
	return preview, nil
}

// question words the preview for a person. Values stay JSON and hidden
// characters are spelled out, so that no argument can pose as the server's words.
func (p *Preview) question() string {
	lines := []string{"Approve: " + p.Effect + " (" + p.Operation + ")?"}
	add := func(label, text string) {
		if text != "" {
			lines = append(lines, label+": "+spell.Visible(strings.ReplaceAll(text, "\n", " ")))
		}
	}
	add("WARNING", p.Warning)
	add("Risks", strings.Trim(fmt.Sprint(p.Risks), "[]"))
	if p.AccountID != nil {
		add("Account", *p.AccountID)
	}
	add("About", string(p.Context))
	if p.Request != nil {
		add("Request", p.Request.Method+" "+p.Request.URL)
		add("Body", string(p.Request.Body))
	}
	add("Arguments", string(p.Arguments))
	add("It will run with", string(p.RunsWith))
	return strings.Join(lines, "\n")
}

func (in *invocation) previewURL() string {
	address, query, hasQuery := strings.Cut(in.tool.backend.URL(in.request), "?")
	if !hasQuery {
		return address
	}
	return address + "?" + string(in.redactor().Form([]byte(query)))
}

func (in *invocation) previewBody() catalog.JSON {
	body := in.request.Body
	if len(body) == 0 {
		return ""
	}
	redactor := in.redactor()
	switch encoding := in.tool.Request.Body.Encoding; {
	case encoding == catalog.EncodingJSON:
		body, _ = redactor.JSON(body) // the server wrote it
		return catalog.JSON(body)
	case encoding == catalog.EncodingForm:
		body = redactor.Form(body)
	case encoding != catalog.EncodingText || !utf8.Valid(body):
		sum := sha256.Sum256(body)
		body = fmt.Appendf(nil, "%d bytes of %s made from the arguments, SHA-256 %s", len(body), in.tool.Request.Body.MediaType, hex.EncodeToString(sum[:]))
	}
	return catalog.JSON(value.AppendString(nil, redactor.Text(body)))
}
