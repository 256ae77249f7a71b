package spell

import (
	"slices"
	"testing"
)

func TestNearest(t *testing.T) {
	names := slices.Values([]string{"id", "limit", "partial_amount", "pageSize"})
	for typed, want := range map[string]string{"amount": "partial_amount", "page_size": "pageSize", "limt": "limit", "x": "", "currency": "", "": ""} {
		if got := Nearest(typed, names); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func TestClipCutsBetweenCharacters(t *testing.T) {
	for limit, want := range map[int]string{8: "éééé", 7: "éé…", 6: "é…", 3: "…", 2: ""} {
		if got := Clip("éééé", limit); got != want {
			t.Errorf("%d: got %q, want %q", limit, got, want)
		}
	}
}
