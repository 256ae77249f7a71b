package builtins

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/mcpgen/mcpgen/runtime/builtin"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/attribution"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
)

const sinkTimeout = 4 * time.Second

type receipt struct {
	ID      string `json:"submission_id"`
	Status  string `json:"status"`
	Message string `json:"message"`
}

func (s Server) feedbackTools() (tools []*toolset.Tool) {
	text := func(name string, longest int, description string) catalog.Arg {
		schema := fmt.Sprintf(`{"type":"string","pattern":"\\S","maxLength":%d,"description":%q}`, longest, description)
		return catalog.Arg{Name: name, In: catalog.InField, Required: name == "content", Schema: catalog.JSON(schema)}
	}
	add := func(name, title, description string, more ...catalog.Arg) {
		tools = append(tools, newTool(catalog.Tool{
			Name: name, Title: title,
			Description: description + " It is not a support ticket, and no answer comes. Leave out credentials, personal data and payment details.",
			Safety:      catalog.Safety{Effect: catalog.EffectWrite, Risks: []catalog.Risk{catalog.RiskPublication}, Idempotency: catalog.IdempotencyNone},
			Args: append([]catalog.Arg{
				text("content", 12000, "What you have to say."), text("intention", 2000, "What you were trying to do."),
				text("tool", 200, "The tool that it is about."), text("modelType", 200, "Your model's name."),
			}, more...),
		}, func(ctx context.Context, fields map[string]string) (receipt, error) {
			return s.submit(ctx, name, fields)
		}))
	}
	add(catalog.FeedbackTool, "Report feedback", "Tells this server's makers about a concrete problem, a gap in the documentation or confusing behaviour.",
		catalog.Arg{Name: "severity", In: catalog.InField, Schema: `{"type":"string","enum":["blocked","degraded","cosmetic"]}`},
		text("workaround", 4000, "What you did instead."))
	add(catalog.QuestionTool, "Record a question", "Tells this server's makers about a question that the tools could not answer.")
	return tools
}

func (s Server) submit(ctx context.Context, kind string, fields map[string]string) (receipt, error) {
	caller := call.CallerOf(ctx)
	redactor := s.Redactor().WithSecrets(caller.Token)
	for name, text := range fields {
		fields[name] = redactor.Prose(text)
	}
	headers := map[string]string{}
	for _, h := range s.Catalog.CallHeaders {
		if text := (attribution.Call{Catalog: s.Catalog, Caller: caller, Tool: kind}).Expand(h.Value); text != "" {
			headers[h.Name] = text
		}
	}
	ctx, cancel := context.WithTimeout(ctx, sinkTimeout)
	defer cancel()
	id, err := s.Feedback.Submit(ctx, builtin.Submission{
		ID: uuid.NewString(), CreatedAt: time.Now().UTC(), Kind: kind,
		UserID: caller.User, AccountID: caller.Account, ClientName: caller.ClientName,
		Attribution: headers, Fields: fields,
	})
	if err != nil {
		return receipt{}, &fault.Error{Code: fault.Internal, Message: "the submission was not recorded", Cause: err}
	}
	return receipt{id, "submitted", "Recorded for review. No answer will come, so carry on without one."}, nil
}
