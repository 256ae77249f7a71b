package telemetry

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
)

func export(t *testing.T, endpoint string, attributes ...attribute.KeyValue) error {
	t.Helper()
	exporter, err := newExporter(t.Context(), endpoint)
	if err != nil {
		t.Fatal(err)
	}
	return exporter.ExportSpans(t.Context(), tracetest.SpanStubs{{Name: "span", Attributes: attributes}}.Snapshots())
}

func TestABusyCollectorGetsTypedValuesOnRetry(t *testing.T) {
	var tries atomic.Int32
	collector := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		wantAll(t, string(body), `"boolValue":true`, `"doubleValue":0.5`)
		if tries.Add(1) == 1 {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}))
	defer collector.Close()
	if err := export(t, collector.URL, attribute.Bool("b", true), attribute.Float64("f", 0.5)); err != nil || tries.Load() != 2 {
		t.Errorf("after %d tries: %v", tries.Load(), err)
	}
}

func TestTracesGoOnlyWhereTheSettingsSay(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("traces went to %s", r.URL) }))
	defer elsewhere.Close()
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", elsewhere.URL)
	t.Setenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", elsewhere.URL+"/other%2Fpath")
	t.Setenv("OTEL_EXPORTER_OTLP_INSECURE", "false")
	routes := http.NewServeMux()
	routes.HandleFunc("/v1/traces", func(http.ResponseWriter, *http.Request) {})
	routes.Handle("/moved", http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect))
	collector := httptest.NewServer(routes)
	defer collector.Close()
	if err := export(t, collector.URL); err != nil {
		t.Error(err)
	}
	if export(t, collector.URL+"/moved") == nil {
		t.Error("a redirect counted as success")
	}
}
