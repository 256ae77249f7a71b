package analysis

import (
	"context"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mcpgen/mcpgen/generated/whatshot"
)

// WhatshotAnalyzeHotEvent summarises a keyword's life on hotlists.
func (a *Analyses) WhatshotAnalyzeHotEvent(ctx context.Context, args whatshot.WhatshotAnalyzeHotEventArgs) (whatshot.HotEventAnalysisData, error) {
	s, err := a.scan(ctx, args, whatshot.ItemKindHotlist)
	if err != nil {
		return whatshot.HotEventAnalysisData{}, err
	}
	all := tally(s.rows)
	summary := whatshot.HotEventSummary{
		Keyword: args.Keyword, FirstSeenApproximate: !s.complete, LastSeenApproximate: !s.complete, DurationApproximate: !s.complete,
		SampleCount: all.SampleCount, UniqueTopicCount: all.UniqueTopicCount, PlatformCount: int64(len(all.Sites)),
		PeakRank: all.BestRank, PeakHot: all.PeakHot, AverageRank: averageRank(s.rows),
	}
	summary.FirstSeenAt, summary.LastSeenAt, summary.DurationHours = s.lifecycle()
	return whatshot.HotEventAnalysisData{
		Summary: summary, Timeline: timeline(s.rows), Evidence: pickEvidence(s.rows, int(*args.EvidenceLimit)),
		AnalysisComplete: s.complete, ScannedCount: int64(len(s.rows)), Coverage: s.coverage,
	}, nil
}

// heat is a row's heat as a number, and as it is written in a result. Text such as "12万" has none.
func heat(r *row) (amount float64, written json.RawMessage) {
	text := string(r.Hot)
	quoted := strings.HasPrefix(text, `"`) && json.Unmarshal(r.Hot, &text) == nil
	text = strings.TrimSpace(strings.Map(plainDigit, text))
	amount, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil || math.IsNaN(amount) || math.IsInf(amount, 0) || strings.ContainsAny(text, "xX"):
		return 0, nil
	case quoted:
		return amount, strconv.AppendFloat(nil, amount, 'f', -1, 64)
	}
	return amount, r.Hot
}

// plainDigit drops the marks that group digits, and narrows the full-width digits of Chinese text.
func plainDigit(r rune) rune {
	switch {
	case r == ',' || r == '_':
		return -1
	case '０' <= r && r <= '９':
		return r - '０' + '0'
	}
	return r
}

func tally(rows []row) whatshot.HotTimelinePoint {
	point := whatshot.HotTimelinePoint{SampleCount: int64(len(rows)), Sites: sites(rows)}
	// An item's id means nothing outside its site.
	topics, peak := map[[2]string]bool{}, math.Inf(-1)
	for i := range rows {
		r := &rows[i]
		topics[[2]string{r.Site, r.ItemID}] = true
		if r.Rank != nil && (point.BestRank == nil || *r.Rank < *point.BestRank) {
			point.BestRank = r.Rank
		}
		if amount, written := heat(r); written != nil && amount > peak {
			peak, point.PeakHot = amount, written
		}
	}
	point.UniqueTopicCount = int64(len(topics))
	return point
}

func averageRank(rows []row) *json.Number {
	var sum, count float64
	for i := range rows {
		if rank := rows[i].Rank; rank != nil {
			sum, count = sum+float64(*rank), count+1
		}
	}
	if count == 0 {
		return nil
	}
	return rounded(sum / count)
}

// timeline counts each sighting in the hour in which it was made, in its own zone.
func timeline(rows []row) (points []whatshot.HotTimelinePoint) {
	hourOf := func(r *row) time.Time {
		t := r.ObservedAt
		return t.Add(-time.Duration(t.Minute())*time.Minute - time.Duration(t.Second())*time.Second - time.Duration(t.Nanosecond()))
	}
	hours := map[int64][]row{}
	for i := range rows {
		hour := hourOf(&rows[i]).Unix()
		hours[hour] = append(hours[hour], rows[i])
	}
	for _, group := range hours {
		point := tally(group)
		point.Time = hourOf(&group[0])
		points = append(points, point)
	}
	slices.SortFunc(points, func(a, b whatshot.HotTimelinePoint) int { return a.Time.Compare(b.Time) })
	return points
}

// pickEvidence takes the first and last rows, the best ranked and the hottest, and then the latest.
func pickEvidence(rows []row, limit int) (picked []row) {
	if len(rows) == 0 {
		return nil
	}
	best, hottest, peak := -1, -1, math.Inf(-1)
	for i := range rows {
		if rank := rows[i].Rank; rank != nil && (best < 0 || *rank < *rows[best].Rank) {
			best = i
		}
		amount, written := heat(&rows[i])
		if amount == 0 { // no heat to speak of
			amount = math.Inf(-1)
		}
		if written != nil && (hottest < 0 || amount > peak) {
			hottest, peak = i, amount
		}
	}
	taken := map[string]bool{}
	take := func(i int) {
		if i >= 0 && len(picked) < limit && !taken[rows[i].EvidenceID] {
			taken[rows[i].EvidenceID], picked = true, append(picked, rows[i])
		}
	}
	for _, i := range [...]int{0, len(rows) - 1, best, hottest} {
		take(i)
	}
	for i := range slices.Backward(rows) {
		take(i)
	}
	return inOrder(picked)
}
