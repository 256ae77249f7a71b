package main

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/internal/value"
)

// sighting is a row, made at a time of day in UTC. The members in more are added.
func sighting(id, site, item, title, at string, more ...string) string {
	own := fmt.Sprintf(`"kind":"hotlist","boardKey":"hot","evidenceId":%q,"site":%q,"itemId":%q,"title":%q,"observedAt":"2027-01-01T%s:00Z"`, id, site, item, title, at)
	return "{" + strings.Join(append(more, own), ",") + "}"
}

func sightings(count int) (rows []string) {
	for i := range count {
		rows = append(rows, sighting(strconv.Itoa(i), "a", "i", "t", "08:00"))
	}
	return rows
}

func page(rows []string, cursor, coverage string) http.HandlerFunc {
	return success(fmt.Sprintf(`{"items":[%s],"nextCursor":%s,"truncated":%t,"asOf":"2027-01-02T00:00:00Z","coverage":%s}`,
		strings.Join(rows, ","), cursor, cursor != "null", coverage))
}

// paged serves rows by limit and cursor.
func paged(rows []string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		from, _ := strconv.Atoi(r.URL.Query().Get("cursor"))
		limit, _ := strconv.Atoi(r.URL.Query().Get("limit"))
		to, cursor := min(from+limit, len(rows)), "null"
		if to < len(rows) {
			cursor = fmt.Sprintf(`"%d"`, to)
		}
		page(rows[from:to], cursor, coverage)(w, r)
	}
}

func TestHotEvent(t *testing.T) {
	const allDay = `"firstSeenAt":"2027-01-01T08:00:00Z","lastSeenAt":"2027-01-01T20:00:00Z"`
	s := healthy(t, paged([]string{
		sighting("e1", "a", "1", "t", "12:30", allDay, `"rank":4,"hot":"nan"`),
		sighting("e2", "b", "2", "t", "10:10", `"rank":2,"hot":"inf"`),
		sighting("e3", "b", "1", "t", "09:40", `"rank":1,"hot":"12万"`),
		sighting("e4", "b", "3", "t", "09:20", `"hot":" １,500.0 "`),
		sighting("e5", "a", "1", "t", "08:00", allDay, `"hot":20`),
	})).serve(t, "")
	s.call("analyze_hot_event", `{"keyword":"K","evidenceLimit":4}`).has(t, map[string]string{
		"summary.keyword": "K", "summary.firstSeenAt": "2027-01-01T08:00:00Z", "summary.lastSeenAt": "2027-01-01T20:00:00Z",
		"summary.durationHours": "12", "summary.durationApproximate": "false", "summary.sampleCount": "5", "summary.uniqueTopicCount": "4",
		"summary.platformCount": "2", "summary.peakRank": "1", "summary.averageRank": "2.33", "summary.peakHot": "1500",
		"timeline.time":        "2027-01-01T08:00:00Z 2027-01-01T09:00:00Z 2027-01-01T10:00:00Z 2027-01-01T12:00:00Z",
		"timeline.sampleCount": "1 2 1 1", "timeline.peakHot": "20 1500 <nil> <nil>",
		"evidence.evidenceId": "e1 e4 e3 e2", "analysisComplete": "true", "scannedCount": "5",
	})
	s.call("analyze_hot_event", `{"keyword":"K","evidenceLimit":0}`).has(t, map[string]string{"evidence": "", "scannedCount": "5"})
}

func TestNewsflashCoverage(t *testing.T) {
	b := healthy(t, paged([]string{
		sighting("e1", "c", "1", "Other", "09:00", `"lastSeenAt":"2027-01-01T09:07:30Z"`),
		sighting("e2", "a", "2", "【GROSSE】 news！", "08:30"),
		sighting("e3", "a", "3", "…", "08:20"),
		sighting("e4", "a", "4", "!?", "08:10"),
		sighting("e5", "b", "5", "Große News", "08:00"),
	}))
	b.serve(t, "").call("analyze_newsflash_coverage", `{"keyword":"k","site":"s","evidenceLimit":2}`).has(t, map[string]string{
		"events.canonicalTitle": "Große News !? … Other", "events.mentionCount": "2 1 1 1", "events.platforms": "a b a a c",
		"summary.eventCount": "4", "summary.mentionCount": "5", "summary.platformCount": "3", "summary.earliestPlatform": "b",
		"summary.durationHours": "1.12", "evidence.evidenceId": "e5 e4", // 1.125 rounds to even
	})
	r := b.last(t)
	same(t, "the search", r.Header.Get("X-Whatshot-Tool-Name")+" "+r.URL.Query().Encode(), "whatshot_search_history keyword=k&kind=newsflash&limit=200&site=s")
}

func TestAnAnalysisOfNothing(t *testing.T) {
	s := healthy(t, paged(nil)).serve(t, "")
	contains(t, s.call("analyze_hot_event", `{"keyword":"k"}`), `"timeline":[]`, `"evidence":[]`, `"firstSeenAt":null`, `"durationHours":0`, `"peakHot":null`)
	contains(t, s.call("analyze_newsflash_coverage", `{"keyword":"k"}`), `"events":[]`, `"evidence":[]`, `"earliestPlatform":null`)
}

func TestAScanKeepsToItsBudgetAndTheBackendsPageSize(t *testing.T) {
	b := newBackend(t, success(capabilities(historyFeatures, `"limits":{"maxResultItems":20}`)), paged(sightings(50)))
	s := b.serve(t, "")
	b.take()
	s.call("analyze_hot_event", `{"keyword":"k","scanBudget":45}`).has(t, map[string]string{
		"scannedCount": "45", "analysisComplete": "false",
		"summary.firstSeenApproximate": "true", "summary.lastSeenApproximate": "true", "summary.durationApproximate": "true",
	})
	var limits []string
	for _, r := range b.take() {
		limits = append(limits, r.URL.Query().Get("limit"))
	}
	same(t, "the page sizes", strings.Join(limits, " "), "20 20 5")
	whole := s.call("analyze_hot_event", `{"keyword":"k","scanBudget":50}`)
	same(t, "a budget that just suffices", whole.at("analysisComplete"), "true")
	same(t, "the evidence by default", len(strings.Fields(whole.at("evidence.evidenceId"))), 30)
}

func TestAScanAlwaysEnds(t *testing.T) {
	b := healthy(t, func(w http.ResponseWriter, r *http.Request) {
		switch query := r.URL.Query(); {
		case query.Get("keyword") == "endless":
			page(nil, `"`+query.Get("cursor")+`x"`, coverage)(w, r)
		case query.Get("keyword") == "expired" && query.Has("cursor"):
			failure(409, "CURSOR_EXPIRED", false)(w, r)
		default:
			page(sightings(1), `"same"`, coverage)(w, r)
		}
	})
	s := b.serve(t, "")
	b.take()
	same(t, "an endless scan being complete", s.call("analyze_hot_event", `{"keyword":"endless"}`).at("analysisComplete"), "false")
	same(t, "its pages", len(b.take()), 20)
	contains(t, s.call("analyze_hot_event", `{"keyword":"circle","scanBudget":2}`), "whatshot_analyze_hot_event: UPSTREAM_UNAVAILABLE: ")
	same(t, "a failed page", s.call("analyze_hot_event", `{"keyword":"expired"}`), "Error executing tool whatshot_analyze_hot_event: CURSOR_EXPIRED: No.")
}

func TestCoverageIsMergedOverPages(t *testing.T) {
	healthy(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Has("cursor") {
			page(nil, "null", `{"historyEnabled":true,"complete":false,"earliestAvailableAt":"2027-01-01T07:00:00+08:00","configuredSites":["a"],"limitations":["x","y"]}`)(w, r)
			return
		}
		page(nil, `"2"`, `{"historyEnabled":true,"complete":true,"earliestAvailableAt":"2027-01-01T00:00:00Z","configuredSites":["b"],"limitations":["y"]}`)(w, r)
	}).serve(t, "").call("analyze_hot_event", `{"keyword":"k"}`).has(t, map[string]string{
		"coverage.complete": "false", "coverage.earliestAvailableAt": "2027-01-01T07:00:00+08:00", "coverage.latestAvailableAt": "<nil>",
		"coverage.configuredSites": "a b", "coverage.limitations": "y x",
	})
}

func TestTheRealBackendsGoldTrendIsReportedAsAContractBreak(t *testing.T) {
	const file = "../../../shared/whatshot/recorded/offcontract-trend-gold.json"
	text, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		t.Skipf("%s is absent: it is another party's and is not in the repository", file)
	}
	must(t, err)
	exchange, err := value.Decode(text)
	must(t, err)
	s := healthy(t, success(string(value.Append(nil, value.At(exchange, "response.body.data")[0])))).serve(t, "")
	contains(t, s.call("get_trend_series", `{"site":"mint","boardKey":"hot","itemId":"i"}`), "breaks the tool's contract", "$.data")
}
