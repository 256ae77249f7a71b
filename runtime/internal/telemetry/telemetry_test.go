package telemetry

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/config"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/audit"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
	"github.com/mcpgen/mcpgen/runtime/servertest"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

func begin(t *testing.T, on settings.Telemetry, log io.Writer) (program.Telemetry, error) {
	c := &catalog.Catalog{Name: "shop"}
	s, err := config.Load(c, "", nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	s.Telemetry = on
	return start(t.Context(), program.Host{Settings: s, Catalog: c, Log: slog.New(slog.NewTextHandler(log, nil))})
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s is missing from:\n%s", part, text)
		}
	}
}

func TestTraces(t *testing.T) {
	t.Setenv("OTEL_EXPORTER_OTLP_HEADERS", "Authorization=Bearer%20abc")
	exported := make(chan []byte, 3)
	collector := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		wantAll(t, r.URL.Path+" "+r.Header.Get("Authorization"), "/v1/traces Bearer abc")
		var batch any
		_ = json.UnmarshalRead(r.Body, &batch)
		sorted, _ := json.Marshal(batch, json.Deterministic(true))
		exported <- sorted
	}))
	defer collector.Close()
	telemetry, err := begin(t, settings.Telemetry{OTLPEndpoint: collector.URL, Metrics: true}, t.Output())
	if err != nil {
		t.Fatal(err)
	}
	const traceID, clientSpan = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"
	ctx, outer, endOuter := telemetry.Observer(t.Context(), "00-"+traceID+"-"+clientSpan+"-01")
	_, inner, endInner := telemetry.Observer(ctx, "")
	_, fresh, endFresh := telemetry.Observer(t.Context(), "not a traceparent\n")
	endInner(audit.Report{Tool: "get", Outcome: audit.Executed})
	endOuter(audit.Report{Tool: "refund", Outcome: audit.Failed, Code: fault.UpstreamError, Status: 422})
	endFresh(audit.Report{})
	if err := telemetry.Close(t.Context()); err != nil || len(exported) != 1 {
		t.Fatalf("%d batches were sent: %v", len(exported), err)
	}
	// The exporter writes ids in upper case, which OTLP allows.
	spanOf := func(traceParent string) string { return strings.ToUpper(strings.Split(traceParent, "-")[2]) }
	wantAll(t, outer, traceID)
	wantAll(t, inner, traceID)
	wantAll(t, string(<-exported),
		`"name":"tools/call refund","parentSpanId":"`+strings.ToUpper(clientSpan)+`","spanId":"`+spanOf(outer)+`"`,
		`"name":"tools/call get","parentSpanId":"`+spanOf(outer)+`","spanId":"`+spanOf(inner)+`"`,
		`"name":"tools/call","spanId":"`+spanOf(fresh)+`"`,
		`"status":{"code":2},"traceId":"`+strings.ToUpper(traceID)+`"`,
		`{"key":"mcp.upstream.status_code","value":{"intValue":"422"}}`,
		`{"key":"service.name","value":{"stringValue":"shop-mcp"}}`)
}

func TestRefusedExportIsLogged(t *testing.T) {
	collector := httptest.NewServer(servertest.Reply(http.StatusForbidden, "{}"))
	defer collector.Close()
	var log strings.Builder
	telemetry, err := begin(t, settings.Telemetry{OTLPEndpoint: collector.URL}, &log)
	if err != nil {
		t.Fatal(err)
	}
	_, _, end := telemetry.Observer(t.Context(), "")
	end(audit.Report{})
	if err := telemetry.Close(t.Context()); err != nil {
		log.WriteString(err.Error())
	}
	wantAll(t, log.String(), "403 Forbidden")
}

func scrape(metrics http.Handler) string {
	w := httptest.NewRecorder()
	metrics.ServeHTTP(w, nil)
	return w.Body.String()
}

func TestHistogram(t *testing.T) {
	m := newMetrics()
	m.begin()
	for _, took := range []time.Duration{time.Second, time.Minute} {
		m.begin()
		m.end(audit.Report{Tool: "get", Outcome: audit.Executed, Status: int(took.Seconds())}, took)
	}
	wantAll(t, scrape(m), "mcp_tool_calls_in_flight 1\n", `mcp_tool_calls_total{tool="get",outcome="executed",code=""} 2`,
		`_bucket{tool="get",le="0.5"} 0`, `_bucket{tool="get",le="1"} 1`, `_bucket{tool="get",le="30"} 1`, `_bucket{tool="get",le="+Inf"} 2`,
		`_sum{tool="get"} 61`, `_count{tool="get"} 2`)
}

func TestCallerCannotAddLabels(t *testing.T) {
	telemetry, err := begin(t, settings.Telemetry{Metrics: true}, t.Output())
	if err != nil {
		t.Fatal(err)
	}
	p, err := pipeline.New(call.NewServer(&catalog.Catalog{Name: "shop"}), pipeline.Options{Audit: io.Discard, Observer: telemetry.Observer})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"made_up", "also_made_up"} {
		p.Call(t.Context(), new(call.Caller), pipeline.Request{Name: name})
	}
	wantAll(t, scrape(telemetry.Metrics), `mcp_tool_calls_total{tool="",outcome="failed",code="tool_not_found"} 2`)
}
