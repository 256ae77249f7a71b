package analysis

import (
	"encoding/json"
	"slices"
	"testing"
	"time"
)

func TestHeatIsReadAsPeopleWriteIt(t *testing.T) {
	for hot, want := range map[string]string{
		`1200`: "1200", `1.50`: "1.50", `"1,200"`: "1200", `" １２ "`: "12",
		`"12万"`: "", `"0x10"`: "", `"NaN"`: "", `"inf"`: "", `null`: "", ``: "",
	} {
		if _, got := heat(&row{Hot: json.RawMessage(hot)}); string(got) != want {
			t.Errorf("%s has the heat %q, want %q", hot, got, want)
		}
	}
}

func TestAnHourStartsInTheSightingsOwnZone(t *testing.T) {
	india := time.FixedZone("", 5*3600+1800)
	at := func(hour, minute int) row { return row{ObservedAt: time.Date(2026, 3, 1, hour, minute, 0, 0, india)} }
	points := timeline([]row{at(10, 5), at(9, 10), at(9, 50)})
	if len(points) != 2 || !points[0].Time.Equal(at(9, 0).ObservedAt) || points[0].SampleCount != 2 || points[1].SampleCount != 1 {
		t.Errorf("got %+v", points)
	}
}

func TestTitlesThatDifferOnlyInSpellingAreOneEvent(t *testing.T) {
	events := eventsOf([]row{
		{Site: "b", Title: "Gold rises!"}, {Site: "a", Title: "GOLD　rises。"}, {Site: "a", Title: "Gold falls"},
		// A title of nothing but punctuation says nothing about the event.
		{Site: "a", ItemID: "1", Title: "…"}, {Site: "a", ItemID: "2", Title: "…"},
	})
	if len(events) != 4 || events[0].MentionCount != 2 || events[0].FirstPlatform != "b" || !slices.Equal(events[0].Platforms, []string{"a", "b"}) {
		t.Errorf("got %+v", events)
	}
}
