package call

import (
	"strconv"
	"time"

	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/spell"
	"github.com/mcpgen/mcpgen/runtime/value"
)

type outcome string

const (
	prepared outcome = "prepared"
	executed outcome = "executed"
	replayed outcome = "replayed"
	failed   outcome = "failed"
)

// audit writes one JSON line about the call, with no argument and no result in it.
func (in *invocation) audit(began time.Time, failure *fault.Error) {
	line := append(make([]byte, 0, 320), `{"type":"mcp_audit","at":"`...)
	line = append(began.UTC().AppendFormat(line, timeFormat), '"')
	add := func(name, text string) {
		if text != "" {
			line = value.AppendString(append(append(append(line, `,"`...), name...), `":`...), spell.Clip(text, 200))
		}
	}
	add("toolName", in.name)
	if in.tool != nil {
		add("operation", in.tool.Operation())
	}
	add("userId", in.caller.User)
	add("clientName", in.caller.ClientName)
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
		in.pipeline.options.Log.Error("the audit line was not written", "tool", in.name, "outcome", in.outcome, "error", err)
	}
}

func (in *invocation) logCause(failure *fault.Error) {
	if failure.Cause != nil {
		cause := in.pipeline.redactor.WithSecrets(in.bearer).Text([]byte(failure.Cause.Error()))
		in.pipeline.options.Log.Error(failure.Message, "tool", in.name, "cause", string(cause))
	}
}
