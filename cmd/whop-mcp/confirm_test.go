package main

import (
	"bytes"
	"encoding/json"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/uuid"
	"time"

	"github.com/mcpgen/mcpgen/generated/whop"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

const refundTool = "payments_refund"

var refund = object{"id": "pay_1", "partial_amount": 5}

// failingOnce answers the first write with the status, and all else with success.
func failingOnce(status int) http.HandlerFunc {
	var failed atomic.Bool
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet && !failed.Swap(true) {
			servertest.Reply(status, `{"error":{"message":"not now"}}`)(w, r)
			return
		}
		servertest.Reply(200, `{"id":"pay_1"}`)(w, r)
	}
}

func TestPrepareThenConfirm(t *testing.T) {
	s := start(t, servertest.Reply(200, `{"id":"pay_1","total":20}`))
	preview := s.call(refundTool, refund)
	same(t, "the preview being an error", preview.failed, false)
	for path, want := range map[string]string{
		"prepared": "true", "executed": "false", "operation": refundTool, "effect": "Refund a payment", "account_id": "<nil>",
		"arguments.intent_id": intentID, "request.body.partial_amount": "5", "context.total": "20",
	} {
		same(t, path, preview.at(path), want)
	}
	expires, err := time.Parse("2006-01-02T15:04:05.000Z", preview.at("expires_at"))
	must(t, err)
	same(t, "the token's life", time.Until(expires).Round(time.Minute), 5*time.Minute)
	same(t, "the writes before approval", len(s.writes()), 0)

	var echoed struct{ Arguments object }
	must(t, json.Unmarshal([]byte(preview.text), &echoed))
	confirmed := with(echoed.Arguments, object{"mcp_confirmation_token": preview.at("mcp_confirmation_token"), "intent": "yes"})
	same(t, "confirming without a key", s.raw(refundTool, confirmed).code(), "invalid_input")
	same(t, "the result", s.raw(refundTool, with(confirmed, object{"idempotency_key": "k"})).at("id"), "pay_1")
	sent := s.only(s.writes())
	same(t, "the request", sent.Line+" "+sent.Body, `POST /payments/pay_1/refund {"partial_amount":5}`)
	if key := header(sent, "Idempotency-Key"); uuid.Validate(key) != nil {
		t.Errorf("the API's key is %q, want a UUID", key)
	}
}

func TestATokenIsGoodForOneCallOnly(t *testing.T) {
	s := start(t, nil)
	s.Caller.User = "user_1"
	confirmed := s.prepare(refundTool, object{"id": "pay_1"}, "k")
	payload, _, _ := strings.Cut(confirmed["mcp_confirmation_token"].(string), ".")
	same(t, "other arguments", s.call(refundTool, with(confirmed, object{"id": "pay_2"})).code(), "confirmation_invalid")
	same(t, "another tool", s.call("payments_void", confirmed).code(), "confirmation_invalid")
	same(t, "a garbled signature", s.call(refundTool, with(confirmed, object{"mcp_confirmation_token": payload + ".!!"})).code(), "confirmation_invalid")
	s.Caller.User = "user_2"
	same(t, "another user", s.call(refundTool, confirmed).code(), "confirmation_invalid")
	s.Caller.User = "user_1"
	same(t, "the call itself", s.call(refundTool, confirmed).code(), "")
	same(t, "a second key", s.call(refundTool, with(confirmed, object{"idempotency_key": "k2"})).code(), "confirmation_invalid")
	s.only(s.writes())
}

func TestAKeyRunsOnce(t *testing.T) {
	s := start(t, servertest.Reply(200, `{"id":"pay_1"}`))
	confirmed := s.prepare(refundTool, refund, "k")
	var retries sync.WaitGroup
	for range 4 {
		retries.Go(func() { same(t, "a retry's result", s.call(refundTool, confirmed).at("id"), "pay_1") })
	}
	retries.Wait()
	same(t, "the key with a fresh token", s.call(refundTool, s.prepare(refundTool, refund, "k")).at("mcp_replayed"), "true")
	same(t, "the key with other arguments", s.call(refundTool, s.prepare(refundTool, object{"id": "pay_2"}, "k")).code(), "idempotency_conflict")
	s.only(s.writes())

	routine := object{"id": "prod_1", "title": "New", "idempotency_key": "k"}
	s.call("products_update", routine)
	same(t, "a routine write's retry", s.call("products_update", routine).at("mcp_replayed"), "true")
	s.only(s.writes())
}

func TestARequiredKeyIsRequiredWithoutApprovalToo(t *testing.T) {
	// Only the full server has such a tool, so one is made.
	server := whop.New(whop.Hooks{})
	server.Keep(func(tool *catalog.Tool) bool {
		tool.Safety.Idempotency = catalog.IdempotencyRequired
		return tool.Name == "products_update"
	})
	s := session{servertest.Start(t, server, nil), t}
	contains(t, s.call("products_update", object{"id": "prod_1"}).text, "invalid_input", "idempotency_key")
	same(t, "the call with a key", s.call("products_update", object{"id": "prod_1", "idempotency_key": "k"}).failed, false)
	s.only(s.writes())
}

func TestARefusalKeepsItsReasonAndFreesTheKey(t *testing.T) {
	s := start(t, failingOnce(400))
	refused := s.call(refundTool, s.prepare(refundTool, refund, "k"))
	same(t, "the code", refused.code(), "upstream_error")
	contains(t, refused.text, "not now")
	same(t, "the key's second use", s.call(refundTool, s.prepare(refundTool, object{"id": "pay_1"}, "k")).at("id"), "pay_1")
}

func TestAnUnknownOutcomeIsRetriedOnlyAfterANewPreview(t *testing.T) {
	s := start(t, failingOnce(500))
	confirmed := s.prepare(refundTool, refund, "k")
	same(t, "the first try", s.call(refundTool, confirmed).code(), "outcome_unknown")
	same(t, "a blind retry", s.call(refundTool, confirmed).code(), "outcome_unknown")
	first := s.only(s.writes())
	contains(t, s.call(refundTool, refund).at("warning"), "unknown")
	same(t, "the original key, approved again", s.call(refundTool, s.prepare(refundTool, refund, "k")).at("id"), "pay_1")
	same(t, "the API's key", header(s.only(s.writes()), "Idempotency-Key"), header(first, "Idempotency-Key"))
}

func TestEachCallIsAuditedWithoutItsArguments(t *testing.T) {
	var audit bytes.Buffer
	s := start(t, nil, func(o *servertest.Options) { o.Audit = &audit })
	s.Caller.User = "user_1"
	args := object{"account_id": "biz_1", "id": "wdrl_private"}
	confirmed := s.prepare("payouts_cancel", args, "k")
	s.call("payouts_cancel", confirmed)
	s.call("payouts_cancel", confirmed)
	s.call("payouts_cancel", with(confirmed, object{"id": "other"}))
	var outcomes []string
	for line := range strings.Lines(audit.String()) {
		contains(t, line, `"type":"mcp_audit"`, `"toolName":"payouts_cancel"`, `"operation":"POST /payouts/{id}/cancel"`,
			`"principalType":"business"`, `"userId":"user_1"`, `"accountId":"biz_1"`)
		lacks(t, line, "wdrl_private", "do it")
		outcomes = append(outcomes, result{text: line}.at("outcome"))
	}
	same(t, "the outcomes", strings.Join(outcomes, " "), "prepared executed replayed failed")
}
