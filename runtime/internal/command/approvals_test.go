package command

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/desk"
	"github.com/mcpgen/mcpgen/runtime/internal/inbox/inboxtest"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
	"github.com/mcpgen/mcpgen/runtime/ledger/sqlite"
)

// wantOutput runs a command with yes on its standard input, which is no terminal.
func wantOutput(t *testing.T, dir, args string, wants ...string) {
	t.Helper()
	var out strings.Builder
	root := Root(program.New(shop.NewServer(payments.Hooks{}, shop.On("refund_payment", func(tool *catalog.Tool) { tool.Aliases = []string{"refund"} }))))
	root.SetArgs(append(strings.Fields(args), "--state-dir", dir))
	root.SetIn(strings.NewReader("yes\n"))
	root.SetOut(&out)
	root.SilenceErrors, root.SilenceUsage = true, true
	err := root.Execute()
	got := fmt.Sprint(&out, err)
	for _, want := range wants {
		if !strings.Contains(got, want) || strings.ContainsAny(got, "\x1b\r\u202E") {
			t.Errorf("%s: want %s in %q", args, want, got)
		}
	}
}

func TestDecidingAtATerminal(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "state")
	l := ledger.New(sqlite.Driver, dir)
	defer l.Close()
	id := inboxtest.Ask(t, l, inboxtest.Request("\x1b[2J", "", "\x1b[1A\r\u202Ecus_1")).ID
	own := inboxtest.Ask(t, l, inboxtest.Request(desk.LocalID(), "finance", "cus_2")).ID
	wantOutput(t, dir, "approvals list", id, "<U+001B>")
	wantOutput(t, dir, "approvals list --limit 1", "--before ")
	wantOutput(t, dir, "approvals show "+id, "pending", "live", "<U+202E>cus_1")
	wantOutput(t, dir, "approvals show nope", "no such request")
	wantOutput(t, dir, "approvals approve "+id, "at a terminal")

	typing := func(id, answer string) error {
		person := desk.Person{Person: record.Person{ID: desk.LocalID()}, Groups: []string{"finance"}, Operator: true, How: record.ByTerminal}
		return terminal{desk.Desk{Ledger: l}, person, strings.NewReader(answer), new(strings.Builder)}.approve(t.Context(), id, "")
	}
	if typing(id, "y\n") == nil || typing(id, "") == nil || typing(own, "yes\n") == nil {
		t.Error("approved without a yes, or by the requester")
	}
	inboxtest.WantState(t, l, id, ledger.Pending)
	if err := typing(id, "yes\r\n"); err != nil {
		t.Fatal(err)
	}
	inboxtest.WantState(t, l, id, ledger.Approved)
	wantOutput(t, dir, "approvals deny --note mistaken "+id, "Denied")
	if d := inboxtest.WantState(t, l, id, ledger.Denied); d.Note != "mistaken" || d.By.ID != desk.LocalID() || d.How != record.ByTerminal {
		t.Errorf("denied as %+v", d)
	}
	wantOutput(t, dir, "approvals list --closed", id)
}

func TestLeavingStepsOutAtATerminal(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "state")
	l := ledger.New(sqlite.Driver, dir)
	defer l.Close()
	id := inboxtest.Ask(t, l, inboxtest.Plan("ann", 6)).ID
	var out strings.Builder
	person := terminal{desk.Desk{Ledger: l}, desk.Person{Person: record.Person{ID: "ann"}}, strings.NewReader("yes\n"), &out}
	if err := person.approve(t.Context(), id, "", 7); err == nil || strings.Contains(out.String(), "Type yes") {
		t.Errorf("step 7 gave %v", err)
	}
	if err := person.approve(t.Context(), id, "", 5, 2); err != nil || !strings.Contains(out.String(), "Leave out step 5: Refund") {
		t.Fatal(err, &out)
	}
	wantOutput(t, dir, "approvals show "+id, "steps left out", "2, 5", "Step 6: ")
	wantOutput(t, dir, "approvals approve --leave-out 2,5 "+id, "at a terminal")
	wantOutput(t, dir, "audit export", `"left_out":[2,5]`)
	wantOutput(t, dir, "audit export --format csv", ",left_out,", `,"2, 5",`)
}

func TestPauseAndResume(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "state")
	wantOutput(t, dir, "pause refund_paymen", "there is no tool", "refund_payment")
	wantOutput(t, dir, "pause get_payment", "is a read")
	wantOutput(t, dir, "pause refund --note fraud", "there was no ledger", "Paused: refund_payment, by local:", "fraud")
	wantOutput(t, dir, "pause refund_payment", "already")
	wantOutput(t, dir, "pause", "Paused: all writes")
	wantOutput(t, dir, "approvals list", "Paused: all writes")
	wantOutput(t, dir, "resume", "Ended the pause of all writes", "Still paused: refund_payment")
	wantOutput(t, dir, "resume refnud", "there is no tool")
	wantOutput(t, dir, "resume refund", "Ended the pause of refund_payment.\n <nil>")
	wantOutput(t, dir, "resume", "There was no pause")
}
