package builtin

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

const sinkTimeout = 4 * time.Second

// Submission is one piece of feedback, or one question. Its fields have been scrubbed.
type Submission struct {
	ID        string    `json:"id"`
	CreatedAt time.Time `json:"createdAt"`
	// Kind is the name of the tool.
	Kind       string `json:"kind"`
	UserID     string `json:"userId,omitzero"`
	AccountID  string `json:"accountId,omitzero"`
	ClientName string `json:"clientName,omitzero"`
	// Attribution has the call headers that an operation would have sent.
	Attribution map[string]string `json:"attribution,omitempty"`
	Fields      map[string]string `json:"fields"`
}

// Sink takes submissions. It can use call.CallerOf on its context.
type Sink interface {
	// Submit stores a submission and returns the id for its receipt.
	Submit(ctx context.Context, s Submission) (id string, err error)
}

type receipt struct {
	ID      string `json:"submission_id"`
	Status  string `json:"status"`
	Message string `json:"message"`
}

func addFeedback(s *call.Server, sink Sink) {
	text := func(name string, longest int, description string) catalog.Arg {
		schema := fmt.Sprintf(`{"type":"string","pattern":"\\S","maxLength":%d,"description":%q}`, longest, description)
		return catalog.Arg{Name: name, In: catalog.InField, Required: name == "content", Schema: catalog.JSON(schema)}
	}
	add := func(name, title, description string, more ...catalog.Arg) {
		call.AddBuiltin(s, catalog.Tool{
			Name: name, Title: title,
			Description: description + " It is not a support ticket, and no answer comes. Leave out credentials, personal data and payment details.",
			Safety:      catalog.Safety{Effect: catalog.EffectWrite, Risks: []catalog.Risk{catalog.RiskPublication}, Idempotency: catalog.IdempotencyNone},
			Args: append([]catalog.Arg{
				text("content", 12000, "What you have to say."), text("intention", 2000, "What you were trying to do."),
				text("tool", 200, "The tool that it is about."), text("modelType", 200, "Your model's name."),
			}, more...),
		}, func(ctx context.Context, fields map[string]string) (receipt, error) {
			return submit(ctx, sink, name, fields)
		})
	}
	add(catalog.FeedbackTool, "Report feedback", "Tells this server's makers about a concrete problem, a gap in the documentation or confusing behaviour.",
		catalog.Arg{Name: "severity", In: catalog.InField, Schema: `{"type":"string","enum":["blocked","degraded","cosmetic"]}`},
		text("workaround", 4000, "What you did instead."))
	add(catalog.QuestionTool, "Record a question", "Tells this server's makers about a question that the tools could not answer.")
}

func submit(ctx context.Context, sink Sink, kind string, fields map[string]string) (receipt, error) {
	caller := call.CallerOf(ctx)
	redactor := call.PipelineOf(ctx).Redactor().WithSecrets(caller.Token)
	for name, text := range fields {
		fields[name] = redactor.Prose(text)
	}
	ctx, cancel := context.WithTimeout(ctx, sinkTimeout)
	defer cancel()
	id, err := sink.Submit(ctx, Submission{
		ID: uuid.NewString(), CreatedAt: time.Now().UTC(), Kind: kind,
		UserID: caller.User, AccountID: caller.Account, ClientName: caller.ClientName,
		Attribution: call.AttributionOf(ctx), Fields: fields,
	})
	if err != nil {
		return receipt{}, &fault.Error{Code: fault.Internal, Message: "the submission was not recorded", Cause: err}
	}
	return receipt{id, "submitted", "Recorded for review. No answer will come, so carry on without one."}, nil
}
