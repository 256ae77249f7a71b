package shape

import (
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
	"github.com/mcpgen/mcpgen/runtime/internal/result"
)

// holdToContract checks a reply against the tool's output schema and takes it out of its envelope.
func (s Shaper) holdToContract(c Call, reply result.Result) ([]byte, error) {
	output := c.Tool.Output
	schema, err := s.Schemas.CompileReply(output.Strict)
	if err != nil {
		return nil, err
	}
	body := reply.AsJSON()
	if lacksEnvelope(c) {
		body = fmt.Appendf(nil, "{%s:%s}", value.AppendString(nil, output.Unwrap), body)
	}
	if value.TooMany(body) {
		return nil, fault.New(fault.ResponseTooLarge, "the API's reply holds more than %d values", value.MaxValues).Then("Ask for less.")
	}
	completed, proved := schema.Conform(body, output.Unwrap)
	if !proved {
		completed, err = checkAndComplete(c, schema, body, reply)
	}
	if err != nil || c.Tool.Complete {
		return completed, err
	}
	if output.Unwrap == "" {
		return body, nil
	}
	var envelope map[string]jsontext.Value
	err = json.Unmarshal(body, &envelope)
	return envelope[output.Unwrap], err
}

// checkAndComplete is the slow way, in which the library judges the whole body.
func checkAndComplete(c Call, schema *validate.Schema, body []byte, reply result.Result) ([]byte, error) {
	decoded, err := value.Decode(body)
	if err != nil {
		return nil, violation(c, reply, "it is not JSON")
	}
	problems, unwrap := schema.Check("$", decoded), c.Tool.Output.Unwrap
	if lacksEnvelope(c) {
		problems = problems.Under("$." + unwrap)
	}
	if len(problems) > 0 {
		return nil, violation(c, reply, withoutSecrets(problems, c.Redactor))
	}
	if !c.Tool.Complete {
		return nil, nil
	}
	decoded = schema.Complete(decoded)
	if unwrap != "" {
		decoded = decoded.(value.Object)[unwrap]
	}
	return value.Append(make([]byte, 0, 2*len(body)), decoded), nil
}

// lacksEnvelope is true of a Replace hook, which returns only what the envelope would hold.
func lacksEnvelope(c Call) bool { return c.Tool.Run != nil && c.Tool.Output.Unwrap != "" }

func violation(c Call, reply result.Result, how string) error {
	e := fault.New(fault.ContractViolation, "the reply breaks the tool's contract: %s", how)
	e.Reply = reply.Body
	if c.Tool.Safety.Effect != catalog.EffectRead { // a write cannot be repeated to see its reply
		e.Details = reply.Redacted(c.Redactor).Excerpt()
	}
	return e.Then("Do not retry. Tell the user that the API and this server disagree.")
}

// withoutSecrets words a reply's problems, some of which quote its values.
func withoutSecrets(problems validate.Problems, redactor *redact.Redactor) string {
	for i, p := range problems {
		if slices.ContainsFunc(strings.Split(p.Path, "."), redactor.Hides) {
			problems[i].Message = "is not valid"
		}
		problems[i].Message = string(redactor.Text([]byte(problems[i].Message)))
	}
	return problems.String()
}
