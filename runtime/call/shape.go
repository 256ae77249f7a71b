package call

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/internal/redact"
	"github.com/mcpgen/mcpgen/internal/validate"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream"
)

// redactor hides every secret, even those that the tool may reveal.
func (in *invocation) redactor() *redact.Redactor {
	r := in.tool.redactor()
	if in.bearer != "" {
		return r.WithSecrets(in.bearer)
	}
	return r
}

// shape turns a successful reply into the tool's result.
func (in *invocation) shape(ctx context.Context, reply *upstream.Reply) (result Result, err error) {
	if reply.Err != nil && !isStream(reply) {
		return result, incomplete(reply)
	}
	switch {
	case in.tool.run != nil:
		result = Result{MediaType: jsonType, Body: reply.Body}
	case len(reply.Body) == 0 && in.tool.Output == nil:
		result = in.empty(reply)
	default:
		result = interpret(reply)
	}
	if in.tool.Output != nil {
		if result.Body, err = in.holdToContract(result); err != nil {
			return result, err
		}
		result.MediaType = jsonType
	}
	if in.tool.after != nil && !result.notice {
		// The hook may be there to hide something, so a reply that it cannot see is withheld.
		if result.Body, err = in.tool.after(in.attach(ctx), in.args, result.json()); err != nil {
			return result, err
		}
		result.MediaType = jsonType
	}
	redactor := in.redactor()
	if reveal := in.tool.Safety.Reveal; reveal != nil {
		redactor = redactor.WithFields(nil, reveal).WithPrefixes(nil)
	}
	result = redactResult(redactor, result)
	// ChatGPT wants these two in both forms.
	result.structured = in.pipeline.server.builtin[in.Name] && (in.Name == catalog.FindTool || in.Name == catalog.FetchTool)
	if in.tool.Safety.Effect == catalog.EffectRead {
		return result, in.checkOwner(result)
	}
	return result, nil
}

func incomplete(reply *upstream.Reply) error {
	if errors.Is(reply.Err, upstream.ErrTooLarge) {
		return fault.New(fault.ResponseTooLarge, "the API's reply is larger than this server accepts").
			Then("Ask for less: a smaller page, a narrower filter or a shorter period.")
	}
	e := &fault.Error{Code: fault.UpstreamError, Retryable: true}
	unanswered(e, reply.Err)
	return e
}

func (in *invocation) empty(reply *upstream.Reply) Result {
	result := jsonResult(struct {
		Executed bool   `json:"executed,omitzero"`
		Status   int    `json:"status"`
		Location string `json:"location,omitzero"`
	}{in.tool.Safety.Effect != catalog.EffectRead, reply.Status, reply.Header.Get("Location")})
	result.notice = true
	return result
}

// holdToContract checks a reply against the tool's output schema and takes it out of its envelope.
func (in *invocation) holdToContract(result Result) ([]byte, error) {
	output := in.tool.Output
	schema, err := in.pipeline.schemas.Compile(output.Strict)
	if err != nil {
		return nil, err
	}
	broken := func(how any) error {
		e := fault.New(fault.ContractViolation, "the reply breaks the tool's contract: %v", how)
		if e.Reply = result.Body; in.tool.Safety.Effect != catalog.EffectRead {
			e.Details = bounded(redactResult(in.redactor(), result))
		}
		return e.Then("Do not retry. Tell the user that the API and this server disagree.")
	}
	body := result.json()
	// A Replace hook returns no envelope.
	bare := in.tool.run != nil && output.Unwrap != ""
	if bare {
		body = fmt.Appendf(nil, "{%s:%s}", value.AppendString(nil, output.Unwrap), body)
	}
	decoded, err := value.Decode(body)
	if err != nil {
		return nil, broken("it is not JSON")
	}
	problems := schema.Check("$", decoded)
	if bare {
		problems = problems.Under("$." + output.Unwrap)
	}
	if len(problems) > 0 {
		return nil, broken(in.discreet(problems))
	}
	if in.tool.Complete {
		if decoded = schema.Complete(decoded); output.Unwrap != "" {
			decoded = decoded.(value.Object)[output.Unwrap]
		}
		return value.Append(make([]byte, 0, 2*len(body)), decoded), nil
	}
	if output.Unwrap == "" {
		return body, nil
	}
	var envelope map[string]jsontext.Value
	err = json.Unmarshal(body, &envelope)
	return envelope[output.Unwrap], err
}

// discreet words a reply's problems, some of which quote its values.
func (in *invocation) discreet(problems validate.Problems) string {
	redactor := in.redactor()
	for i, p := range problems {
		if slices.ContainsFunc(strings.Split(p.Path, "."), redactor.Hides) {
			problems[i].Message = "is not valid"
		}
		problems[i].Message = string(redactor.Text([]byte(problems[i].Message)))
	}
	return problems.String()
}

// redactResult also settles whether a body that claims to be JSON is.
func redactResult(r *redact.Redactor, result Result) Result {
	switch result.MediaType {
	case textType:
		result.Body = r.Text(result.Body)
	case jsonType:
		if body, err := r.JSON(result.Body); err == nil {
			result.Body = body
		} else {
			result.MediaType, result.Body = textType, r.NearJSON(result.Body)
		}
	}
	return result
}
