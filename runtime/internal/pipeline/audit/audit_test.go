package audit_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/audit"
)

func TestALineIsOneJSONObjectWhateverTheCallerIsCalled(t *testing.T) {
	var lines strings.Builder
	auditor := audit.Auditor{Catalog: new(catalog.Catalog), Lines: &lines}
	entry := audit.Entry{Began: time.Now(), Caller: &call.Caller{ClientName: "x\"\n{"}, Name: strings.Repeat("n", 999), Outcome: audit.Failed, Code: fault.ToolNotFound}
	auditor.Write(&entry)
	var line struct{ ToolName, ClientName, Outcome, ErrorCode string }
	if err := json.Unmarshal([]byte(lines.String()), &line); err != nil || strings.Count(lines.String(), "\n") != 1 ||
		len(line.ToolName) > 200 || line.ClientName != entry.Caller.ClientName || line.Outcome != "failed" || line.ErrorCode != "tool_not_found" {
		t.Errorf("%v: %s", err, &lines)
	}
	if report := entry.Report(); report.Tool != "" {
		t.Errorf("telemetry learns the caller's own words: %+v", report)
	}
}
