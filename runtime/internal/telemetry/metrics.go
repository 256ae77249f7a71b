package telemetry

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/audit"
)

// bounds are the upper ends of the duration buckets, in seconds.
var bounds = [...]float64{0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30}

// metrics counts calls. A caller chooses no label: tools and codes are the program's own.
type metrics struct {
	inFlight atomic.Int64

	mu        sync.Mutex
	calls     map[audit.Report]int64
	durations map[string]histogram
}

type histogram struct {
	within  [len(bounds)]int64
	count   int64
	seconds float64
}

func newMetrics() *metrics {
	return &metrics{calls: map[audit.Report]int64{}, durations: map[string]histogram{}}
}

func (m *metrics) begin() { m.inFlight.Add(1) }

func (m *metrics) end(r audit.Report, took time.Duration) {
	m.inFlight.Add(-1)
	r.Status = 0
	m.mu.Lock()
	defer m.mu.Unlock()
	m.calls[r]++
	h := m.durations[r.Tool]
	h.count, h.seconds = h.count+1, h.seconds+took.Seconds()
	for i, bound := range bounds {
		if took.Seconds() <= bound {
			h.within[i]++
		}
	}
	m.durations[r.Tool] = h
}

// ServeHTTP answers in Prometheus's text format.
func (m *metrics) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	m.mu.Lock()
	calls, durations := maps.Clone(m.calls), maps.Clone(m.durations)
	m.mu.Unlock()

	var counts []string
	for r, count := range calls {
		counts = append(counts, fmt.Sprintf("mcp_tool_calls_total{tool=%q,outcome=%q,code=%q} %d\n", r.Tool, r.Outcome, r.Code, count))
	}
	slices.Sort(counts)
	b := append(family(nil, "mcp_tool_calls_total", "counter", "Tool calls that have ended."), strings.Join(counts, "")...)

	const duration = "mcp_tool_call_duration_seconds"
	b = family(b, duration, "histogram", "How long tool calls took.")
	for _, tool := range slices.Sorted(maps.Keys(durations)) {
		h := durations[tool]
		for i, bound := range bounds {
			b = fmt.Appendf(b, "%s_bucket{tool=%q,le=\"%g\"} %d\n", duration, tool, bound, h.within[i])
		}
		b = fmt.Appendf(b, "%s_bucket{tool=%q,le=\"+Inf\"} %d\n", duration, tool, h.count)
		b = fmt.Appendf(b, "%s_sum{tool=%q} %g\n", duration, tool, h.seconds)
		b = fmt.Appendf(b, "%s_count{tool=%q} %d\n", duration, tool, h.count)
	}

	b = family(b, "mcp_tool_calls_in_flight", "gauge", "Tool calls that have not ended.")
	b = fmt.Appendf(b, "mcp_tool_calls_in_flight %d\n", m.inFlight.Load())
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	_, _ = w.Write(b)
}

func family(b []byte, name, kind, help string) []byte {
	return fmt.Appendf(b, "# HELP %[1]s %[3]s\n# TYPE %[1]s %[2]s\n", name, kind, help)
}
