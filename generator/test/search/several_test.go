package search_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/ledger/sqlite"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

// startDynamic serves a document's tools in the dynamic toolset.
func (s server) startDynamic(t *testing.T) *servertest.Harness {
	served := call.NewServer(s.catalog)
	served.Ledger = &sqlite.Driver
	h := servertest.Start(t, served, servertest.Reply(http.StatusOK, "{}"))
	h.Caller.Toolset = catalog.DynamicToolset
	return h
}

// reach counts the operations that requests need, and those among the first, the top five and the top ten.
type reach struct{ needed, first, five, ten int }

func (r *reach) add(place int) {
	r.needed++
	for within, count := range map[int]*int{1: &r.first, 5: &r.five, 10: &r.ten} {
		if place >= 0 && place < within {
			*count++
		}
	}
}

// measureSuppliers compares what search_operations answers with the ranking by words alone.
func (d document) measureSuppliers(t *testing.T, s server) {
	h := s.startDynamic(t)
	for _, part := range []string{"several", "heldout", "indirect"} {
		var words, served reach
		for _, r := range d.requests(t, part) {
			text, _ := h.Call(catalog.SearchTool, string(value.Append(nil, value.Object{"query": r.text})))
			answer, err := value.Decode([]byte(text))
			must(t, err)
			for want := range strings.SplitSeq(r.want, "\t") {
				words.add(s.place(t, request{r.text, want}))
				served.add(slices.Index(value.At(answer, "operations.name"), any(s.tools[s.find(t, want)].Name)))
			}
		}
		if words.needed == 0 {
			continue
		}
		t.Logf("%-10s by words %+v, with suppliers %+v", part, words, served)
		if served.first < words.first || served.five < words.five {
			t.Errorf("%s: the best matches lost their places", part)
		}
		if part == "several" && served.ten <= words.ten {
			t.Error("suppliers add no needed operation to the top ten")
		}
	}
}
