package call

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"time"
	"unicode/utf8"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/confirm"
	"github.com/mcpgen/mcpgen/runtime/ledger"
	"github.com/mcpgen/mcpgen/runtime/value"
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
	// Arguments can be sent back as they are.
	Arguments catalog.JSON `json:"arguments"`
	// Request is nil when a Go function will run instead.
	Request   *PreviewRequest `json:"request,omitzero"`
	Token     string          `json:"mcp_confirmation_token"`
	ExpiresAt string          `json:"expires_at"`
	NextStep  string          `json:"next_step"`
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

func (in *invocation) gated() *confirm.Call {
	c := &confirm.Call{
		Tool: in.tool.Name, User: in.caller.User, Arguments: in.args, Replays: in.tool.Safety.Replays && in.request != nil,
		Backend: in.tool.backend.BaseURL(), Credential: in.tool.backend.Identity(),
	}
	// The key comes only with the confirmation, even where the API takes it as an argument.
	if _, declared := in.args[catalog.KeyArg]; declared {
		c.Arguments = maps.Clone(in.args)
		delete(c.Arguments, catalog.KeyArg)
	}
	// What the project fixes is part of what is approved.
	if in.request != nil {
		c.Target = in.tool.Operation()
		for i := range in.tool.Args {
			c.Target += string(in.tool.Args[i].Fixed)
		}
	}
	return c
}

func (in *invocation) preview(ctx context.Context) (Result, error) {
	ticket, err := in.pipeline.gate.Prepare(ctx, in.gated())
	if err != nil {
		return Result{}, err
	}
	in.outcome = prepared
	preview := Preview{
		Prepared: true, Operation: in.tool.Name, Effect: cmp.Or(in.tool.Title, in.tool.Operation()), Risks: in.tool.Safety.Risks,
		Arguments: catalog.JSON(value.Append(nil, in.given)),
		Token:     ticket.Token, ExpiresAt: ticket.Expires.UTC().Format(timeFormat),
		NextStep: "Nothing has happened yet. Show this preview to the user. Only if they approve it, call " + in.tool.Name +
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
		preview.Request = &PreviewRequest{Method: in.tool.Request.Method, URL: in.tool.backend.URL(in.request), Body: in.previewBody()}
	}
	return jsonResult(preview), nil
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

// executeOnce executes the call under the ledger, or returns what its key has already produced.
func (in *invocation) executeOnce(ctx context.Context) (result Result, err error) {
	replay, err := in.pipeline.gate.Run(ctx, in.gated(), in.token, in.key, func() (_ []byte, err error) {
		if result, err = in.execute(ctx); err != nil {
			return nil, err
		}
		// A secret is shown once, and never stored.
		return redactResult(in.redactor(), result).record(), nil
	})
	if replay != nil {
		in.outcome, result = replayed, replayOf(replay)
	}
	return result, err
}
