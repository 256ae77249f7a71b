package pipeline

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/control"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
)

func TestAPanicInNarrowingFailsOnlyARead(t *testing.T) {
	p, err := New(call.NewServer(new(catalog.Catalog)), Options{Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	// Narrowing trusts that its input is JSON.
	broken := result.Result{MediaType: result.JSON, Body: []byte(`{"a":["`)}
	for _, effect := range []catalog.Effect{catalog.EffectRead, catalog.EffectWrite} {
		tool := &toolset.Tool{Tool: &catalog.Tool{Safety: catalog.Safety{Effect: effect}}}
		response, err := p.narrow(&invocation{caller: new(call.Caller)}, &approval.Call{Target: toolset.Target{Tool: tool}, Controls: control.Controls{Skip: 1}}, broken)
		if succeeded := err == nil && strings.Contains(string(response.Body), `"executed":true`); succeeded != (effect == catalog.EffectWrite) || !succeeded && err == nil {
			t.Errorf("a %s gave %s, %v", effect, response.Body, err)
		}
	}
}
