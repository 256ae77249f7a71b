//go:build interop

package interop

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"testing"
	"time"
)

var whatshotEverything = whatshotEnvelope(whatshotObject{
	"backend": whatshotObject{"name": "mock", "version": "9"}, "boardKeyVersion": 1, "limits": whatshotObject{"maxResultItems": 150},
	"features": whatshotObject{
		"kinds": []string{"hotlist", "newsflash"}, "sources": true, "sourceSchema": true, "current": true, "batchCurrent": true,
		"history": true, "historySearch": true, "trendSeries": true, "coverage": true, "navigation": true,
	},
})

// whatshotHideFixes removes what our fixes to the analyses can change.
func whatshotHideFixes(result whatshotObject) {
	summary := result["summary"].(whatshotObject)
	if _, hotEvent := summary["peakRank"]; !hotEvent {
		delete(summary, "lastSeenAt")
		delete(summary, "durationHours")
	}
	delete(summary, "uniqueTopicCount")
	delete(result, "timeline")
}

func whatshotPick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// whatshotTime is often equal to another, and in any of several zones.
func whatshotTime(r *rand.Rand) string {
	t := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(r.IntN(60)) * 450 * time.Second)
	t = t.Add(whatshotPick(r, 0, 0, 0, 1500*time.Microsecond, 17*time.Second))
	return t.In(time.FixedZone("", 60*whatshotPick(r, 0, 0, 480, 345, -210))).Format(time.RFC3339Nano)
}

// whatshotRows makes a history. Unless items last, each is seen at one moment and has an id that no other site uses.
func whatshotRows(r *rand.Rand, kind string, itemsLast bool) []any {
	rows := make([]any, whatshotPick(r, 0, 1, 3, 8, 40, 450))
	for i := range rows {
		site, observed := whatshotPick(r, "alpha", "beta", "Zeta", "云"), whatshotTime(r)
		row := whatshotObject{
			"kind": kind, "site": site, "boardKey": "hot", "evidenceId": strconv.Itoa(r.IntN(3 * len(rows))), "observedAt": observed,
			"itemId": site + strconv.Itoa(r.IntN(6)),
			"title":  whatshotPick(r, "Große News", "GROSSE\u3000news!", "【快讯】彗星", "快讯：彗星…", "ＡＢ", "a\x1fb", "a-b", "ΟΔΟΣ", "οδος", "İ", "i", "ﬁn", "FIN"),
		}
		optional := whatshotObject{
			"rank": 1 + r.IntN(50), "url": "https://example.com/?a=1&b=<2>", "publishedAt": whatshotTime(r), "firstSeenAt": observed, "lastSeenAt": observed,
			"hot": whatshotPick[any](r, 0, -3, r.IntN(5000), r.Float64()*5000, "1,234", " 4999.0 ", "7e3", "0", "+8.", "1_0000", "１２０００", "12万", "0x10", ""),
		}
		if itemsLast {
			row["itemId"], optional["firstSeenAt"], optional["lastSeenAt"] = strconv.Itoa(r.IntN(6)), whatshotTime(r), whatshotTime(r)
		} else if r.IntN(10) == 0 {
			row["title"] = "？ …" // nothing is left of it, so its id stands in
		}
		for _, name := range []string{"rank", "url", "publishedAt", "firstSeenAt", "lastSeenAt", "hot"} {
			if r.IntN(4) > 0 {
				row[name] = optional[name]
			}
		}
		rows[i] = row
	}
	return rows
}

// whatshotPages serves the rows in pages of uneven size and coverage, the same to each server.
func whatshotPages(seed uint64, rows []any) func(*http.Request) (int, any) {
	return func(request *http.Request) (int, any) {
		from, _ := strconv.Atoi(request.URL.Query().Get("cursor"))
		limit, _ := strconv.Atoi(request.URL.Query().Get("limit"))
		r := rand.New(rand.NewPCG(seed, uint64(from)+1))
		to := min(len(rows), from+min(limit, whatshotPick(r, 2, 30, 200)))
		page := whatshotObject{"items": rows[from:to], "truncated": r.IntN(8) == 0, "asOf": whatshotTime(r), "coverage": whatshotObject{
			"historyEnabled": r.IntN(9) > 0, "complete": r.IntN(4) > 0,
			"earliestAvailableAt": whatshotPick[any](r, nil, whatshotTime(r)), "latestAvailableAt": whatshotPick[any](r, nil, whatshotTime(r)),
			"configuredSites": whatshotPick(r, nil, []string{}, []string{"beta", "alpha"}, []string{"Zeta", "beta"}),
			"limitations":     whatshotPick(r, []string{}, []string{"y", "x", "y"}, []string{"z"}),
		}}
		if to < len(rows) {
			page["nextCursor"], page["truncated"] = strconv.Itoa(to), true
		}
		return http.StatusOK, whatshotEnvelope(page)
	}
}

func TestWhatshotAgreesOnRandomHistories(t *testing.T) {
	pair := startWhatshotPair(t, whatshotPrograms(t), whatshotEverything)
	for seed := range uint64(200) {
		for kind, tool := range map[string]string{"hotlist": "analyze_hot_event", "newsflash": "analyze_newsflash_coverage"} {
			t.Run(fmt.Sprint(kind, seed), func(t *testing.T) {
				r, itemsLast := rand.New(rand.NewPCG(seed, 0)), seed%2 == 1
				pages := whatshotPages(seed, whatshotRows(r, kind, itemsLast))
				args := whatshotObject{"keyword": "彗星"}
				if r.IntN(4) > 0 {
					args["scanBudget"], args["evidenceLimit"] = whatshotPick(r, 1, 8, 39, 201, 10000), whatshotPick(r, 0, 1, 2, 3, 4, 5, 200)
				}
				var hide func(whatshotObject)
				if itemsLast {
					hide = whatshotHideFixes
				}
				if pair.compare(t, tool, args, pages, hide) == nil {
					t.Error("both servers failed")
				}
			})
		}
	}
}
