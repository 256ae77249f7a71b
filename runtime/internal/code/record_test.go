package code

import (
	"fmt"
	"slices"
	"testing"

	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/desk"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

func TestEachStepIsInTheRecordUnderTheOneApproval(t *testing.T) {
	w := newWorld(t, approval.Ask, nil)
	preview, running := w.plan(`plan.annotate_payment({id: "z"}); ` + threeRefunds)
	id, d := shop.Field(t, preview, "approval_id"), desk.Desk{Ledger: w.ledger()}
	bob := desk.Person{Person: record.Person{ID: "bob"}, Operator: true, How: record.ByLink}
	shown, err := d.Show(t.Context(), bob, id)
	if got := fmt.Sprint(shown.Sheet.Totals(), shown.Sheet.Payees()); err != nil || got != "[3.30 EUR] [cus_a cus_b cus_c]" {
		t.Fatal(got, err)
	}
	if err := d.Approve(t.Context(), bob, id, "", 3); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		w.run(running, "done done left_out done")
	}
	var got []string
	err = w.ledger().Events(t.Context(), ledger.Span{}, func(e record.Event) error {
		if e.Kind != record.Outcome {
			got = append(got, fmt.Sprintln(e.Kind, e.Tool, e.ResultID, e.Approval == id, e.Decision.By.ID, e.Decision.LeftOut))
		}
		return nil
	})
	want := []string{
		"approved run_plan  true bob [3]\n", "call annotate_payment made_1 true bob [3]\n",
		"call refund_payment made_2 true bob [3]\n", "call refund_payment made_3 true bob [3]\n",
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("the record has %q (%v)", got, err)
	}
}
