package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/builtin"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

func TestConnectionStatus(t *testing.T) {
	s := start(t, nil)
	s.Caller.User, s.Caller.Principal = "user_1", "user"
	status := s.raw("connection_status", object{})
	for path, want := range map[string]string{
		"user_id": "user_1", "user_name": "<nil>", "account_id": "<nil>", "account_title": "<nil>", "principal_type": "user",
		"permission_profile": "admin", "granted_scopes": "*", "tool_categories.products": "5", "pending_review_count": "0",
		"tool_count": fmt.Sprint(len(s.operations())), "server_version": "0.0.1", "api_version_date": "2025-01-01",
		"registry_generator_version": "mcpgen-1",
	} {
		same(t, path, status.at(path), want)
	}
	same(t, "the length of the document's hash", len(status.at("openapi_sha256")), 64)
	s.Caller.Profile = catalog.ProfileReadOnly
	same(t, "the read-only product tools", s.raw("connection_status", object{}).at("tool_categories.products"), "2")
	same(t, "the requests sent", len(s.Requests()), 0)
}

// shop has two pages of products, a plan and a member. Its payments are out of order.
func shop(w http.ResponseWriter, r *http.Request) {
	body, ok := map[string]string{
		"/products":     `{"data":[{"id":"prod_1","title":"Silver"}],"page_info":{"end_cursor":"next"}}`,
		"/productsnext": `{"data":[{"id":"prod_2","title":"Gold Club"}],"page_info":{"end_cursor":null}}`,
		"/plans":        `{"data":[{"id":"plan_1","title":"","internal_notes":"old gold"}]}`,
		"/members":      `{"data":[{"id":"mber_1","user":{"name":null,"username":"goldie"}}]}`,
		"/users/user_1": `{"id":"user_1","name":"Ann"}`,
		"/plans/plan_1": `{"id":"plan_1"}`,
	}[r.URL.Path+r.URL.Query().Get("after")]
	if !ok {
		servertest.Reply(404, `{"error":{"message":"not here"}}`)(w, r)
		return
	}
	servertest.Reply(200, body)(w, r)
}

func TestSearchPagesAndAdmitsWhatItMissed(t *testing.T) {
	s := start(t, shop)
	unbound := s.raw("search", object{"query": "gold"})
	contains(t, unbound.at("incomplete"), "products_list failed: account_required")
	s.Requests()

	s.Caller.Account = "biz_1"
	found := s.raw("search", object{"query": " GOLD "})
	same(t, "the titles", found.at("results.title"), "Gold Club (product) old gold (plan) goldie (member)")
	contains(t, found.text, `{"id":"prod_2","title":"Gold Club (product)","url":"https://whop.com/dashboard"}`)
	contains(t, found.at("incomplete"), "payments_list failed", "not here")
	for _, r := range s.Requests() {
		contains(t, r.Line, "company_id=biz_1")
	}
}

func TestSearchIsBounded(t *testing.T) {
	s := start(t, func(w http.ResponseWriter, r *http.Request) {
		rows := strings.Repeat(`{"id":"x"},`, 19) + `{"id":"x"}`
		servertest.Reply(200, fmt.Sprintf(`{"data":[%s],"page_info":{"end_cursor":"%s+"}}`, rows, r.URL.Query().Get("after")))(w, r)
	})
	s.Caller.Account = "biz_1"
	same(t, "the results of an empty query", len(strings.Fields(s.raw("search", object{"query": ""}).at("results.id"))), 50)
	s.Requests()
	none := s.raw("search", object{"query": "absent"})
	contains(t, none.text, `"results":[]`, "only the first pages")
	same(t, "the pages read", len(s.Requests()), 4*5)

	down := start(t, servertest.Reply(401, `{}`))
	down.Caller.Account = "biz_1"
	same(t, "a search in which all fails", down.raw("search", object{"query": "x"}).code(), "not_authenticated")
}

func TestFetchChoosesByPrefix(t *testing.T) {
	s := start(t, shop)
	same(t, "the record", s.raw("fetch", object{"id": "user_1"}).text,
		`{"id":"user_1","title":"user_1","text":"{\"id\":\"user_1\",\"name\":\"Ann\"}","url":"https://whop.com/dashboard"}`)
	s.Requests()
	for id, resource := range map[string]string{
		"prod_9": "products", "pass_9": "products", "plan_9": "plans", "pay_9": "payments", "mem_9": "memberships", "mber_9": "members",
	} {
		same(t, "fetching the absent "+id, s.raw("fetch", object{"id": id}).code(), "upstream_error")
		same(t, "its request", s.only(s.Requests()).Line, "GET /"+resource+"/"+id)
	}
	same(t, "an unknown prefix", s.raw("fetch", object{"id": "zzz_1"}).code(), "invalid_input")
	s.Caller.Scopes = []string{"access_pass:basic:read"}
	same(t, "a hidden tool", s.raw("fetch", object{"id": "plan_1"}).code(), "invalid_input")
}

type memorySink struct {
	got []builtin.Submission
	err error
}

func (m *memorySink) Submit(_ context.Context, s builtin.Submission) (string, error) {
	m.got = append(m.got, s)
	return "fbk_1", m.err
}

func TestFeedbackIsScrubbedAndGetsAReceipt(t *testing.T) {
	without := start(t, nil).names()
	same(t, "feedback tools without a sink", slices.Contains(without, "report_feedback") || slices.Contains(without, "ask_question"), false)

	sink := new(memorySink)
	s := startWithSink(t, sink, nil)
	s.Caller.User, s.Caller.ClientName, s.Caller.Header = "user_1", "editor", http.Header{"X-Whop-Plugin": {"market"}}
	receipt := s.raw("report_feedback", object{
		"content": "apik_Abcdefgh12 fails for ann@example.com with 4242 4242 4242 4242", "severity": "blocked", "workaround": "none",
	})
	same(t, "the receipt", receipt.at("submission_id")+" "+receipt.at("status"), "fbk_1 submitted")
	contains(t, s.raw("ask_question", object{"content": "why?", "intention": "a", "tool": "b", "modelType": "c"}).at("message"), "No answer")
	for _, refused := range []object{
		{}, {"content": " "}, {"content": strings.Repeat("x", 12001)}, {"content": "x", "intent": "y"}, {"content": "x", "severity": "blocked"},
	} {
		same(t, "a bad question", s.raw("ask_question", refused).code(), "invalid_input")
	}
	if len(sink.got) != 2 {
		t.Fatalf("the sink has %v", sink.got)
	}
	got := sink.got[0]
	same(t, "the content", got.Fields["content"], "[redacted] fails for [redacted] with [redacted]")
	same(t, "the sender", strings.Join([]string{got.Kind, got.UserID, got.ClientName, got.Attribution["x-whop-mcp-plugin-source"]}, " "), "report_feedback user_1 editor market")

	sink.err = errors.New("disk full")
	same(t, "a sink's failure", s.raw("ask_question", object{"content": "x"}).code(), "internal_error")
}
