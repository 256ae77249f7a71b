// Package telemetry gives a server OpenTelemetry traces and Prometheus metrics.
package telemetry

import (
	"context"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/audit"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
)

// Enable lets a server use the telemetry settings.
func Enable(app *program.App) { program.LinksOf(app).Telemetry = start }

func start(ctx context.Context, host program.Host) (t program.Telemetry, err error) {
	if host.Settings.Telemetry.OTLPEndpoint != "" {
		t, err = startTraces(ctx, host)
		if err != nil {
			return t, err
		}
	}
	if host.Settings.Telemetry.Metrics {
		m := newMetrics()
		t.Observer, t.Metrics = counting(m, t.Observer), m
	}
	return t, nil
}

// counting adds metrics to an observer, which may be nil.
func counting(m *metrics, inner audit.Observer) audit.Observer {
	return func(ctx context.Context, traceParent string) (_ context.Context, outgoing string, _ func(audit.Report)) {
		end, began := func(audit.Report) {}, time.Now()
		if inner != nil {
			ctx, outgoing, end = inner(ctx, traceParent)
		}
		m.begin()
		return ctx, outgoing, func(r audit.Report) {
			m.end(r, time.Since(began))
			end(r)
		}
	}
}
