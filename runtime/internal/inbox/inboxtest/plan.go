package inboxtest

import (
	"fmt"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/runtime/internal/gate/sheet"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

// Plan is a request for a plan of refunds, whose third step has a warning. It is not stored yet.
func Plan(requester string, steps int) ledger.Approval {
	total := fmt.Sprintf("%d.00 EUR", 12*steps)
	plan := sheet.Sheet{
		Environment: "live", IsPlan: true, Fields: []sheet.Field{{Name: "totals[1]", Value: total}},
		Summary: sheet.Sentence{{Text: fmt.Sprintf("Run a plan of %d steps: ", steps)}, {Text: total, IsValue: true}},
	}
	for n := 1; n <= steps; n++ {
		payee := fmt.Sprintf("<customer%d@example.com>", n)
		plan.Fields = append(plan.Fields, sheet.Field{Name: fmt.Sprintf("payees[%d]", n), Value: payee})
		step := sheet.Sheet{
			Summary: sheet.Sentence{{Text: "Refund "}, {Text: "12.00 EUR", IsValue: true}, {Text: " to "}, {Text: payee, IsValue: true}},
			Fields:  []sheet.Field{{Name: "id", Value: fmt.Sprint("pay_", n)}, {Name: "partial_amount", Value: "12.00 EUR"}},
			Context: []sheet.Field{{Name: "customer", Value: payee}}, Details: []sheet.Field{{Name: "Tool", Value: "refund"}},
		}
		if n == 3 {
			step.Warnings = []string{"This same action already completed."}
		}
		plan.Inner = append(plan.Inner, step)
	}
	request := Request(requester, "", "")
	request.Sheet, _ = json.Marshal(plan)
	return request
}
