package servertest

import (
	"github.com/mcpgen/mcpgen/runtime/internal/gate/desk"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

// Approve approves the request with a preview's approval_id, as a person who may.
func (h *Harness) Approve(id string) {
	h.t.Helper()
	if err := h.desk.Approve(h.t.Context(), h.approverOf(id), id, ""); err != nil {
		h.t.Fatalf("approving %q: %v", id, err)
	}
}

// Deny denies the request with a preview's approval_id. The model is told the note.
func (h *Harness) Deny(id, note string) {
	h.t.Helper()
	if err := h.desk.Deny(h.t.Context(), h.approverOf(id), id, note); err != nil {
		h.t.Fatalf("denying %q: %v", id, err)
	}
}

func (h *Harness) approverOf(id string) desk.Person {
	request, _ := h.desk.Ledger.Approval(h.t.Context(), id) // deciding it will say what is wrong
	return desk.Person{Person: record.Person{ID: "servertest"}, Groups: []string{request.Group}, Operator: true, How: record.ByLink}
}

// noPages gives requests an address at which nothing is served.
type noPages struct{}

func (noPages) URL(id string) (string, error) { return "https://approvals.invalid/" + id, nil }

func (noPages) Announce(ledger.Approval, bool) {}
