package telemetry

import (
	"context"
	"strings"

	"github.com/go-logr/logr"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/sdk/resource"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"

	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/audit"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
)

const (
	method = "tools/call"
	scope  = "mcpgen"
)

func startTraces(ctx context.Context, host program.Host) (program.Telemetry, error) {
	// The SDK has no other way to report a bad variable or a failed export.
	otel.SetLogger(logr.FromSlogHandler(host.Log.Handler()))
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { host.Log.Warn("telemetry failed", "error", err) }))
	exporter, err := newExporter(ctx, host.Settings.Telemetry.OTLPEndpoint)
	if err != nil {
		return program.Telemetry{}, err
	}
	own := resource.NewSchemaless(attribute.String("service.name", host.Catalog.Command()), attribute.String("service.version", host.Catalog.Version))
	service, err := resource.Merge(own, resource.Environment())
	if err != nil {
		return program.Telemetry{}, err
	}
	provider := sdk.NewTracerProvider(sdk.WithBatcher(exporter), sdk.WithResource(service))
	return program.Telemetry{Observer: tracing(provider.Tracer(scope)), Close: provider.Shutdown}, nil
}

// tracing makes a span of each call. A call that a hook makes is a child of the hook's.
func tracing(tracer trace.Tracer) audit.Observer {
	var w3c propagation.TraceContext
	return func(ctx context.Context, traceParent string) (context.Context, string, func(audit.Report)) {
		header := propagation.MapCarrier{"traceparent": traceParent}
		ctx, span := tracer.Start(w3c.Extract(ctx, header), method, trace.WithSpanKind(trace.SpanKindServer))
		w3c.Inject(ctx, header)
		return ctx, header["traceparent"], func(r audit.Report) {
			describe(span, r)
			span.End()
		}
	}
}

// describe puts no argument, result or error text in the span.
func describe(span trace.Span, r audit.Report) {
	span.SetName(strings.TrimSpace(method + " " + r.Tool))
	span.SetAttributes(attribute.String("mcp.method.name", method), attribute.String("mcp.call.outcome", string(r.Outcome)))
	if r.Tool != "" {
		span.SetAttributes(attribute.String("gen_ai.tool.name", r.Tool))
	}
	if r.Status != 0 {
		span.SetAttributes(attribute.Int("mcp.upstream.status_code", r.Status))
	}
	if r.Code != "" {
		span.SetAttributes(attribute.String("error.type", string(r.Code)))
		span.SetStatus(codes.Error, "")
	}
}
