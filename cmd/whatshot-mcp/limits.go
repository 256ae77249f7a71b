package main

import (
	"context"
	"errors"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/mcpgen/mcpgen/generated/whatshot"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

const day = 24 * time.Hour

// limits holds arguments to the [tools] settings, and to bounds that the published models leave out.
type limits struct {
	tools struct {
		MaxResultItems int `toml:"max_result_items"`
		HistoryDays    int `toml:"default_history_days"`
		MaxScanItems   int `toml:"max_analysis_scan_items"`
	}
	backend struct {
		// The snapshot is frozen, so this is only checked.
		CapabilitiesTTL float64 `toml:"capabilities_ttl_seconds"`
	}
	// usualDays is the window that the backend uses when it is given no start, and mostDays its longest.
	usualDays, mostDays int64
}

// newLimits starts from the contract's own bounds, which limit nothing further.
func newLimits() *limits {
	l := new(limits)
	l.tools.MaxResultItems, l.tools.MaxScanItems = 200, 10_000
	return l
}

func (l *limits) tables() map[string]any {
	return map[string]any{"tools": &l.tools, "backend": &l.backend}
}

func (l *limits) check(s *settings.Settings) error {
	var problems []error
	require := func(holds bool, key, otherwise string) {
		if !holds {
			problems = append(problems, s.Refuse(key, otherwise))
		}
	}
	require(s.Backend.URL == "" || strings.HasSuffix(strings.TrimRight(s.Backend.URL, "/"), "/api/v1"), "backend.url", "must end in /api/v1")
	require(0 <= l.backend.CapabilitiesTTL && l.backend.CapabilitiesTTL <= 3600, "backend.capabilities_ttl_seconds", "must be from 0 to 3600")
	require(1 <= l.tools.MaxResultItems && l.tools.MaxResultItems <= 200, "tools.max_result_items", "must be from 1 to 200")
	require(!s.Given("tools.default_history_days") || 1 <= l.tools.HistoryDays && l.tools.HistoryDays <= 3650, "tools.default_history_days", "must be from 1 to 3650")
	require(l.tools.MaxScanItems >= 1, "tools.max_analysis_scan_items", "must be 1 or more")
	return errors.Join(problems...)
}

// The hooks see every default filled in, so no count is nil.
func (l *limits) hooks() (h whatshot.Hooks) {
	h.WhatshotListSources.Before = func(_ context.Context, a *whatshot.WhatshotListSourcesArgs) error {
		l.capItems(a.Limit)
		return bounded(nil, nil, a.Cursor)
	}
	h.WhatshotListNavigation.Before = func(_ context.Context, a *whatshot.WhatshotListNavigationArgs) error {
		l.capItems(a.Limit)
		return nil
	}
	h.WhatshotGetCurrent.Before = func(_ context.Context, a *whatshot.WhatshotGetCurrentArgs) error {
		l.capItems(a.Limit)
		return nil
	}
	h.WhatshotGetCurrentBatch.Before = func(_ context.Context, a *whatshot.WhatshotGetCurrentBatchArgs) error {
		l.capItems(a.LimitPerBoard)
		return nil
	}
	h.WhatshotFetchCategoryHotlists.Before = func(_ context.Context, a *whatshot.WhatshotFetchCategoryHotlistsArgs) error {
		l.capItems(a.LimitPerBoard)
		return nil
	}
	h.WhatshotGetDataCoverage.Before = func(_ context.Context, a *whatshot.WhatshotGetDataCoverageArgs) error {
		return bounded(a.Site, a.BoardKey, nil)
	}
	h.WhatshotGetTrendSeries.Before = func(_ context.Context, a *whatshot.WhatshotGetTrendSeriesArgs) error {
		a.Since = l.start(a.Since, a.Until)
		return nil
	}
	h.WhatshotQueryHistory.Before = func(_ context.Context, a *whatshot.WhatshotQueryHistoryArgs) error {
		l.capItems(a.Limit)
		a.Since = l.start(a.Since, a.Until)
		return bounded(a.Site, a.BoardKey, a.Cursor)
	}
	h.WhatshotSearchHistory.Before = func(_ context.Context, a *whatshot.WhatshotSearchHistoryArgs) error {
		l.capItems(a.Limit)
		a.Since = l.start(a.Since, a.Until)
		return bounded(a.Site, a.BoardKey, a.Cursor)
	}
	h.WhatshotAnalyzeHotEvent.Before = l.beforeAnalysis
	h.WhatshotAnalyzeNewsflashCoverage.Before = func(ctx context.Context, a *whatshot.WhatshotAnalyzeNewsflashCoverageArgs) error {
		return l.beforeAnalysis(ctx, (*whatshot.WhatshotAnalyzeHotEventArgs)(a))
	}
	return h
}

func (l *limits) beforeAnalysis(_ context.Context, a *whatshot.WhatshotAnalyzeHotEventArgs) error {
	*a.ScanBudget = min(*a.ScanBudget, int64(l.tools.MaxScanItems))
	// Fixed here, the start cannot move between pages.
	if since := l.start(a.Since.Value, a.Until.Value); since != nil {
		a.Since = call.Some(*since)
	}
	return bounded(a.Site.Value, a.BoardKey.Value, nil)
}

func (l *limits) capItems(count *int64) { *count = min(*count, int64(l.tools.MaxResultItems)) }

// start applies default_history_days where it differs from the backend's, as far as the backend allows.
func (l *limits) start(since, until *time.Time) *time.Time {
	days := min(int64(l.tools.HistoryDays), l.mostDays)
	switch {
	case since != nil || days == 0 || days == l.usualDays:
		return since
	case until != nil:
		return new(until.Add(-time.Duration(days) * day))
	}
	// A cursor holds only while its filters do, so this counts from midnight, which adds up to a day.
	return new(time.Now().UTC().Truncate(day).Add(-time.Duration(min(days, l.mostDays-1)) * day))
}

func bounded(site, boardKey, cursor *string) error {
	for _, field := range []struct {
		name string
		text *string
		most int
	}{{"site", site, 120}, {"boardKey", boardKey, 2048}, {"cursor", cursor, 4096}} {
		if field.text != nil && utf8.RuneCountInString(*field.text) > field.most {
			return fault.Invalid("$.%s: must have at most %d characters", field.name, field.most)
		}
	}
	return nil
}
