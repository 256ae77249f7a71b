package policy

import (
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/config"
)

var shopRoutes = []string{"GET /notes", "POST /notes", "DELETE /notes/{id}", "POST /payouts", "POST /payouts/{id}/reverse", "GET /payouts"}

func operations(routes ...string) (operations []*api.Operation) {
	document := &api.Document{Server: "https://shop.example/v2"}
	for _, route := range routes {
		method, path, _ := strings.Cut(route, " ")
		operations = append(operations, &api.Operation{Document: document, Method: method, Path: path})
	}
	return operations
}

// decide applies rules, the first of which is on line 5.
func decide(t *testing.T, operations []*api.Operation, rules ...string) (byKey map[string]*Decision, stale string) {
	t.Helper()
	c, err := config.Parse(config.FileName, []byte("version: 1\nname: shop\nsources: [{path: api.yaml}]\npolicy:\n  - "+strings.Join(rules, "\n  - ")))
	if err != nil {
		t.Fatal(err)
	}
	m := NewMatcher(operations)
	decisions, err := Decide(c, m, func(*api.Operation) *Reviewed { return nil })
	if err != nil {
		t.Fatal(err)
	}
	byKey = map[string]*Decision{}
	for _, d := range decisions {
		byKey[d.Operation.Key()] = d
	}
	return byKey, m.Stale.Sorted().Error()
}

func TestPolicyIsClosedByDefault(t *testing.T) {
	for _, c := range []struct {
		rule, key string
		status    Status
		overruled bool
	}{
		{"{operations: POST /notes}", "GET /notes", Exposed, false},
		{"{operations: POST /notes}", "POST /notes", Exposed, false},
		{"{operations: POST /notes}", "DELETE /notes/{id}", Pending, false},
		{`{operations: "delete /notes/{note}"}`, "DELETE /notes/{id}", Exposed, false},
		{"{methods: POST}", "POST /payouts", Pending, false},
		{"{operations: POST /payouts}", "POST /payouts", Pending, false},
		{"{operations: POST /payouts, risks: []}", "POST /payouts", Exposed, true},
		{"{paths: /payouts/**, methods: POST, risks: [money-movement]}", "POST /payouts", Exposed, false},
	} {
		decisions, stale := decide(t, operations(shopRoutes...), c.rule)
		if d := decisions[c.key]; d.Status != c.status || d.Overruled != c.overruled || stale != "" {
			t.Errorf("%s under %s: %+v %s", c.key, c.rule, d, stale)
		}
	}
}

func TestRulesInVainAreErrors(t *testing.T) {
	const (
		money  = "risks: [money-movement]"
		capped = money + ", limit: {name: out, calls_per_day: 3}"
		payout = "paths: /payouts/**, methods: POST, "
	)
	for _, c := range []struct{ first, second, want string }{
		{"methods: POST, " + money, "operations: POST /payouts, " + capped, "mcpgen.yaml:6:5: this rule names POST /payouts and never applies to it, because the rule at mcpgen.yaml:5:5 comes first; move"},
		{"methods: POST", "operations: POST /notes, optional: true", "never applies to it"},
		{"operations: POST /notes", "operations: [POST /notes, GET /notes]", "in only one of the two"},
		{"operations: [POST /notes, GET /notes], methods: POST", "methods: DELETE", "never applies to GET /notes"},
		{"methods: POST, " + money, payout + money, "mcpgen.yaml:6:5: this rule never applies"},
		{"operations: POST /notes", "paths: /notes, methods: POST, consequential: true", "this rule never applies"},
		{"methods: POST, " + money, payout + capped + ", optional: true", "escapes this rule's limit, because the rule at mcpgen.yaml:5:5"},
		{"paths: /notes, reason: Routine.", "methods: [POST, DELETE], person_only: true", "POST /notes escapes this rule's person_only"},
		{"operations: POST /payouts, " + money, payout + capped, "POST /payouts escapes this rule's limit"},
		{"operations: POST /payouts, " + money, payout + money + ", tiers: [{approver: second, group: a}]", "POST /payouts escapes this rule's tiers"},
		{"methods: POST, consequential: true", "paths: /notes, profile: admin", "POST /notes escapes this rule's profile"},

		{"operations: POST /payouts, " + money, payout + money + ", profile: standard, tiers: [{approver: unattended}]", ""},
		{"operations: POST /payouts, " + capped, "methods: POST, " + money, ""},
		{"operations: POST /payouts, reason: Uncapped for payroll., " + money, payout + capped, ""},
		{"paths: /notes, methods: POST", "methods: POST, " + capped, ""},
		{"methods: GET", "paths: /payouts/**, " + capped, ""},
		{"methods: POST, " + money, payout + money + ", optional: true", ""},
		{"operations: POST /notes, consequential: true", "paths: /notes, methods: POST, consequential: true", ""},
	} {
		_, stale := decide(t, operations(shopRoutes...), "{"+c.first+"}", "{"+c.second+"}")
		if !strings.Contains(stale, c.want) || c.want == "" && stale != "" {
			t.Errorf("{%s} above {%s}:\n got %q\nwant %q", c.first, c.second, stale, c.want)
		}
	}
}

func TestProposalsComeGravestFirst(t *testing.T) {
	decisions, _ := decide(t, operations(shopRoutes...), "{methods: GET}")
	proposals := Propose([]*Decision{decisions["GET /notes"], decisions["POST /notes"], decisions["DELETE /notes/{id}"], decisions["POST /payouts"]})
	var order []string
	for _, p := range proposals {
		order = append(order, p.Operations[0].Operation.Key())
	}
	if got := strings.Join(order, ", "); got != "POST /payouts, DELETE /notes/{id}, POST /notes" {
		t.Error(got)
	}
}

func TestAHintSpellsAnOperationAsTheDocumentDoes(t *testing.T) {
	operations := []*api.Operation{{Document: new(api.Document), Method: "POST", Path: "/payments/{id}/refund"}}
	if _, stale := decide(t, operations, `{operations: ["POST /payments/refnd"], effect: write}`); !strings.Contains(stale, `did you mean "POST /payments/{id}/refund"?`) {
		t.Error(stale)
	}
}
