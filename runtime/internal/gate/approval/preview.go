package approval

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/gate"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/sheet"
)

// shown is all that is said of a call before it is approved: to the model as a preview, and to a person as a sheet.
type shown struct {
	preview call.Preview
	sheet   sheet.Sheet
	history gate.History
	// context is a hash of the contexts that were found, those of inner calls too. It is empty if none was.
	context string
}

func (a *Approver) show(ctx context.Context, c *Call, gated *gate.Call) (*shown, error) {
	history, err := a.Gate.Prepare(ctx, gated)
	if err != nil {
		return nil, err
	}
	context, unread := c.Lookup.Context()
	if unread != nil && fault.From(unread).Code == fault.AccountMismatch {
		return nil, unread
	}
	s := &shown{preview: c.describe(), sheet: sheet.Of(c.forSheet(context)), history: history, context: c.hashContext(context)}
	s.preview.Summary, s.preview.Environment, s.sheet.Environment = s.sheet.Summary.String(), a.Environment, a.Environment
	// The person can still decide without the context, but should know that it is missing.
	if unread != nil {
		context = value.Object{"unavailable": fault.From(unread).Message}
		s.sheet.Warnings = append(s.sheet.Warnings, "The record could not be read, so check it yourself: "+fault.From(unread).Message)
	}
	if context != nil {
		s.preview.Context = catalog.JSON(value.Append(nil, context))
	}
	s.preview.Warning = gate.Warning(history.Earlier)
	for _, attempt := range history.Earlier {
		s.preview.Earlier = append(s.preview.Earlier, call.EarlierAttempt{
			Outcome: string(attempt.State), At: time.UnixMicro(attempt.Started).UTC().Format(value.TimeFormat),
		})
	}
	for _, inner := range c.Inner.all() {
		s.preview.Inner, s.sheet.Inner = append(s.preview.Inner, inner.preview), append(s.sheet.Inner, inner.warnedSheet())
		s.history.Seen, s.history.Latest = max(s.history.Seen, inner.history.Seen), max(s.history.Latest, inner.history.Latest)
	}
	s.sheet.IsPlan = c.Inner != nil && c.Inner.isPlan
	if slices.ContainsFunc(s.sheet.Inner, func(inner sheet.Sheet) bool { return inner.Warnings != nil }) {
		s.sheet.Warnings = append(s.sheet.Warnings, "Some of the calls below have warnings of their own.")
	}
	return s, nil
}

// warnedSheet is the sheet with the warning that holds now. A stored sheet has none, since its page looks afresh.
func (s *shown) warnedSheet() sheet.Sheet {
	warned := s.sheet
	if s.preview.Warning != "" {
		warned.Warnings = append([]string{s.preview.Warning}, warned.Warnings...)
	}
	return warned
}

// withToken is the preview that a caller gets.
func (s *shown) withToken(token string, expires time.Time, nextStep string) *call.Preview {
	preview := s.preview
	preview.Token, preview.ExpiresAt, preview.NextStep = token, expires.UTC().Format(value.TimeFormat), nextStep
	return &preview
}

// RepeatWith tells the model how to confirm.
func (c *Call) RepeatWith() string {
	return "call " + cmp.Or(c.Through, c.Name) + " again with the same arguments, this " + catalog.TokenArg + " and an " + catalog.KeyArg + " that you reuse on any retry."
}

func (c *Call) hashContext(context value.Object) string {
	var parts []string
	if context != nil {
		parts = append(parts, string(value.AppendCanonical(nil, context)))
	}
	for _, inner := range c.Inner.all() {
		if inner.context != "" {
			parts = append(parts, inner.digest+inner.context)
		}
	}
	if parts == nil {
		return ""
	}
	slices.Sort(parts)
	sum := sha256.Sum256([]byte(strings.Join(parts, "\n")))
	return hex.EncodeToString(sum[:16])
}

func (c *Call) forSheet(context value.Object) sheet.Call {
	about := sheet.Call{Tool: c.Tool.Tool, Args: c.Args, Context: context, Redactor: c.Redactor, Account: c.Account}
	if c.Request != nil {
		about.Request = c.Request.Tool.Request.Method + " " + c.shownURL()
	}
	return about
}

// describe is the part of a preview that needs neither the ledger nor the API.
func (c *Call) describe() call.Preview {
	arguments := c.withoutUploads(c.Given)
	if c.Intent.Text != "" {
		arguments[catalog.IntentArg], arguments[catalog.IntentIDArg] = c.Intent.Text, c.Intent.ID
	}
	preview := call.Preview{
		Prepared: true, Operation: c.Name, Effect: cmp.Or(c.Title, c.Operation()), Risks: c.Safety.Risks,
		Arguments: catalog.JSON(value.Append(nil, arguments)),
	}
	if c.Request != nil {
		preview.Request = &call.PreviewRequest{Method: c.Request.Tool.Request.Method, URL: c.shownURL(), Body: c.shownBody()}
	} else if !value.Equal(c.Given, c.Args) {
		preview.RunsWith = c.shownArguments()
	}
	if c.Account != "" {
		preview.AccountID = &c.Account
	}
	return preview
}

func (c *Call) withoutUploads(args value.Object) value.Object {
	args = maps.Clone(args)
	for name, v := range args {
		if arg := c.Arg(name); arg != nil {
			args[name] = wire.DescribeUploads(c.Tool.Tool, arg, v)
		}
	}
	return args
}

func (c *Call) shownArguments() catalog.JSON {
	text, _ := c.Redactor.ForArguments().JSON(value.Append(nil, c.withoutUploads(c.Args))) // the server wrote it
	return catalog.JSON(text)
}

func (c *Call) shownURL() string {
	address, query, hasQuery := strings.Cut(c.Backend.URL(c.Request), "?")
	if !hasQuery {
		return address
	}
	return address + "?" + string(c.Redactor.ForArguments().Form([]byte(query)))
}

func (c *Call) shownBody() catalog.JSON {
	body := c.Request.Body
	if len(body) == 0 {
		return ""
	}
	switch plan := c.Request.Tool.Request.Body; {
	case plan.Encoding == catalog.EncodingJSON:
		body, _ = c.Redactor.ForArguments().JSON(body) // the server wrote it
		return catalog.JSON(body)
	case plan.Encoding == catalog.EncodingForm:
		body = c.Redactor.ForArguments().Form(body)
	case plan.Encoding == catalog.EncodingXML, plan.Encoding == catalog.EncodingYAML, plan.Encoding == catalog.EncodingLines:
		body = c.redactedBody(plan)
	case plan.Encoding != catalog.EncodingText || !utf8.Valid(body):
		sum := sha256.Sum256(body)
		mediaType, _, _ := strings.Cut(c.Request.Header.Get("Content-Type"), "; boundary=")
		body = fmt.Appendf(nil, "%d bytes of %s made from the arguments, SHA-256 %s", len(body), mediaType, hex.EncodeToString(sum[:]))
	}
	return catalog.JSON(value.AppendString(nil, c.Redactor.Text(body)))
}

// redactedBody writes the body again from its redacted fields, as no secret can be told by its name once it is encoded.
func (c *Call) redactedBody(plan *catalog.Body) []byte {
	fields, _ := c.Body(c.Args)
	text, _ := c.Redactor.ForArguments().JSON(value.Append(nil, fields)) // the server wrote it
	redacted, err := value.Decode(text)
	if err != nil {
		return text
	}
	body, err := wire.Marshal(plan, redacted)
	if err != nil {
		return text
	}
	return body
}
