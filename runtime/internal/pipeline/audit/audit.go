// Package audit is the stage that writes one line about each call.
package audit

import (
	"context"
	"io"
	"log/slog"
	"strconv"
	"strings"
	"time"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/attribution"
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

// Entry is what is known of a call that has ended. It has no argument and no result.
type Entry struct {
	Began  time.Time
	Caller *call.Caller
	// Name is the name that was called, and Tool is nil if the caller has no such tool.
	Name    string
	Tool    *catalog.Tool
	Account string
	Outcome Outcome
	Code    fault.Code
	// Attempt is the id in the ledger and the record, if the call started one.
	Attempt string
	// Status and RequestID are the API's, if it answered.
	Status    int
	RequestID string
}

// Report is what telemetry learns of a call. Tool is empty if there is none of the name that was called.
type Report struct {
	Tool    string
	Outcome Outcome
	Code    fault.Code
	Status  int
}

// Report leaves out all that a caller can choose.
func (e *Entry) Report() Report {
	r := Report{Outcome: e.Outcome, Code: e.Code, Status: e.Status}
	if e.Tool != nil {
		r.Tool = e.Tool.Name
	}
	return r
}

// Observer is told when a call begins, with the client's W3C traceparent if there
// is one. It returns the traceparent to send to the API, and what to call at the end.
type Observer func(ctx context.Context, traceParent string) (_ context.Context, outgoing string, end func(Report))

// Auditor writes audit lines.
type Auditor struct {
	Catalog *catalog.Catalog
	Lines   io.Writer
	Log     *slog.Logger
}

// Write writes one JSON line. If it cannot, the call's own outcome stands.
func (a Auditor) Write(e *Entry) {
	line := append(make([]byte, 0, 320), `{"type":"mcp_audit","at":"`...)
	line = append(e.Began.UTC().AppendFormat(line, value.TimeFormat), '"')
	add := func(name, text string) {
		if text != "" {
			line = value.AppendString(append(append(append(line, `,"`...), name...), `":`...), spell.Clip(text, 200))
		}
	}
	add("toolName", e.Name)
	if e.Tool != nil {
		add("operation", e.Tool.Operation())
	}
	add("principalType", e.Caller.Principal)
	add("userId", e.Caller.User)
	add("accountId", e.Account)
	add("clientName", e.Caller.ClientName)
	for _, h := range a.Catalog.CallHeaders {
		if e.Tool != nil && strings.Contains(h.Value, "{header:") { // the other facts are in the line already
			add(h.Name, attribution.Call{Catalog: a.Catalog, Caller: e.Caller, Tool: e.Tool.Name}.Expand(h.Value))
		}
	}
	add("outcome", string(e.Outcome))
	add("attemptId", e.Attempt)
	add("requestId", e.RequestID)
	add("errorCode", string(e.Code))
	if e.Status != 0 {
		line = strconv.AppendInt(append(line, `,"status":`...), int64(e.Status), 10)
	}
	line = strconv.AppendInt(append(line, `,"ms":`...), time.Since(e.Began).Milliseconds(), 10)
	if _, err := a.Lines.Write(append(line, "}\n"...)); err != nil {
		a.Log.Error("the audit line was not written", "tool", e.Name, "outcome", e.Outcome, "error", err)
	}
}
