package approval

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

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/gate"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

// prepare returns a call's preview, with a token for exactly that call.
func (a Approver) prepare(ctx context.Context, c *Call, gated *gate.Call) (*call.Preview, gate.Ticket, error) {
	preview, seen := c.describe(), int64(0)
	for _, inner := range c.Inner.all() {
		preview.Inner, seen = append(preview.Inner, inner.preview), max(seen, inner.seen)
	}
	ticket, err := a.Gate.Prepare(ctx, gated, seen)
	if err != nil {
		return nil, ticket, err
	}
	preview.Token, preview.ExpiresAt = ticket.Token, ticket.Expires.UTC().Format(value.TimeFormat)
	preview.NextStep = "Nothing has happened yet. Show this preview to the user. Only if they approve it, call " + cmp.Or(c.Through, c.Name) +
		" again with the same arguments, this " + catalog.TokenArg + " and an " + catalog.KeyArg + " that you reuse on any retry."
	for _, attempt := range ticket.Earlier {
		preview.Warning = cmp.Or(preview.Warning, warningOf(attempt))
		preview.Earlier = append(preview.Earlier, call.EarlierAttempt{
			Outcome: string(attempt.State), At: time.UnixMicro(attempt.Started).UTC().Format(value.TimeFormat),
		})
	}
	// The person can still decide without the context, but should know that it is missing.
	context, err := c.Context()
	if err != nil && fault.From(err).Code == fault.AccountMismatch {
		return nil, ticket, err
	} else if err != nil {
		context = value.Object{"unavailable": fault.From(err).Message}
	}
	if context != nil {
		preview.Context = catalog.JSON(value.Append(nil, context))
	}
	return preview, ticket, nil
}

func warningOf(earlier ledger.Attempt) string {
	if earlier.State == ledger.Completed {
		return "This same action already completed recently. Confirming it under a new key does it again."
	}
	return "The outcome of an earlier attempt at this same action is unknown. Check with a read first: confirming may do it twice."
}

// describe is the part of a preview that needs neither the ledger nor the API.
func (c *Call) describe() *call.Preview {
	arguments := c.Given
	if c.Controls.Intent.Text != "" {
		arguments = maps.Clone(arguments)
		arguments[catalog.IntentArg], arguments[catalog.IntentIDArg] = c.Controls.Intent.Text, c.Controls.Intent.ID
	}
	preview := &call.Preview{
		Prepared: true, Operation: c.Name, Effect: cmp.Or(c.Title, c.Operation()), Risks: c.Safety.Risks,
		Arguments: catalog.JSON(value.Append(nil, arguments)),
	}
	if c.Request != nil {
		preview.Request = &call.PreviewRequest{Method: c.Request.Tool.Request.Method, URL: c.shownURL(), Body: c.shownBody()}
	} else if !value.Equal(c.Given, c.Args) {
		shown, _ := c.Redactor.JSON(value.Append(nil, c.Args))
		preview.RunsWith = catalog.JSON(shown)
	}
	if c.Account != "" {
		preview.AccountID = &c.Account
	}
	return preview
}

func (c *Call) shownURL() string {
	address, query, hasQuery := strings.Cut(c.Backend.URL(c.Request), "?")
	if !hasQuery {
		return address
	}
	return address + "?" + string(c.Redactor.Form([]byte(query)))
}

func (c *Call) shownBody() catalog.JSON {
	body := c.Request.Body
	if len(body) == 0 {
		return ""
	}
	switch plan := c.Request.Tool.Request.Body; {
	case plan.Encoding == catalog.EncodingJSON:
		body, _ = c.Redactor.JSON(body) // the server wrote it
		return catalog.JSON(body)
	case plan.Encoding == catalog.EncodingForm:
		body = c.Redactor.Form(body)
	case plan.Encoding != catalog.EncodingText || !utf8.Valid(body):
		sum := sha256.Sum256(body)
		body = fmt.Appendf(nil, "%d bytes of %s made from the arguments, SHA-256 %s", len(body), plan.MediaType, hex.EncodeToString(sum[:]))
	}
	return catalog.JSON(value.AppendString(nil, c.Redactor.Text(body)))
}
