package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

const (
	whatshotBase = "/api/v1"
	historyRows  = 10_000
	pageRows     = 200

	envelopeMeta = `"meta":{"requestId":"bench","contractVersion":"1"}`
	capabilities = `{"data":{"backend":{"name":"bench","version":"1"},"boardKeyVersion":1,"profiles":["core-read","history-read"],` +
		`"features":{"sources":true,"sourceSchema":true,"current":true,"history":true,"historySearch":true,"trendSeries":true,"coverage":true,"kinds":["hotlist"]},` +
		`"limits":{"maxResultItems":200,"maxBatchTargets":12,"defaultHistoryDays":7,"maxHistoryDays":365}},` + envelopeMeta + `}`
)

// historyPages invents WhatsHot's search results, by the cursor that asks for each page.
func historyPages() map[string][]byte {
	pages, cursor := map[string][]byte{}, ""
	for first := 0; first < historyRows; first += pageRows {
		rows := make([]string, pageRows)
		for i := range rows {
			rows[i] = sighting(first + i)
		}
		next, more := strconv.Itoa(first+pageRows), first+pageRows < historyRows
		nextJSON := "null"
		if more {
			nextJSON = strconv.Quote(next)
		}
		pages[cursor] = fmt.Appendf(nil, `{"data":{"items":[%s],"nextCursor":%s,"truncated":%t,"asOf":"2026-01-08T00:00:00Z",`+
			`"coverage":{"historyEnabled":true,"complete":true,"limitations":[]}},%s}`, strings.Join(rows, ","), nextJSON, more, envelopeMeta)
		cursor = next
	}
	return pages
}

// sighting is one of 500 topics on one of 8 sites, newest first.
func sighting(n int) string {
	at := func(minutesAgo int) string {
		return time.Date(2026, 1, 8, 0, 0, 0, 0, time.UTC).Add(-time.Duration(minutesAgo) * time.Minute).Format(time.RFC3339)
	}
	topic := n % 500
	return fmt.Sprintf(`{"kind":"hotlist","site":"site%d","boardKey":"hot","evidenceId":"row-%d","itemId":"topic-%[3]d","captureId":"capture-%[4]d",`+
		`"title":"Comet number %[3]d 彗星","url":"https://example.com/%[3]d","description":"A comet was seen again","rank":%[5]d,"hot":%[6]d,`+
		`"updateTime":%[7]q,"observedAt":%[7]q,"firstSeenAt":%[8]q,"lastSeenAt":%[9]q}`,
		topic%8, n, topic, n/50, 1+n%50, 100+n*37%9000, at(n/4), at(historyRows/4+topic), at(topic/4))
}
