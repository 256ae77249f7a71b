package analysis

import (
	"cmp"
	"context"
	"strings"
	"unicode"

	"golang.org/x/text/cases"

	"github.com/mcpgen/mcpgen/generated/whatshot"
)

const punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~，。！？；：、“”‘’（）【】《》—…"

// WhatshotAnalyzeNewsflashCoverage groups a keyword's newsflashes into events.
func (a *Analyses) WhatshotAnalyzeNewsflashCoverage(ctx context.Context, args whatshot.WhatshotAnalyzeNewsflashCoverageArgs) (whatshot.NewsflashCoverageAnalysisData, error) {
	s, err := a.scan(ctx, whatshot.WhatshotAnalyzeHotEventArgs(args), whatshot.ItemKindNewsflash)
	if err != nil {
		return whatshot.NewsflashCoverageAnalysisData{}, err
	}
	events := eventsOf(s.rows)
	summary := whatshot.NewsflashCoverageSummary{
		Keyword: args.Keyword, FirstSeenApproximate: !s.complete, LastSeenApproximate: !s.complete, DurationApproximate: !s.complete,
		EventCount: int64(len(events)), MentionCount: int64(len(s.rows)), PlatformCount: int64(len(sites(s.rows))),
	}
	summary.FirstSeenAt, summary.LastSeenAt, summary.DurationHours = s.lifecycle()
	if len(events) > 0 {
		summary.EarliestPlatform = &events[0].FirstPlatform
	}
	return whatshot.NewsflashCoverageAnalysisData{
		Summary: summary, Events: events, Evidence: s.rows[:min(len(s.rows), int(*args.EvidenceLimit))],
		AnalysisComplete: s.complete, ScannedCount: int64(len(s.rows)), Coverage: s.coverage,
	}, nil
}

// eventsOf takes rows for one event if their titles differ only in case, spacing and punctuation.
func eventsOf(rows []row) (events []whatshot.NewsflashEvent) {
	fold, places := cases.Fold(), map[string]int{}
	for i := range rows {
		r := &rows[i]
		key := cmp.Or(strings.Map(significant, fold.String(r.Title)), r.Site+"\x00"+r.ItemID)
		place, known := places[key]
		if !known {
			place, places[key] = len(events), len(events)
			events = append(events, whatshot.NewsflashEvent{CanonicalTitle: r.Title, FirstSeenAt: eventTime(r), FirstPlatform: r.Site})
		}
		events[place].MentionCount++
		events[place].Platforms = append(events[place].Platforms, r.Site)
	}
	for i := range events {
		events[i].Platforms = distinct(events[i].Platforms)
	}
	return events
}

func significant(r rune) rune {
	const fileSeparator, unitSeparator = 0x1c, 0x1f // white space to the original, though not to Unicode
	if unicode.IsSpace(r) || fileSeparator <= r && r <= unitSeparator || strings.ContainsRune(punctuation, r) {
		return -1
	}
	return r
}
