package main

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

// meta is a member of the list's own _meta, whose name has a dot.
func (d document) meta(t *testing.T, name string) string {
	t.Helper()
	var list struct {
		Result struct {
			Meta map[string]string `json:"_meta"`
		}
	}
	must(t, json.Unmarshal([]byte(d), &list))
	return list.Result.Meta[metaPrefix+name]
}

func TestCapabilitiesChooseTheTools(t *testing.T) {
	hashes := map[string]bool{}
	for features, want := range map[string]string{
		coreFeatures: "get_capabilities get_current get_source_schema list_sources",
		historyFeatures: "analyze_hot_event analyze_newsflash_coverage get_capabilities get_current get_current_batch get_data_coverage " +
			"get_source_schema get_trend_series list_sources query_history search_history",
		coreFeatures + `,"navigation":true`: "fetch_category_hotlists get_capabilities get_current get_source_schema list_navigation list_sources",
	} {
		b := newBackend(t, success(capabilities(features)), nil)
		list := b.serve(t, "").list().body
		same(t, "the tools", strings.ReplaceAll(list.at("result.tools.name"), "whatshot_", ""), want)
		same(t, "the hash after a restart", b.serve(t, "").list().body.meta(t, "catalogHash"), list.meta(t, "catalogHash"))
		hashes[list.meta(t, "catalogHash")] = true
	}
	same(t, "the number of hashes", len(hashes), 3)
}

func TestTheSnapshotIsFrozen(t *testing.T) {
	b := newBackend(t, success(capabilities(coreFeatures)), nil)
	s := b.serve(t, "", "BACKEND_CAPABILITIES_TTL_SECONDS=0")
	same(t, "the name at start-up", b.last(t).Header.Get("X-Whatshot-Tool-Name"), "whatshot_get_capabilities")
	s.call("get_capabilities", "{}").has(t, map[string]string{
		"profiles": "core-read", "features.kinds": "hotlist newsflash", "features.history": "false", "limits.maxBatchTargets": "12",
	})
	same(t, "a tool that is off", s.call("query_history", "{}"), "Unknown tool: whatshot_query_history")
	same(t, "the requests after start-up", len(b.take()), 0)
}

func TestTheListCarriesMetaAndCacheHints(t *testing.T) {
	s := newBackend(t, success(capabilities(historyFeatures+`,"navigation":true`)), nil).serve(t, "")
	list := s.list().body
	var parsed struct {
		Result struct{ Tools []json.RawMessage }
	}
	must(t, json.Unmarshal([]byte(list), &parsed))
	same(t, "the number of tools", len(parsed.Result.Tools), 13)
	for _, text := range parsed.Result.Tools {
		tool := document(text)
		tool.has(t, map[string]string{
			"annotations.readOnlyHint": "true", "annotations.destructiveHint": "false", "annotations.idempotentHint": "true",
			"annotations.openWorldHint": "false", "inputSchema.additionalProperties": "false", "outputSchema.type": "object",
		})
		contains(t, tool, `"top.whatshot/catalogHash":"`+list.meta(t, "catalogHash")+`"`)
	}
	contains(t, list,
		`"top.whatshot/requiredCapability":"capabilities","top.whatshot/requiredScopes":[],"top.whatshot/toolAvailability":"universal"`,
		`"top.whatshot/requiredCapability":"historySearch","top.whatshot/requiredScopes":["data:read"],"top.whatshot/toolAvailability":"universal"`,
		`"top.whatshot/requiredCapability":"navigation","top.whatshot/requiredScopes":["data:read"],"top.whatshot/toolAvailability":"cloud"`)

	s.header = http.Header{"Mcp-Protocol-Version": {"2026-07-28"}, "Mcp-Method": {"tools/list"}}
	s.rpc("tools/list", `{"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}}`).
		body.has(t, map[string]string{"result.ttlMs": "300000", "result.cacheScope": "public"})
}

func TestRequestsCarryEveryDefault(t *testing.T) {
	b := newBackend(t, success(capabilities(historyFeatures+`,"navigation":true`)), failure(404, "UNKNOWN_SOURCE", false))
	s := b.serve(t, "")
	for _, c := range [][3]string{
		{"list_sources", `{"kind":null}`, "GET /sources?limit=50 "},
		{"get_source_schema", `{"site":"a/b 云"}`, "GET /sources/a%2Fb%20%E4%BA%91 "},
		{"get_current", `{"site":"a"}`, `POST /current {"boardKey":null,"freshness":"prefer_cache","limit":50,"site":"a"}`},
		{"get_current_batch", `{"targets":[{"site":"a"}]}`, `POST /current/batch {"freshness":"prefer_cache","limitPerBoard":50,"targets":[{"boardKey":null,"site":"a"}]}`},
		{"query_history", `{"since":"2027-01-01T00:00:00+00:00","limit":5.0}`, "GET /history?since=2027-01-01T00%3A00%3A00Z&limit=5 "},
		{"query_history", `{"since":"2027-01-01 08:00+08:00"}`, "GET /history?since=2027-01-01T08%3A00%3A00%2B08%3A00&limit=50 "},
		{"search_history", `{"keyword":" Ａ "}`, "GET /history/search?keyword=%20%EF%BC%A1%20&limit=50 "},
		{"get_trend_series", `{"site":"a","boardKey":"type=x&day=1","itemId":"i"}`, "GET /history/trends?site=a&boardKey=type%3Dx%26day%3D1&itemId=i&bucket=1h "},
		{"get_data_coverage", `{}`, "GET /coverage "},
		{"list_navigation", `{}`, "GET /navigation?limit=50 "},
		{"fetch_category_hotlists", `{"category":"c","freshness":"live"}`, `POST /category/current {"category":"c","freshness":"live","limitPerBoard":10,"limitSites":12}`},
	} {
		s.call(c[0], c[1])
		r := b.last(t)
		same(t, c[0], r.Method+" "+strings.TrimPrefix(r.RequestURI, "/api/v1")+" "+r.body, c[2])
		same(t, "the headers", r.Header.Get("Accept")+" "+r.UserAgent()+" "+r.Header.Get("X-Whatshot-Tool-Name"), "application/json whatshot-mcp/0.4.2 whatshot_"+c[0])
	}
}

func TestResultsAreUnwrappedAndCompleted(t *testing.T) {
	s := healthy(t, func(w http.ResponseWriter, r *http.Request) {
		success(map[string]string{
			"/api/v1/coverage": `{"historyEnabled":true,"complete":true,"earliestAvailableAt":"2027-01-01T08:00:00+00:00","latestAvailableAt":"2027-01-01T08:00:00.5+08:00"}`,
			"/api/v1/sources":  `{"truncated":false,"sources":[{"site":"a","title":"云","kinds":["hotlist","gold"],"enabled":true,"capabilities":["b c","b"]}]}`,
		}[r.URL.Path])(w, r)
	}).serve(t, "")
	same(t, "coverage", s.call("get_data_coverage", "{}"), `{"complete":true,"configuredSites":null,"earliestAvailableAt":"2027-01-01T08:00:00Z",`+
		`"historyEnabled":true,"latestAvailableAt":"2027-01-01T08:00:00.500000+08:00","limitations":[]}`)
	contains(t, s.call("list_sources", "{}"), `"capabilities":["b","b c"]`, `"kinds":["gold","hotlist"]`, `"title":"云"`, `"nextCursor":null`)
}

func TestBadArgumentsAreRefusedByName(t *testing.T) {
	b := healthy(t, nil)
	s := b.serve(t, "")
	b.take()
	for _, c := range [][3]string{
		{"get_current", `{}`, "site"},
		{"get_current", `{"site":"a","board_key":"hot"}`, "board_key"},
		{"get_current", `{"site":"a","limit":null}`, "limit"},
		{"get_current_batch", `{"targets":[]}`, "targets"},
		{"get_current_batch", `{"targets":[{"site":""}]}`, "targets.0.site"},
		{"list_sources", `{"limit":"5"}`, "limit"},
		{"list_sources", `{"cursor":"` + strings.Repeat("c", 4097) + `"}`, "cursor"},
		{"query_history", `{"since":"2027-01-01T00:00:00"}`, "since"},
		{"get_data_coverage", `{"site":"` + strings.Repeat("云", 121) + `"}`, "site"},
		{"analyze_hot_event", `{"keyword":"k","scanBudget":10001}`, "scanBudget"},
	} {
		if got := s.call(c[0], c[1]); !strings.HasPrefix(string(got), "INVALID_ARGUMENT: "+c[2]+": ") {
			t.Errorf("%s with %.80s answered %s", c[0], c[1], got)
		}
	}
	same(t, "the requests sent", len(b.take()), 0)
}

func TestBackendFailuresAreWordedAndNotRetried(t *testing.T) {
	for want, reply := range map[string]http.HandlerFunc{
		"INSUFFICIENT_SCOPE: No.":                           failure(403, "INSUFFICIENT_SCOPE", false),
		"RATE_LIMITED: No. (retryable)":                     failure(429, "RATE_LIMITED", true),
		"UPSTREAM_UNAVAILABLE: the backend answered 502":    servertest.Reply(502, "private page"),
		"UPSTREAM_UNAVAILABLE: the reply breaks the tool's": success(`{"historyEnabled":true,"complete":true,"unit":"private"}`),
		"UPSTREAM_UNAVAILABLE: the API's reply is larger":   success(`"` + strings.Repeat("private", 1000) + `"`),
	} {
		b := healthy(t, reply)
		s := b.serve(t, "backend.max_reply_bytes = 5000")
		b.take()
		got := string(s.call("get_data_coverage", "{}"))
		if !strings.HasPrefix(got, "Error executing tool whatshot_get_data_coverage: "+want) || strings.Contains(got, "private") || strings.Contains(got, b.URL) {
			t.Errorf("got %s, want %s", got, want)
		}
		if strings.Contains(want, "breaks") {
			contains(t, got, "$.data", "unit")
		}
		same(t, "the requests sent", len(b.take()), 1)
	}
}

func TestATimeoutSaysHowToAskForLess(t *testing.T) {
	got := formatError("whatshot_search_history", fault.New(fault.Timeout, "too slow"))
	contains(t, got, "UPSTREAM_UNAVAILABLE: too slow; ", "site", "boardKey", "period")
}

func TestToolsSettingsTakeEffect(t *testing.T) {
	b := newBackend(t, success(capabilities(historyFeatures, `"limits":{"maxHistoryDays":30}`)), paged(sightings(50)))
	s := b.serve(t, "[tools]\nmax_result_items = 10\ndefault_history_days = 2\nmax_analysis_scan_items = 25")
	s.call("query_history", `{"until":"2027-01-10T00:00:00Z"}`)
	same(t, "the query", b.last(t).URL.Query().Encode(), "limit=10&since=2027-01-08T00%3A00%3A00Z&until=2027-01-10T00%3A00%3A00Z")
	s.call("analyze_hot_event", `{"keyword":"k"}`).has(t, map[string]string{"scannedCount": "25", "analysisComplete": "false"})

	// Without an end, the window has at least the days that were set, but no more than the backend allows.
	for days, least := range map[string]time.Duration{"2": 2 * day, "90": 29 * day} {
		b.serve(t, "tools.default_history_days = "+days).call("query_history", "{}")
		since, err := time.Parse(time.RFC3339, b.last(t).URL.Query().Get("since"))
		must(t, err)
		if window := time.Since(since); window < least || window > least+day+time.Minute {
			t.Errorf("%s days give a window of %s", days, window)
		}
	}
	b.serve(t, "tools.default_history_days = 7").call("query_history", "{}")
	same(t, "the query with the backend's own default", b.last(t).URL.RawQuery, "limit=50")
}
