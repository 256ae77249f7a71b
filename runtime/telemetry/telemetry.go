// Package telemetry gives a server OpenTelemetry traces and Prometheus metrics.
// Neither holds an argument, a result or a user.
//
// Pass [Enable] to cli.Main in the server's main function. Both stay off until
// the operator turns them on:
//
//	[telemetry]
//	metrics = true
//	otlp_endpoint = "http://127.0.0.1:4318"
//
// # Metrics
//
// An HTTP server answers /metrics with the number and duration of calls, by tool.
// Unless server.auth.mode is none, the reader must present server.auth.token.
//
// # Traces
//
// Each tool call is one span, sent over OTLP/HTTP. The span continues the client's
// trace, and the API receives a traceparent header. An endpoint with no path gets
// /v1/traces. Put a collector's credentials in OTEL_EXPORTER_OTLP_HEADERS.
//
// Traces go only to otlp_endpoint: no OTEL_ variable and no redirect sends them
// elsewhere. While the collector is down or busy, a batch is tried again for up
// to 30 seconds. Tool calls never wait for the collector.
package telemetry

import (
	"github.com/mcpgen/mcpgen/runtime/internal/program"
	"github.com/mcpgen/mcpgen/runtime/internal/telemetry"
)

// Enable lets a server use the telemetry settings.
// Pass it to cli.Main.
func Enable(app *program.App) { telemetry.Enable(app) }
