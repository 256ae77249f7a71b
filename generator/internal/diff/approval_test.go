package diff

import "testing"

func TestChangesToApprovalAreClassified(t *testing.T) {
	const (
		tiered  = `,"tiers":[{"up_to":"50","approver":"unattended"},{"approver":"second","group":"finance"}]`
		counted = `,"money":[{"path":"amount","units":"major"}]`
		capped  = `,"limit":{"name":"a","caps":[{"per_day":"5"}`
		grouped = `,"limit":{"name":"a","caps":[{"group":"a","per_day":"5"}`
	)
	for _, c := range []struct {
		was, is string
		class   Class
		lost    bool
	}{
		{tiered, `,"tiers":[{"up_to":"51","approver":"unattended"},{"approver":"second","group":"finance"}]`, Safety, true},
		{tiered, `,"tiers":[{"up_to":"50","approver":"unattended"},{"approver":"second","group":"sales"}]`, Safety, true},
		{tiered, `,"tiers":[{"up_to":"49","approver":"unattended"},{"approver":"refused"}]`, Breaking, false},
		{tiered, ``, Safety, true},
		{``, `,"tiers":[{"approver":"second","group":"finance"}]`, Breaking, false},
		{``, `,"profile":"standard"`, Safety, true},
		{`,"profile":"standard"`, ``, Breaking, false},
		{``, `,"model_may_confirm":true`, Safety, true},
		{`,"summary":"Pay {amount}"`, `,"summary":"Pay {fee}"`, Safety, false},
		{``, counted, Wording, false},
		{counted, `,"money":[{"path":"amount","units":"minor"}]`, Safety, false},
		{capped + `]}`, capped + `,{"server":true,"per_day":"50"}]}`, Breaking, false},
		{capped + `,{"server":true,"per_day":"50"}]}`, capped + `]}`, Safety, true},
		{grouped + `]}`, grouped + `,{"group":"b","per_day":"5"}]}`, Safety, true},
	} {
		with := func(more string) *Surface {
			return handMade(t, "", `"safety":{"effect":"write","risks":["money-movement"],"consequential":true`+more+`}`)
		}
		if r := Compare(with(c.was), with(c.is)); len(r.Changes) != 1 || r.Changes[0].Class != c.class || r.Changes[0].LostGate != c.lost {
			t.Errorf("%s → %s: got %+v", c.was, c.is, r.Changes)
		}
	}
}

func TestAWiderProfileLeavesAMoneyToolGuarded(t *testing.T) {
	s := handMade(t, "", `"safety":{"effect":"write","risks":["money-movement"],"consequential":true,"profile":"standard"}`)
	if !s.guards(s.tools[0]) {
		t.Error("a new argument of this tool would need no person")
	}
}
