package desk_test

import (
	"errors"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/internal/gate/desk"
	"github.com/mcpgen/mcpgen/runtime/internal/inbox/inboxtest"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

func TestWhoCanApproveAnnsRequest(t *testing.T) {
	d, finance := inboxtest.Pages(t).Desk, []string{"finance"}
	for _, c := range []struct {
		group, who string
		groups     []string
		operator   bool
		want       error
	}{
		{"", "ann", nil, false, nil},
		{"", "bob", nil, true, nil},
		{"", "bob", []string{"", "finance"}, false, ledger.ErrNoApproval},
		{"", "", nil, true, ledger.ErrNoApproval},
		{"finance", "bob", finance, false, nil},
		{"finance", "ann", finance, true, desk.ErrOwnRequest},
		{"finance", "bob", nil, true, desk.ErrNotInGroup},
		{"finance", "bob", []string{"sales"}, false, ledger.ErrNoApproval},
	} {
		id := inboxtest.Ask(t, d.Ledger, inboxtest.Request("ann", c.group, "cus_1")).ID
		person := desk.Person{Person: record.Person{ID: c.who}, Groups: c.groups, Operator: c.operator}
		if err := d.ApproveAsShown(t.Context(), person, id, "", ""); !errors.Is(err, c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
