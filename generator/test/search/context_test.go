package search_test

import (
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/surface"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// measureContext holds the dynamic toolset to its budgets: the list, and on Whop's
// document that list with a search, a description and a call, whichever tool is wanted.
func (d document) measureContext(t *testing.T, s server) {
	h := s.startDynamic(t)
	listed := func(toolset string) (size int) {
		h.Caller.Toolset = toolset
		for _, tool := range h.List() {
			size += len(tool)
		}
		return size
	}
	full, dynamic := listed(catalog.FullToolset), listed(catalog.DynamicToolset)
	if dynamic >= 6000 {
		t.Errorf("the dynamic list has %d bytes", dynamic)
	}
	if d.name != "whop" {
		return
	}
	cost := func(tool string, args value.Object) int {
		sent := string(value.Append(nil, args))
		text, failed := h.Call(tool, sent)
		if failed {
			t.Errorf("%s %s: %s", tool, sent, text)
		}
		return len(sent) + len(text)
	}
	byRoute := map[string]*surface.Entry{}
	for _, e := range s.tools {
		byRoute[e.Operation.Key()] = e
	}
	most := 0
	for _, r := range d.requests(t, parts[0]) {
		e := byRoute[r.want]
		size := dynamic + cost(catalog.SearchTool, value.Object{"query": r.text}) + cost(catalog.DescribeTool, value.Object{"name": e.Name}) +
			cost(map[bool]string{true: catalog.ReadTool, false: catalog.WriteTool}[e.Safety.ReadOnly()], value.Object{"name": e.Name, "arguments": string(e.Example.Arguments)})
		most = max(most, size)
	}
	t.Logf("full list %d bytes; dynamic list %d; with a search, a description and a call, at most %d", full, dynamic, most)
	if most >= full/10 {
		t.Error("that is over a tenth")
	}
}
