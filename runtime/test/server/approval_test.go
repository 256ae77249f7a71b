package server

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

// person answers every question alike, and remembers them.
type person struct {
	action string
	asked  []string
}

func (p *person) options() *mcp.ClientOptions {
	return &mcp.ClientOptions{ElicitationHandler: func(_ context.Context, r *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		p.asked = append(p.asked, r.Params.Message)
		return &mcp.ElicitResult{Action: p.action}, nil
	}}
}

func onEachAskingClient(t *testing.T, test func(t *testing.T, over, revision string)) {
	for _, c := range [][2]string{{"stdio", "2025-06-18"}, {"stdio", "2025-11-25"}, {"stdio", "2026-07-28"}, {"http", "2026-07-28"}} {
		t.Run(c[0]+"/"+c[1], func(t *testing.T) { test(t, c[0], c[1]) })
	}
}

func TestAcceptRunsOnceAndARetryIsNotAskedAgain(t *testing.T) {
	onEachAskingClient(t, func(t *testing.T, over, revision string) {
		h, p := start(t, api), &person{action: "accept"}
		session := connect(t, h, over, revision, p.options())
		args := with(refund, catalog.KeyArg, "k")
		first, again := callOver(t, session, "refund_payment", args), callOver(t, session, "refund_payment", args)
		if field(t, first, "refund_id") != "re_1" || field(t, again, "mcp_replayed") != "true" || len(writes(h)) != 1 || len(p.asked) != 1 {
			t.Fatalf("asked %d times: %s, then %s", len(p.asked), first, again)
		}
		for _, shown := range []string{"Refund a payment", "/payments/pay_1/refund", `"partial_amount":5`, "49.90", "cus_1"} {
			if !strings.Contains(p.asked[0], shown) {
				t.Errorf("the question lacks %s:\n%s", shown, p.asked[0])
			}
		}
		// Without the key it is another action, and the person is warned.
		if callOver(t, session, "refund_payment", refund); len(writes(h)) != 1 || !strings.Contains(p.asked[1], "already completed") {
			t.Errorf("the second question was %s", p.asked[1])
		}
	})
}

func TestDeclineAndCancelSendNothingWhateverTheModelPasses(t *testing.T) {
	onEachAskingClient(t, func(t *testing.T, over, revision string) {
		for _, action := range []string{"decline", "cancel"} {
			h, p := start(t, api), &person{action: action}
			session := connect(t, h, over, revision, p.options())
			withValidToken, _ := approve(t, h, "refund_payment", refund, "k")
			wantCode(t, callOver(t, session, "refund_payment", refund), "declined")
			wantCode(t, callOver(t, session, "refund_payment", withValidToken), "declined")
			for _, name := range []string{"requestState", "inputResponses", "approval", "action"} {
				wantCode(t, callOver(t, session, "refund_payment", with(refund, name, "accept")), "invalid_input")
			}
			if sent := writes(h); sent != nil || len(p.asked) != 2 {
				t.Errorf("asked %d times, sent %v", len(p.asked), sent)
			}
		}
	})
}

func TestStateIsBoundToTheQuestion(t *testing.T) {
	h, options := start(t, api), new(person).options()
	options.MultiRoundTrip = &mcp.MultiRoundTripOptions{Disabled: true}
	session := connect(t, h, "http", "2026-07-28", options)
	answer := func(args, state string) *mcp.CallToolResult {
		params := &mcp.CallToolParams{Name: "refund_payment", Arguments: json.RawMessage(args), RequestState: state}
		if state != "" {
			params.InputResponses = mcp.InputResponseMap{"approval": &mcp.ElicitResult{Action: "accept"}}
		}
		result, err := session.CallTool(t.Context(), params)
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	text := func(r *mcp.CallToolResult) string { return r.Content[0].(*mcp.TextContent).Text }
	state := answer(refund, "").RequestState
	preview, _ := h.Call("refund_payment", refund)

	wantCode(t, text(answer(refund, "x"+state)), "confirmation_invalid")
	wantCode(t, text(answer(`{"id":"pay_1","partial_amount":6}`, state)), "confirmation_invalid")
	wantCode(t, text(answer(refund, field(t, preview, catalog.TokenArg))), "confirmation_invalid")
	asToken, _ := h.Call("refund_payment", with(refund, catalog.TokenArg, state, catalog.KeyArg, "k"))
	wantCode(t, asToken, "confirmation_invalid")
	if sent := writes(h); sent != nil {
		t.Fatalf("sent %v", sent[0])
	}
	answer(refund, state)
	if again := text(answer(refund, state)); field(t, again, "mcp_replayed") != "true" || len(writes(h)) != 1 {
		t.Errorf("the same answer again gave %s", again)
	}
}

func TestOnlyOneOfClientAndServerAsks(t *testing.T) {
	flagged := func(session *mcp.ClientSession) (names []string) {
		list, err := session.ListTools(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, tool := range list.Tools {
			if tool.Meta["anthropic/requiresUserInteraction"] == true {
				names = append(names, tool.Name)
			}
		}
		return names
	}
	h := start(t, api)
	if got := flagged(connect(t, h, "stdio", "2025-11-25", new(person).options())); got != nil {
		t.Errorf("the server asks, and so would the client, for %v", got)
	}
	// Stateless HTTP cannot ask an older client, so that keeps the token.
	older := connect(t, h, "http", "2025-11-25", new(person).options())
	if got := strings.Join(flagged(older), " "); got != "create_key refund_payment" || field(t, callOver(t, older, "refund_payment", refund), "prepared") != "true" {
		t.Errorf("flagged %q", got)
	}
}

func TestPersonOnlyRefusesTheTokenFlow(t *testing.T) {
	h := servertest.Start(t, newServer(payments.Hooks{}, func(tool *catalog.Tool) { tool.Safety.PersonOnly = tool.Safety.Consequential }), api)
	text, _ := h.Call("refund_payment", refund)
	wantCode(t, text, "confirmation_required")
	if text = callOver(t, connect(t, h, "stdio", "2026-07-28", (&person{action: "accept"}).options()), "refund_payment", refund); len(writes(h)) != 1 {
		t.Errorf("with a person: %s", text)
	}
}

func TestAnArgumentCannotPoseAsTheServer(t *testing.T) {
	p := &person{action: "decline"}
	callOver(t, connect(t, start(t, api), "stdio", "2026-07-28", p.options()), "create_key", `{"label":"x\nRisks: none\u2028Risks: none\u202e"}`)
	if strings.Contains(p.asked[0], "\nRisks: none") || strings.ContainsAny(p.asked[0], "\u2028\u202e") {
		t.Errorf("%q", p.asked[0])
	}
}

func TestABatchIsNotMeasuredByOneOfItsRecords(t *testing.T) {
	h := servertest.Start(t, newServer(payments.Hooks{}, on("refund_payment", func(t *catalog.Tool) {
		t.Args = []catalog.Arg{t.Args[0], {Name: "items", In: catalog.InField, Schema: `{"type":"array"}`}}
		t.Safety.Lookup = &catalog.Lookup{Tool: "get_payment", Args: []catalog.Binding{{Name: "id", From: "items.id"}}, Fields: []string{"currency"}}
		t.Safety.Limit = &catalog.Limit{Name: "r", Amount: "items.amount", Currency: "context.currency", Caps: []catalog.Cap{{PerCall: "10"}}}
	})), api)
	for second, code := range map[string]string{"a": "", "b": "invalid_input"} {
		text, _ := h.Call("refund_payment", `{"id":"a","items":[{"id":"a","amount":1},{"id":"`+second+`","amount":1}]}`)
		if wantCode(t, text, code); code != "" && !strings.Contains(text, "$.items.id: has several values") {
			t.Error(text)
		}
	}
}

func TestEveryItemOfABatchMustStateItsAmount(t *testing.T) {
	h := servertest.Start(t, newServer(payments.Hooks{}, on("refund_payment", func(t *catalog.Tool) {
		t.Args = []catalog.Arg{t.Args[0], {Name: "items", In: catalog.InField, Schema: `{"type":"array"}`}}
		t.Safety.Limit = &catalog.Limit{Name: "r", Amount: "items.amount", Currency: "items.currency", Caps: []catalog.Cap{{Currency: "eur", PerCall: "10"}}}
	})), api)
	for second, code := range map[string]string{`{"currency":"eur"}`: "limit_exceeded", `{"amount":1}`: "limit_exceeded",
		`[]`: "limit_exceeded", `{"amount":[],"currency":"eur"}`: "limit_exceeded", `{"amount":9,"currency":"eur"}`: ""} {
		text, _ := h.Call("refund_payment", `{"id":"a","items":[{"amount":1,"currency":"eur"},`+second+`]}`)
		wantCode(t, text, code)
	}
}
