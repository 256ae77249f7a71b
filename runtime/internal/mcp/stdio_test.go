package mcp_test

import (
	"context"
	"io"
	"log/slog"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/mcp"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/audit"
)

// An observer runs outside the stages, so the pipeline does not contain its panic.
func TestAPanicEndsOnlyItsOwnRequest(t *testing.T) {
	var log, out strings.Builder
	p, err := pipeline.New(call.NewServer(&catalog.Catalog{Name: "shop"}), pipeline.Options{
		Audit: io.Discard, Log: slog.New(slog.NewTextHandler(&log, nil)), Secrets: []string{"hunter2-hunter2"},
		Observer: func(context.Context, string) (context.Context, string, func(audit.Report)) {
			panic("with hunter2-hunter2")
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	const (
		hello  = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-03-26","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`
		panics = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"any"}}`
		list   = `{"jsonrpc":"2.0","id":2,"method":"tools/list"}`
		// More than a session runs at once, so each must give back its place.
		times = 300
	)
	in := hello + "\n" + strings.Repeat(panics+"\n", times) + "[" + panics + "]\n" + list + "\n"
	if err := mcp.New(p, mcp.Options{MaxBytes: 1000}).Stdio(t.Context(), new(call.Caller), strings.NewReader(in), &out); err != nil {
		t.Fatal(err)
	}
	if failed := strings.Count(out.String(), `"id":1,"error":{"code":-32603`); failed != times+1 || !strings.Contains(out.String(), `"id":2,"result"`) {
		t.Errorf("%d calls got an error: %.500s", failed, &out)
	}
	if !strings.Contains(log.String(), "a request panicked") || strings.Contains(log.String(), "hunter2") {
		t.Errorf("the log has %.500s", &log)
	}
}
