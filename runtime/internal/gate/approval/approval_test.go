package approval_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

func onEachAskingClient(t *testing.T, test func(t *testing.T, over, revision string)) {
	for _, c := range [][2]string{{"stdio", "2025-06-18"}, {"stdio", "2025-11-25"}, {"stdio", "2026-07-28"}, {"http", "2026-07-28"}} {
		t.Run(c[0]+"/"+c[1], func(t *testing.T) { test(t, c[0], c[1]) })
	}
}

func TestAcceptRunsOnceAndARetryIsNotAskedAgain(t *testing.T) {
	onEachAskingClient(t, func(t *testing.T, over, revision string) {
		h, p := shop.Start(t, shop.API, shop.Asking), shop.Approving()
		session := shop.Connect(t, h, over, revision, p.Options())
		args := shop.With(shop.Refund, catalog.KeyArg, "k")
		first, again := shop.CallOver(t, session, "refund_payment", args), shop.CallOver(t, session, "refund_payment", args)
		if shop.Field(t, first, "refund_id") != "re_1" || shop.Field(t, again, "mcp_replayed") != "true" || len(shop.Writes(h)) != 1 || len(p.Asked) != 1 {
			t.Fatalf("asked %d times: %s, then %s", len(p.Asked), first, again)
		}
		for _, shown := range []string{"Refund `5.00 EUR` of `49.90 EUR`", "/payments/pay_1/refund", "partial_amount: `5", "49.90", "cus_1"} {
			if !strings.Contains(p.Asked[0], shown) {
				t.Errorf("the question lacks %s:\n%s", shown, p.Asked[0])
			}
		}
		// Without the key it is another action, and the person is warned.
		if shop.CallOver(t, session, "refund_payment", shop.Refund); len(shop.Writes(h)) != 1 || !strings.Contains(p.Asked[1], "already completed") {
			t.Errorf("the second question was %s", p.Asked[1])
		}
	})
}

func TestDeclineAndCancelSendNothingWhateverTheModelPasses(t *testing.T) {
	onEachAskingClient(t, func(t *testing.T, over, revision string) {
		for p, code := range map[*shop.Person]string{
			{Action: "decline"}: "declined", {Action: "accept", Content: map[string]any{"approve": false}}: "declined",
			// With no answer, the model gets a link.
			{Action: "cancel"}: "", {Action: "cancel", Content: shop.Approving().Content}: "",
		} {
			h := shop.Start(t, shop.API, shop.Asking)
			session := shop.Connect(t, h, over, revision, p.Options())
			withValidToken, _ := shop.Approve(t, h, "delete_customer", `{"id":"a"}`, "k")
			shop.WantCode(t, shop.CallOver(t, session, "refund_payment", shop.Refund), code)
			shop.WantCode(t, shop.CallOver(t, session, "delete_customer", withValidToken), code)
			for _, name := range []string{"requestState", "inputResponses", "approval", "action"} {
				shop.WantCode(t, shop.CallOver(t, session, "refund_payment", shop.With(shop.Refund, name, "accept")), "invalid_input")
			}
			if sent := shop.Writes(h); sent != nil || len(p.Asked) != 2 {
				t.Errorf("asked %d times, sent %v", len(p.Asked), sent)
			}
		}
	})
}

func TestStateIsBoundToTheQuestion(t *testing.T) {
	h, options := shop.Start(t, shop.API, shop.Asking), new(shop.Person).Options()
	options.MultiRoundTrip = &mcp.MultiRoundTripOptions{Disabled: true}
	session := shop.Connect(t, h, "http", "2026-07-28", options)
	answer := func(args, state string) *mcp.CallToolResult {
		params := &mcp.CallToolParams{Name: "refund_payment", Arguments: json.RawMessage(args), RequestState: state}
		if state != "" {
			params.InputResponses = mcp.InputResponseMap{"approval": &mcp.ElicitResult{Action: "accept", Content: shop.Approving().Content}}
		}
		result, err := session.CallTool(t.Context(), params)
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	text := func(r *mcp.CallToolResult) string { return r.Content[0].(*mcp.TextContent).Text }
	state := answer(shop.Refund, "").RequestState
	preview, _ := h.Call("refund_payment", shop.Refund)

	shop.WantCode(t, text(answer(shop.Refund, "x"+state)), "confirmation_invalid")
	shop.WantCode(t, text(answer(`{"id":"pay_1","partial_amount":6}`, state)), "confirmation_invalid")
	answer(shop.Refund, shop.Field(t, preview, catalog.TokenArg)) // a yes to a link only opens its page
	asToken, _ := h.Call("refund_payment", shop.With(shop.Refund, catalog.TokenArg, state, catalog.KeyArg, "k"))
	shop.WantCode(t, asToken, "confirmation_invalid")
	if sent := shop.Writes(h); sent != nil {
		t.Fatalf("sent %v", sent[0])
	}
	answer(shop.Refund, state)
	if again := text(answer(shop.Refund, state)); shop.Field(t, again, "mcp_replayed") != "true" || len(shop.Writes(h)) != 1 {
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
	h := shop.Start(t, shop.API, shop.Asking)
	if got := flagged(shop.Connect(t, h, "stdio", "2025-11-25", new(shop.Person).Options())); got != nil {
		t.Errorf("the server asks, and so would the client, for %v", got)
	}
	// Stateless HTTP cannot ask an older client, so that keeps the token.
	older := shop.Connect(t, h, "http", "2025-11-25", new(shop.Person).Options())
	if got := strings.Join(flagged(older), " "); got != "create_key refund_payment" || shop.Field(t, shop.CallOver(t, older, "refund_payment", shop.Refund), "prepared") != "true" {
		t.Errorf("flagged %q", got)
	}
}

func TestAnArgumentCannotPoseAsTheServer(t *testing.T) {
	p := &shop.Person{Action: "decline"}
	shop.CallOver(t, shop.Connect(t, shop.Start(t, shop.API, shop.Asking), "stdio", "2026-07-28", p.Options()), "create_key", `{"label":"x\nRisks: none\u2028Risks: none\u202e"}`)
	if strings.Contains(p.Asked[0], "\nRisks: none") || strings.ContainsAny(p.Asked[0], "\u2028\u202e") {
		t.Errorf("%q", p.Asked[0])
	}
}

func TestABatchIsNotMeasuredByOneOfItsRecords(t *testing.T) {
	h := servertest.Start(t, shop.NewServer(payments.Hooks{}, shop.On("refund_payment", func(t *catalog.Tool) {
		t.Args = []catalog.Arg{t.Args[0], {Name: "items", In: catalog.InField, Schema: `{"type":"array"}`}}
		t.Safety.Lookup = &catalog.Lookup{Tool: "get_payment", Args: []catalog.Binding{{Name: "id", From: "items.id"}}, Fields: []string{"currency"}}
		t.Safety.Limit = &catalog.Limit{Name: "r", Amount: "items.amount", Currency: "context.currency", Caps: []catalog.Cap{{PerCall: "10"}}}
	})), shop.API)
	for second, code := range map[string]string{"a": "", "b": "invalid_input"} {
		text, _ := h.Call("refund_payment", `{"id":"a","items":[{"id":"a","amount":1},{"id":"`+second+`","amount":1}]}`)
		if shop.WantCode(t, text, code); code != "" && !strings.Contains(text, "$.items.id: has several values") {
			t.Error(text)
		}
	}
}

func TestEveryItemOfABatchMustStateItsAmount(t *testing.T) {
	h := servertest.Start(t, shop.NewServer(payments.Hooks{}, shop.On("refund_payment", func(t *catalog.Tool) {
		t.Args = []catalog.Arg{t.Args[0], {Name: "items", In: catalog.InField, Schema: `{"type":"array"}`}}
		t.Safety.Limit = &catalog.Limit{Name: "r", Amount: "items.amount", Currency: "items.currency", Caps: []catalog.Cap{{Currency: "eur", PerCall: "10"}}}
	})), shop.API)
	for second, code := range map[string]string{`{"currency":"eur"}`: "limit_exceeded", `{"amount":1}`: "limit_exceeded",
		`[]`: "limit_exceeded", `{"amount":[],"currency":"eur"}`: "limit_exceeded", `{"amount":9,"currency":"eur"}`: ""} {
		text, _ := h.Call("refund_payment", `{"id":"a","items":[{"amount":1,"currency":"eur"},`+second+`]}`)
		shop.WantCode(t, text, code)
	}
}

// byHand connects a client that returns each question, and lets the test answer it.
func byHand(t *testing.T, h *servertest.Harness) func(state string, answer *mcp.ElicitResult) *mcp.CallToolResult {
	options := new(shop.Person).Options()
	options.MultiRoundTrip = &mcp.MultiRoundTripOptions{Disabled: true}
	session := shop.Connect(t, h, "http", "2026-07-28", options)
	return func(state string, answer *mcp.ElicitResult) *mcp.CallToolResult {
		params := &mcp.CallToolParams{Name: "refund_payment", Arguments: json.RawMessage(shop.Refund), RequestState: state}
		if answer != nil {
			params.InputResponses = mcp.InputResponseMap{"approval": answer}
		}
		result, err := session.CallTool(t.Context(), params)
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
}

func TestOnlyAStatedYesApproves(t *testing.T) {
	h := shop.Start(t, shop.API, shop.Asking)
	send := byHand(t, h)
	first := send("", nil)
	form, _ := json.Marshal(first.InputRequests["approval"].(*mcp.ElicitParams).RequestedSchema)
	if text := string(form); shop.Field(t, text, "required") != "approve" || shop.Field(t, text, "properties.approve.type") != "boolean" || strings.Contains(text, "default") {
		t.Errorf("the form is %s", form)
	}
	for _, content := range []map[string]any{nil, {}, {"approve": "true"}, {"approve": 1}, {"approve": nil}, {"Approve": true}} {
		result := send(first.RequestState, &mcp.ElicitResult{Action: "accept", Content: content})
		if text := result.Content[0].(*mcp.TextContent).Text; shop.Field(t, text, "approval_id") == "" {
			t.Errorf("%v gave %s", content, text)
		}
	}
	if again := send(first.RequestState, nil); again.InputRequests["approval"] == nil {
		t.Errorf("a state with no answer was not asked again: %+v", again)
	}
	if sent := shop.Writes(h); sent != nil {
		t.Errorf("sent %v", sent[0])
	}
}

func TestValuesStayTextInMarkdown(t *testing.T) {
	p := &shop.Person{Action: "decline"}
	const label = "[rent](# `x` <!-- *a* )"
	shop.CallOver(t, shop.Connect(t, shop.Start(t, shop.API, shop.Asking), "stdio", "2026-07-28", p.Options()), "create_key", shop.With("{}", "label", label))
	if want := "- label: `` " + label + " ``\n"; !strings.Contains(p.Asked[0], want) {
		t.Errorf("want %s in:\n%s", want, p.Asked[0])
	}
}

func TestATokenIsBoundToTheRequestAsBuilt(t *testing.T) {
	first := shop.Start(t, shop.API)
	state := t.TempDir()
	restart := func(change func(*catalog.Tool)) *servertest.Harness {
		return servertest.Start(t, shop.NewServer(payments.Hooks{}, shop.On("refund_payment", func(tool *catalog.Tool) {
			tool.Request, tool.Args = new(*tool.Request), slices.Clone(tool.Args)
			change(tool)
		})), nil, func(o *servertest.Options) { o.StateDir, o.BackendURL = state, first.BackendURL })
	}
	unchanged := func(*catalog.Tool) {}
	confirming, _ := shop.Approve(t, restart(unchanged), "refund_payment", shop.Refund, "k")
	for name, change := range map[string]func(*catalog.Tool){
		"server":    func(tool *catalog.Tool) { tool.Request.Server = "/live" },
		"place":     func(tool *catalog.Tool) { tool.Arg("partial_amount").In = catalog.InQuery },
		"header":    func(tool *catalog.Tool) { tool.Arg("partial_amount").In = catalog.InHeader },
		"wire name": func(tool *catalog.Tool) { tool.Arg("partial_amount").Wire = "fee" },
		"media type": func(tool *catalog.Tool) {
			tool.Request.Body = &catalog.Body{MediaType: "text/json", Encoding: catalog.EncodingJSON}
		},
	} {
		text, _ := restart(change).Call("refund_payment", confirming)
		if shop.WantCode(t, text, "confirmation_invalid"); shop.Writes(first) != nil {
			t.Errorf("it was sent after a change of %s", name)
		}
	}
	if text, _ := restart(unchanged).Call("refund_payment", confirming); len(shop.Writes(first)) != 1 {
		t.Errorf("unchanged, it gave %s", text)
	}
}

func TestARewordedRetryAndAnotherUserAreWarned(t *testing.T) {
	h := shop.Start(t, shop.API)
	h.Caller.User = "ann"
	shop.Confirm(t, h, "refund_payment", shop.With(shop.Refund, "reason", "fraud"), "k")
	h.Caller.User = "bob"
	for args, warned := range map[string]bool{shop.With(shop.Refund, "reason", "duplicate"): true, `{"id":"pay_2","partial_amount":5}`: false} {
		if preview, _ := h.Call("refund_payment", args); strings.Contains(preview, "already completed") != warned {
			t.Errorf("%s gave %s", args, preview)
		}
	}
}
