package call

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

// Outcome is how a call ended.
type Outcome string

// The outcomes.
const (
	Prepared Outcome = "prepared"
	Executed Outcome = "executed"
	Replayed Outcome = "replayed"
	Failed   Outcome = "failed"
)

// Report is what telemetry learns of a call. Tool is empty if there is none of the name that was called.
type Report struct {
	Tool    string
	Outcome Outcome
	Code    fault.Code
	// Status is the API's, or 0.
	Status int
}

// Observer is told when a call begins, with the client's W3C traceparent if there
// is one. It returns the traceparent to send to the API, and what to call at the end.
type Observer func(ctx context.Context, traceParent string) (_ context.Context, outgoing string, end func(Report))

func (in *invocation) report(failure *fault.Error) Report {
	r := Report{Outcome: in.outcome, Status: in.status}
	if in.tool != nil {
		r.Tool = in.tool.Name
	}
	if failure != nil {
		r.Code = failure.Code
	}
	return r
}

// audit writes one JSON line about the call, with no argument and no result in it.
func (in *invocation) audit(began time.Time, failure *fault.Error) {
	line := append(make([]byte, 0, 320), `{"type":"mcp_audit","at":"`...)
	line = append(began.UTC().AppendFormat(line, timeFormat), '"')
	add := func(name, text string) {
		if text != "" {
			line = value.AppendString(append(append(append(line, `,"`...), name...), `":`...), spell.Clip(text, 200))
		}
	}
	add("toolName", in.Name)
	if in.tool != nil {
		add("operation", in.tool.Operation())
	}
	add("principalType", in.caller.Principal)
	add("userId", in.caller.User)
	add("accountId", in.account)
	add("clientName", in.caller.ClientName)
	for _, h := range in.pipeline.server.Catalog.CallHeaders {
		if in.tool != nil && strings.Contains(h.Value, "{header:") { // the other facts are in the line already
			add(h.Name, in.expand(h.Value))
		}
	}
	add("outcome", string(in.outcome))
	add("requestId", in.requestID)
	if failure != nil {
		add("errorCode", string(failure.Code))
		in.logCause(failure)
	}
	if in.status != 0 {
		line = strconv.AppendInt(append(line, `,"status":`...), int64(in.status), 10)
	}
	line = strconv.AppendInt(append(line, `,"ms":`...), time.Since(began).Milliseconds(), 10)
	if _, err := in.pipeline.options.Audit.Write(append(line, "}\n"...)); err != nil {
		// The call's own outcome stands.
		in.pipeline.options.Log.Error("the audit line was not written", "tool", in.Name, "outcome", in.outcome, "error", err)
	}
}

func (in *invocation) logCause(failure *fault.Error) {
	if failure.Cause != nil {
		cause := in.pipeline.redactor.WithSecrets(in.bearer).Text([]byte(failure.Cause.Error()))
		in.pipeline.options.Log.Error(failure.Message, "tool", in.Name, "cause", string(cause))
	}
}
