// Package analysis holds WhatsHot's two analyses, which read history through the typed client.
package analysis

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"github.com/mcpgen/mcpgen/generated/whatshot"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

// maxIdlePages ends a scan whose backend keeps sending cursors without rows.
const maxIdlePages = 20

// Analyses implements whatshot.Functions.
type Analyses struct {
	// PageSize is the most rows that the backend gives at once.
	PageSize int64
}

type row = whatshot.Evidence

// scan is the rows that an analysis has read, in the order of their event times.
type scan struct {
	rows     []row
	complete bool
	coverage whatshot.Coverage
}

// eventTime is when the row's item first appeared.
func eventTime(r *row) time.Time { return *cmp.Or(r.FirstSeenAt, &r.ObservedAt) }

// lastTime is when the row's item was last seen, which is never before it appeared.
func lastTime(r *row) time.Time {
	last := *cmp.Or(r.LastSeenAt, &r.ObservedAt)
	if first := eventTime(r); first.After(last) {
		return first
	}
	return last
}

// inOrder sorts by event time, and keeps ties as they came. Rows are large, so it sorts their places and moves each once.
func inOrder(rows []row) []row {
	places := make([]int, len(rows))
	for i := range places {
		places[i] = i
	}
	slices.SortFunc(places, func(a, b int) int { return cmp.Or(eventTime(&rows[a]).Compare(eventTime(&rows[b])), a-b) })
	sorted := make([]row, len(rows))
	for i, place := range places {
		sorted[i] = rows[place]
	}
	return sorted
}

func (a *Analyses) scan(ctx context.Context, q whatshot.WhatshotAnalyzeHotEventArgs, kind whatshot.ItemKind) (*scan, error) {
	args := whatshot.WhatshotSearchHistoryArgs{
		Keyword: q.Keyword, Site: q.Site.Value, BoardKey: q.BoardKey.Value, Since: q.Since.Value, Until: q.Until.Value, Kind: &kind,
	}
	s, budget, cursors := new(scan), int(*q.ScanBudget), map[string]bool{}
	var pages [][]row
	for idle, read := 0, 0; read < budget && idle < maxIdlePages; {
		args.Limit = new(min(a.PageSize, int64(budget-read)))
		page, err := whatshot.Client{}.WhatshotSearchHistory(ctx, args)
		if err != nil {
			return nil, err
		}
		if args.Cursor == nil {
			s.coverage = page.Coverage
		}
		s.coverage = merged(s.coverage, page.Coverage)
		kept := page.Items[:min(len(page.Items), budget-read)]
		pages, read = append(pages, kept), read+len(kept)
		if len(kept) == 0 {
			idle++
		} else {
			call.Progress(ctx, read, budget, "sightings read")
		}
		args.Cursor = page.NextCursor
		if args.Cursor == nil {
			s.complete = !page.Truncated && len(kept) == len(page.Items)
			break
		}
		if cursors[*args.Cursor] {
			return nil, fault.New(fault.UpstreamError, "the backend's cursors run in a circle")
		}
		cursors[*args.Cursor] = true
	}
	s.rows = inOrder(slices.Concat(pages...))
	return s, nil
}

// merged is what can be said of two pages' coverage together.
func merged(a, b whatshot.Coverage) whatshot.Coverage {
	both := whatshot.Coverage{
		HistoryEnabled: a.HistoryEnabled && b.HistoryEnabled, Complete: a.Complete && b.Complete,
		EarliestAvailableAt: a.EarliestAvailableAt, LatestAvailableAt: a.LatestAvailableAt, Limitations: []string{},
	}
	if t := b.EarliestAvailableAt; t != nil && (both.EarliestAvailableAt == nil || t.Before(*both.EarliestAvailableAt)) {
		both.EarliestAvailableAt = t
	}
	if t := b.LatestAvailableAt; t != nil && (both.LatestAvailableAt == nil || t.After(*both.LatestAvailableAt)) {
		both.LatestAvailableAt = t
	}
	if a.ConfiguredSites != nil && b.ConfiguredSites != nil {
		both.ConfiguredSites = distinct(slices.Concat(a.ConfiguredSites, b.ConfiguredSites))
	}
	for _, limitation := range slices.Concat(a.Limitations, b.Limitations) {
		if !slices.Contains(both.Limitations, limitation) {
			both.Limitations = append(both.Limitations, limitation)
		}
	}
	return both
}

func distinct(texts []string) []string {
	slices.Sort(texts)
	return append([]string{}, slices.Compact(texts)...)
}

func sites(rows []row) []string {
	names := make([]string, len(rows))
	for i := range rows {
		names[i] = rows[i].Site
	}
	return distinct(names)
}

// lifecycle runs from the first appearance of any item to the last sighting of any.
func (s *scan) lifecycle() (first, last *time.Time, hours *json.Number) {
	if len(s.rows) == 0 {
		return nil, nil, rounded(0)
	}
	begin, end := eventTime(&s.rows[0]), lastTime(&s.rows[0])
	for i := range s.rows {
		if t := lastTime(&s.rows[i]); t.After(end) {
			end = t
		}
	}
	return &begin, &end, rounded(end.Sub(begin).Seconds() / 3600)
}

// rounded keeps two decimals of the exact binary value, with ties to even.
func rounded(x float64) *json.Number {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'f', 2, 64), 64)
	return new(json.Number(strconv.FormatFloat(x, 'f', -1, 64)))
}
