package infer

import "testing"

func TestAFaintSignOfMoneyIsEnoughForAWrite(t *testing.T) {
	for _, tt := range []struct {
		op    Operation
		money bool
	}{
		{Operation{Method: "POST", Path: "/widgets", Fields: []string{"currency"}}, true},
		{Operation{Method: "POST", Path: "/widgets", ResultFields: []string{"monthly_cost"}}, true},
		{Operation{Method: "POST", Path: "/widgets/{id}/start-paid-service"}, true},
		{Operation{Method: "POST", Path: "/widgets", Description: "Makes a widget. A fee is due each month."}, true},
		{Operation{Method: "POST", Path: "/widgets/{id}/cancel", Description: "Ends your subscription to a widget."}, true},
		{Operation{Method: "POST", Path: "/domains/{id}/extension", Summary: "Renew the given domain"}, true},
		{Operation{Method: "POST", Path: "/widgets", FieldNotes: []string{"Its colour.", "What the worker earns, in dollars."}}, true},
		{Operation{Method: "POST", Path: "/labels", Summary: "Create a return label"}, true},

		{Operation{Method: "POST", Path: "/widgets", Fields: []string{"colour"}}, false},
		{Operation{Method: "GET", Path: "/widgets", ResultFields: []string{"monthly_cost"}}, false},
		{Operation{Method: "POST", Path: "/customers", Fields: []string{"currency"}}, false},
		{Operation{Method: "POST", Path: "/widgets/{id}/notes", ResultFields: []string{"currency"}}, false},
		{Operation{Method: "POST", Path: "/widgets/{id}/cancel", Description: "Ends your subscription to a topic."}, false},
		{Operation{Method: "POST", Path: "/domains/{id}/check", Summary: "Verify the given domain"}, false},
	} {
		if p := Propose(tt.op); isMoney(p) != tt.money {
			t.Errorf("%+v: got %v from %q", tt.op, p.Risks, p.Evidence)
		}
	}
}
