package inbox_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/internal/inbox/inboxtest"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

// approving is the form that approves without some steps.
func approving(steps ...string) []string {
	fields := []string{"form", "token", "decision", "approve"}
	for _, step := range steps {
		fields = append(fields, "out", step)
	}
	return fields
}

func TestAPersonLeavesStepsOutOfAPlan(t *testing.T) {
	pages, b := inboxtest.Pages(t), inboxtest.NewBrowser(t)
	l, home := pages.Desk.Ledger, as(t, pages, "ann")+"/"
	id := inboxtest.Ask(t, l, inboxtest.Plan("ann", 5)).ID
	shown := b.Get(home+id).Want(200, "60.00 EUR", "Payees (5)", `warnings:</strong> <a href="#step-3">`, `id="step-5"`, "!<customer", "! checked", "!Left out")
	if strings.Index(shown.HTML, "Payees") > strings.Index(shown.HTML, `id="step-1"`) {
		t.Error("the steps come before the payees")
	}
	for _, wrong := range []string{"0", "6", "-1", "two", ""} {
		b.Post(home+id, approving("2", wrong)...).Want(409, "no step of that number", `step 2" checked`)
	}
	b.Post(home+id, approving("1", "2", "3", "4", "5")...).Want(409, "deny the request instead")
	inboxtest.WantState(t, l, id, ledger.Pending)

	b.Post(home+id, approving("5", "2", "5")...).Want(200, "<h2>Approved</h2>", `Steps left out: <a href="#step-2">2</a>, <a href="#step-5">5</a>`, "!checkbox")
	if again := b.Post(home+id, approving("1")...).Want(409); strings.Count(again.HTML, ">Left out<") != 2 {
		t.Error("the page does not mark the two steps of the decision")
	}
	if d := inboxtest.WantState(t, l, id, ledger.Approved); !slices.Equal(d.LeftOut, []int{2, 5}) {
		t.Errorf("decided as %+v", d)
	}
	single := inboxtest.Ask(t, l, inboxtest.Request("ann", "", "cus_1")).ID
	b.Post(home+single, approving("1")...).Want(409, "no step of that number")
}

func TestAPlanOfAThousandStepsIsShownWholeAndDecided(t *testing.T) {
	pages, b := inboxtest.Pages(t), inboxtest.NewBrowser(t)
	id := inboxtest.Ask(t, pages.Desk.Ledger, inboxtest.Plan("ann", 1000)).ID
	address := as(t, pages, "ann") + "/" + id
	if html := b.Get(address).Want(200).HTML; strings.Count(html, `type="checkbox"`) != 1000 || len(html) > 2<<20 {
		t.Errorf("the page has %d bytes", len(html))
	}
	var steps []string
	for n := 2; n <= 1000; n++ {
		steps = append(steps, fmt.Sprint(n))
	}
	b.Post(address, approving(steps...)...).Want(200)
	if d := inboxtest.WantState(t, pages.Desk.Ledger, id, ledger.Approved); len(d.LeftOut) != 999 {
		t.Errorf("%d steps are left out", len(d.LeftOut))
	}
}
