package main

import (
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/mcpgen/mcpgen/runtime/servertest"
)

func backend(key string, timeout time.Duration, maxReplyBytes int64) func(*servertest.Options) {
	return func(o *servertest.Options) {
		o.APIKey, o.Timeout, o.MaxReplyBytes = key, timeout, maxReplyBytes
	}
}

func TestRequestsHaveBracketsThePinAndAttribution(t *testing.T) {
	s := start(t, nil)
	s.Caller.ClientName, s.Caller.Header = " Édi\ttor ", http.Header{"X-Whop-Plugin": {strings.Repeat("p", 200)}}
	s.call("payments_list", object{"company_id": "biz_1", "product_ids": []string{"prod_1", "prod_2"}, "after": nil})
	r := s.only(s.Requests())
	same(t, "the request", r.Line, "GET /payments?company_id=biz_1&product_ids%5B%5D=prod_1&product_ids%5B%5D=prod_2")
	for name, want := range map[string]string{
		"Api-Version-Date": "2025-01-01", "User-Agent": "whop-mcp/0.0.1", "Idempotency-Key": "",
		"x-whop-mcp-client":      "whop-mcp/0.0.1; profile=admin; transport=http",
		"x-whop-mcp-client-name": "ditor", "x-whop-mcp-plugin-source": strings.Repeat("p", 128),
	} {
		same(t, name, header(r, name), want)
	}
}

func TestIntentIsRequiredOnOperationsOnly(t *testing.T) {
	s := startWithSink(t, new(memorySink), nil)
	operations := len(s.operations())
	for i, tool := range s.List() {
		listing := result{text: string(tool)}
		same(t, "intent on "+listing.at("name"), strings.Contains(listing.at("inputSchema.required"), "intent intent_id"), i < operations)
	}
	for _, given := range []object{
		{}, {"intent": " \n", "intent_id": intentID}, {"intent": "x"}, {"intent": "x", "intent_id": "1234"},
		{"intent": "x", "intent_id": "00000000-0000-0000-0000-000000000000"},
	} {
		same(t, fmt.Sprint(given), s.raw("payments_get", with(given, object{"id": "pay_1"})).code(), "invalid_input")
	}
	same(t, "the requests sent", len(s.Requests()), 0)
}

func intentOf(t *testing.T, r *servertest.Request) result {
	t.Helper()
	text, err := base64.RawURLEncoding.DecodeString(header(r, "X-Whop-MCP-Context"))
	must(t, err)
	return result{text: string(text)}
}

func TestIntentTravelsOnlyInItsHeader(t *testing.T) {
	s := start(t, nil)
	args := object{"id": "prod_1", "title": "New", "intent": "rename «it»", "intent_id": strings.ToUpper(intentID)}
	s.raw("products_update", args)
	first := s.only(s.Requests())
	same(t, "the request", first.Line+" "+first.Body, `PATCH /products/prod_1 {"title":"New"}`)
	for name, want := range map[string]string{
		"version": "1", "intent": "rename «it»", "intent_id": intentID, "intent_char_count": "11", "intent_truncated": "false", "tool_name": "products_update",
	} {
		same(t, name, intentOf(t, first).at(name), want)
	}
	s.raw("products_update", args)
	if id := intentOf(t, first).at("tool_call_id"); id == intentOf(t, s.only(s.Requests())).at("tool_call_id") {
		t.Errorf("two calls have the id %q", id)
	}
}

func TestLongIntentIsCutToFit(t *testing.T) {
	s := start(t, nil)
	for _, character := range []string{"a", "界", "😀", `"`, "\x01"} {
		s.call("payments_get", object{"id": "pay_1", "intent": strings.Repeat(character, 9000)})
		r := s.only(s.Requests())
		sent, size := intentOf(t, r), len(header(r, "X-Whop-MCP-Context"))
		kept := sent.at("intent")
		full := len(kept)+len(character) > 4096 || size > 6990
		if len(kept) > 4096 || size > 7000 || !full || kept != strings.Repeat(character, utf8.RuneCountInString(kept)) {
			t.Errorf("of %q, %d bytes were kept in a header of %d", character, len(kept), size)
		}
		same(t, "the count and mark", sent.at("intent_char_count")+" "+sent.at("intent_truncated"), "9000 true")
	}
}

func TestAnUnboundConnectionMustNameItsAccount(t *testing.T) {
	s := start(t, nil)
	contains(t, s.listing("products_list").at("inputSchema.required"), "company_id")
	same(t, "no account", s.call("products_list", nil).code(), "account_required")
	same(t, "a malformed account", s.call("products_list", object{"company_id": "acme"}).code(), "invalid_input")
	same(t, "the requests sent", len(s.Requests()), 0)
	same(t, "the shared account", s.call("products_list", object{"company_id": "global"}).code(), "")
	same(t, "a null that the API allows", s.call("memberships_list", object{"company_id": nil}).code(), "")
	same(t, "free-form metadata", s.call("memberships_update", object{"id": "mem_1", "metadata": object{"account_id": 7}}).code(), "")
}

func TestABoundConnectionStaysInItsAccount(t *testing.T) {
	s := start(t, func(w http.ResponseWriter, r *http.Request) {
		servertest.Reply(200, fmt.Sprintf(`{"account_id":"biz_%s","hostname":"shop"}`, strings.TrimPrefix(r.URL.Path, "/payment_method_domains/")))(w, r)
	})
	s.Caller.Account = "biz_1"
	lacks(t, s.listing("products_list").at("inputSchema.required"), "company_id")
	s.call("products_list", nil)
	same(t, "the request", s.only(s.Requests()).Line, "GET /products?company_id=biz_1")
	same(t, "the preview's account", s.call("payouts_cancel", object{"id": "wdrl_1"}).at("arguments.account_id"), "biz_1")
	for _, other := range []string{"biz_2", "global"} {
		same(t, other, s.call("products_list", object{"company_id": other}).code(), "account_mismatch")
	}
	same(t, "the requests sent", len(s.Requests()), 0)
	same(t, "its own record", s.call("payment-method-domains_get", object{"id": "1"}).at("hostname"), "shop")
	foreign := s.call("payment-method-domains_get", object{"id": "2"})
	same(t, "another's record", foreign.code(), "account_mismatch")
	lacks(t, foreign.text, "shop")
}

func TestIdsAreEscapedAndNotGuessed(t *testing.T) {
	s := start(t, nil)
	for id, want := range map[string]string{"me": "GET /users/me", "some.name": "GET /users/some.name", "a/b?c": "GET /users/a%2Fb%3Fc"} {
		s.call("users_get", object{"id": id})
		same(t, id, s.only(s.Requests()).Line, want)
	}
	same(t, "a dot segment", s.call("users_get", object{"id": ".."}).code(), "invalid_input")
}

func TestArgumentsAreFullyChecked(t *testing.T) {
	s := start(t, nil)
	for _, c := range []struct {
		tool, mentions string
		args           object
	}{
		{"payments_refund", "partial_amount", object{"id": "pay_1", "amount": 5}},
		{"payments_refund", "$.id", object{"id": ".."}},
		{"payments_list", "$.created_after", object{"company_id": "biz_1", "created_after": "yesterday"}},
		{"memberships_extend", "$.days", object{"id": "mem_1", "days": 1.5}},
	} {
		refused := s.call(c.tool, c.args)
		same(t, fmt.Sprint(c.args), refused.code(), "invalid_input")
		contains(t, refused.text, c.mentions)
	}
	same(t, "the requests sent", len(s.Requests()), 0)
}

func TestRedactionHidesSecretsAndNothingElse(t *testing.T) {
	const ordinary = `"company_token_balance":5,"authorization_method":"pin","businessName":"Bearer of news","big":9007199254740993`
	s := start(t, servertest.Reply(200, `{`+ordinary+`,"api_key":"one1","n":{"cvc":"two2"},"note":"use whsec_Abcdefgh12 or server-key"}`),
		backend("server-key", time.Minute, 1<<20))
	got := s.call("payments_get", object{"id": "pay_1"}).text
	contains(t, got, ordinary, "use [redacted][mcp] or [redacted][mcp]")
	lacks(t, got, "one1", "two2")
}

func TestANewSecretIsShownOnce(t *testing.T) {
	const secret = "apik_Abcdefgh12_secret"
	key := object{"name": "ci", "resource_id": "biz_1", "resource_type": "account", "permissions": object{"system_role": "admin"}}
	for tool, c := range map[string]struct {
		field string
		args  object
	}{
		"access-tokens_create": {"token", object{"company_id": "biz_1"}},
		"api-keys_create":      {"secret_key", key},
		"companies_api_keys":   {"secret_key", object{"parent_company_id": "biz_1", "child_company_id": "biz_2"}},
	} {
		s := start(t, servertest.Reply(200, fmt.Sprintf(`{%q:%q}`, c.field, secret)))
		confirmed := s.prepare(tool, c.args, "k")
		same(t, "the secret from "+tool, s.call(tool, confirmed).at(c.field), secret)
		lacks(t, s.call(tool, confirmed).text+s.call("api-keys_get", object{"id": "1"}).text, secret)
	}
}

func TestFailuresKeepTheirReason(t *testing.T) {
	for _, c := range []struct {
		status        int
		message, code string
	}{
		{401, "bad key", "not_authenticated"}, {403, "the scope x is missing", "missing_scope"}, {403, "suspended", "upstream_error"},
		{404, "no such payment", "upstream_error"}, {429, "slow down", "upstream_error"},
	} {
		s := start(t, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("X-Request-Id", "req_1")
			w.Header().Set("Retry-After", "120")
			servertest.Reply(c.status, fmt.Sprintf(`{"error":{"message":%q}}`, c.message))(w, r)
		})
		got := s.call("payments_get", object{"id": "pay_1"})
		same(t, c.message, fmt.Sprint(got.failed, got.code(), got.at("error.status"), got.at("error.request_id")), fmt.Sprint(true, c.code, fmt.Sprint(c.status), "req_1"))
		contains(t, got.at("error.message"), c.message)
		same(t, "the wait", got.at("error.retry_after_seconds"), "120")
		s.only(s.Requests())
	}
}

func TestLimitsFailAReadButNotAWriteThatSucceeded(t *testing.T) {
	s := start(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/products/slow":
			<-r.Context().Done()
		case "/products/text":
			_, _ = io.WriteString(w, "done")
		default:
			servertest.Reply(200, `"`+strings.Repeat("x", 2000)+`"`)(w, r)
		}
	}, backend("", time.Second, 1000))
	same(t, "a slow read", s.call("products_get", object{"id": "slow"}).code(), "timeout")
	same(t, "a large read", s.call("products_get", object{"id": "large"}).code(), "response_too_large")
	same(t, "a large write", s.call("products_update", object{"id": "large"}).at("executed"), "true")
	same(t, "a reply in plain text", s.call("products_update", object{"id": "text"}), result{text: "done"})
}
