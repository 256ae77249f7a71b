package hook_test

import (
	"slices"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/hook"
)

func TestATimeWithoutAZoneIsUTC(t *testing.T) {
	var times []time.Time
	err := hook.Unmarshal([]byte(`["2031-05-04T08:00:00.5", "2031-05-04 09:00:00.5+0100", "2031-05-04T08:00:00.5Z"]`), &times)
	if want := time.Date(2031, 5, 4, 8, 0, 0, 5e8, time.UTC); err != nil || len(times) != 3 || slices.ContainsFunc(times, func(got time.Time) bool { return !got.Equal(want) }) {
		t.Errorf("got %v, %v", times, err)
	}
}
