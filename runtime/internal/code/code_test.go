package code

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/code/plan"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
)

const threeRefunds = `for (const id of ["a", "b", "c"]) plan.refund_payment({id, partial_amount: Decimal("1.10")}); return "planned"`

func TestTheListIsFourSmallTools(t *testing.T) {
	w := newWorld(t, approval.Ask, nil)
	list := w.pipeline.Tools().List(&w.caller)
	decoded, _ := value.Decode(list)
	got := fmt.Sprint(value.At(decoded, "name"), value.At(decoded, "annotations.readOnlyHint"))
	if got != "[search_operations describe_operation run_code run_plan] [true true true false]" || len(list) > 3500 {
		t.Errorf("%s in %d bytes", got, len(list))
	}
	w.caller.Toolset = catalog.FullToolset
	shop.WantCode(t, w.script("return 1"), "tool_not_found")
}

func TestAScriptReadsAsItsCallerAndNeverWrites(t *testing.T) {
	w := newWorld(t, approval.Token, nil)
	got := w.script(`const p = await api.get_payment({id: "a"}); console.log(p.id); return [Decimal.sum([p.amount, 0.1]), [...p.client_secret].reverse().join("")]`)
	if shop.Field(t, got, "result") != "50.0" || shop.Field(t, got, "logs") != "a" || strings.Contains(got, "Yb3N") {
		t.Error(got)
	}
	for code, want := range map[string]string{
		"\nawait api.get_paymnet({id: 'a'})":                    `line 2: Error: there is no tool \"get_paymnet\" for this connection; did you mean \"get_payment\"`,
		"await api.list_payments({limti: 1})":                   `did you mean \"limit\"`,
		"await api.annotate_payment({id: 'a', note: 'x'})":      "use plan.annotate_payment",
		"await api.refund_payment({id: 'a'})":                   "use plan.refund_payment",
		"await api.run_plan({})":                                "not an operation that only reads",
		"await api.run_code({code: 'plan.refund_payment({})'})": "not an operation that only reads",
		"plan.run_code({code: ''})":                             "is no write",
		"plan.get_payment({id: 'a'})":                           "is no write",
		"\n\nplan.refund_payment({id: 'a', amount: 5})":         `line 3, step 1 (refund_payment): $.amount: unknown argument; did you mean \"partial_amount\"`,
		"plan.refund_payment({id: 'a'}); throw 1":               "no plan was made",
		"return 'x'.repeat(5000)":                               "response_too_large",
	} {
		if got := w.script(code); !strings.Contains(got, want) || shop.Field(t, got, "error.code") == "" {
			t.Errorf("%s\ngave %s", code, got)
		}
	}
	w.caller.Profile = catalog.ProfileStandard
	shop.WantCode(t, w.script(threeRefunds), "tool_not_found")
	w.wantWrites()
}

func TestOneApprovalRunsEachStepOnce(t *testing.T) {
	w := newWorld(t, approval.Ask, nil)
	preview, running := w.plan(threeRefunds)
	if shop.Field(t, preview, "totals") != "3.30 EUR" || !strings.Contains(preview, `"payees":["cus_a","cus_b","cus_c"]`) || shop.Field(t, preview, "result") != "planned" {
		t.Error(preview)
	}
	w.run(running, "approval_pending")
	w.approve(preview)
	w.caller.User = "eve"
	w.run(running, "confirmation_invalid")
	w.caller.User = "ann"
	w.wantWrites()

	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() { w.call(catalog.PlanTool, running, approval.Reply{}) })
	}
	callers.Wait()
	w.restart()
	if report := w.run(running, "done done done"); shop.Field(t, report, "steps.id") != "made_1" || shop.Field(t, report, "complete") != "true" {
		t.Error(report)
	}
	w.run(shop.With("{}", catalog.TokenArg, shop.Field(t, preview, catalog.TokenArg), catalog.KeyArg, "another"), "done done done")
	w.wantWrites("a/refund", "b/refund", "c/refund")

	again, _ := w.plan(threeRefunds)
	if !strings.Contains(again, "Step 3: This same action already completed") {
		t.Error(again)
	}
	w.run(shop.With("{}", catalog.TokenArg, shop.Field(t, again, catalog.TokenArg), catalog.KeyArg, shop.Field(t, running, catalog.KeyArg)), "idempotency_conflict")
}

func TestAPlanStopsAtARefusalOrADoubtAndGoesOnFromThere(t *testing.T) {
	w := newWorld(t, approval.Token, nil)
	_, running := w.plan(threeRefunds)
	w.set(func() { w.status["b"] = http.StatusPaymentRequired })
	w.run(running, "done refused not_started")
	w.set(func() { w.status["b"] = http.StatusBadGateway })
	w.restart()
	w.run(running, "done unknown not_started")
	w.set(func() { clear(w.status) })
	w.run(running, "done unknown not_started")
	w.wantWrites("a/refund", "b/refund", "b/refund")

	unknown, err := w.ledger().List(t.Context(), ledger.Unknown, 1)
	if err == nil {
		err = w.ledger().Resolve(t.Context(), unknown[0].ID, ledger.Resolution{State: ledger.Completed, Result: result.Resolved().Record()})
	}
	if err != nil {
		t.Fatal(err)
	}
	w.run(running, "done done done")
	w.wantWrites("c/refund")
}

func TestALongPlanIsRunInParts(t *testing.T) {
	w := newWorld(t, approval.Token, nil)
	preview, _ := w.plan(threeRefunds)
	hurried := plan.Planner{Pipeline: w.pipeline}
	tool := planTool(false)
	tool.Name = "hurry"
	if err := w.pipeline.Handle(tool, tools{planner: hurried}.runPlan); err != nil {
		t.Fatal(err)
	}
	for _, id := range []string{"a", "b", "c"} {
		report := w.call("hurry", shop.With("{}", catalog.TokenArg, shop.Field(t, preview, catalog.TokenArg), catalog.KeyArg, "k"), approval.Reply{})
		if w.wantWrites(id + "/refund"); shop.Field(t, string(report.Body), "complete") != fmt.Sprint(id == "c") {
			t.Errorf("%s", report.Body)
		}
	}
}

func TestAPlanCannotChangeAfterItsApproval(t *testing.T) {
	for name, change := range map[string]func(*world){
		"the record": func(w *world) { w.set(func() { w.amount = "1.00" }) },
		"the request": func(w *world) {
			w.change = shop.On("refund_payment", func(t *catalog.Tool) { t.Request = new(*t.Request); t.Request.Server = "/live" })
			w.restart()
		},
		"the ledger": func(w *world) {
			w.mode = approval.Token
			w.restart()
			_, running := w.plan(`plan.refund_payment({id: "c", partial_amount: 1.1, reason: "fraud"})`)
			w.run(running, "done")
			w.wantWrites("c/refund")
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, approval.Ask, nil)
			preview, running := w.plan(threeRefunds)
			w.approve(preview)
			change(w)
			w.run(running, "confirmation_invalid")
			w.wantWrites()
		})
	}
}

func TestTheRestOfAStartedPlanIsHeldToWhatWasApproved(t *testing.T) {
	w := newWorld(t, approval.Token, nil)
	_, running := w.plan(threeRefunds)
	w.set(func() { w.status["b"] = http.StatusPaymentRequired })
	w.run(running, "done refused not_started")
	w.wantWrites("a/refund", "b/refund")
	w.set(func() { clear(w.status) })
	_, other := w.plan(`plan.refund_payment({id: "c", partial_amount: 1.1})`)
	w.run(other, "done")
	w.run(running, "done done refused")
	w.wantWrites("c/refund", "b/refund")
}

func TestAStepMayUseAnIDButNoAmountOrPayee(t *testing.T) {
	w := newWorld(t, approval.Ask, shop.On("refund_payment", func(t *catalog.Tool) {
		t.Args = append(slices.Clip(t.Args), catalog.Arg{Name: "destination_id", In: catalog.InField, Schema: `{}`}, catalog.Arg{Name: "user_id", In: catalog.InField, Schema: `{}`})
		t.Args[0].Schema, t.Args[0].Strict = `{"pattern":"^made_"}`, ""
	}))
	const first = `const made = plan.annotate_payment({id: "a"}); `
	for _, second := range []string{
		`{id: "made_0", partial_amount: made.amount}`, `{id: "made_0", partial_amount: made.id}`, `{id: "made_0", destination_id: made.id}`,
		`{id: "made_0", user_id: made.id}`, `{id: made.customer}`, `{id: {$from_step: 2, $path: "id"}}`,
	} {
		shop.WantCode(t, w.script(first+"plan.refund_payment("+second+")"), "invalid_input")
	}
	preview, running := w.plan(first + `plan.refund_payment({id: made.id, partial_amount: 1})
		const other = plan.annotate_payment({id: "b"}); plan.annotate_payment({id: other.id}); plan.annotate_payment({id: "c"})`)
	w.approve(preview, 3)
	w.run(running, "done done left_out left_out done")
	w.wantWrites("a", "made_1/refund", "c")
}

func TestCapsAndTiersHoldForTheWholePlan(t *testing.T) {
	w := newWorld(t, approval.Ask, shop.On("refund_payment", func(t *catalog.Tool) {
		t.Safety.Limit = &catalog.Limit{Name: "refunds", Amount: "partial_amount", Caps: []catalog.Cap{{PerCall: "10", PerDay: "30"}}, CallsPerDay: 5}
		t.Safety.Tiers = []catalog.Tier{{UpTo: "10", Approver: catalog.ApproverUnattended}, {UpTo: "20", Approver: catalog.ApproverRequester}, {Approver: catalog.ApproverSecond, Group: "finance"}}
	}))
	refunds := func(amounts string) string {
		return w.script(`[` + amounts + `].forEach((partial_amount, i) => plan.refund_payment({id: "p" + i, partial_amount}))`)
	}
	for amounts, want := range map[string]string{
		"5, 5": "Show this preview", "10, 10": "the user must approve", "10, 10, 10": "from the group finance",
		"10, 10, 10, 1": "this plan would pass the limit", "1, 1, 1, 1, 1, 1": "this plan would pass the limit", "1, 11": "step 2",
	} {
		if got := refunds(amounts); !strings.Contains(got, want) {
			t.Errorf("%s gave %s", amounts, got)
		}
	}
	twice := w.script(`for (const reason of ["fraud", "duplicate"]) plan.refund_payment({id: "a", partial_amount: 1, reason})`)
	if !strings.Contains(twice, "Step 2: This is the same action as step 1") || shop.Field(t, twice, "approval_id") == "" {
		t.Error(twice)
	}
	w.wantWrites()
}

func TestTheClientsFormShowsEveryStep(t *testing.T) {
	w := newWorld(t, approval.Ask, nil)
	w.caller.CanAsk = true
	_, running := w.plan(threeRefunds)
	question := w.call(catalog.PlanTool, running, approval.Reply{}).Question
	for _, want := range []string{"3.30 EUR", "Step 3: ", "/payments/c/refund"} {
		if !strings.Contains(question.Message, want) {
			t.Errorf("want %q in:\n%s", want, question.Message)
		}
	}
	shop.WantCode(t, string(w.call(catalog.PlanTool, running, approval.Reply{State: question.State, Answer: approval.No}).Body), "declined")
	_, other := w.plan(strings.Replace(threeRefunds, "1.10", "9", 1))
	shop.WantCode(t, string(w.call(catalog.PlanTool, other, approval.Reply{State: question.State, Answer: approval.Yes}).Body), "confirmation_invalid")
	w.wantWrites()
	w.call(catalog.PlanTool, running, approval.Reply{State: question.State, Answer: approval.Yes})
	w.wantWrites("a/refund", "b/refund", "c/refund")
}

func TestAPlansArgumentsAreNotStoredInClear(t *testing.T) {
	w := newWorld(t, approval.Token, shop.On("annotate_payment", func(t *catalog.Tool) {
		t.Args = append(slices.Clip(t.Args), catalog.Arg{Name: "password", In: catalog.InField, Schema: `{}`})
	}))
	_, running := w.plan(`plan.annotate_payment({id: "a", password: "hunter2-hunter2"})`)
	w.run(running, "done")
	files, _ := filepath.Glob(filepath.Join(w.state, "*"))
	for _, file := range files {
		if content, _ := os.ReadFile(file); bytes.Contains(content, []byte("hunter2")) {
			t.Errorf("%s has the password", file)
		}
	}
}
