package resource

import (
	"strings"
	"testing"
)

func TestLabel(t *testing.T) {
	const persian, emoji = "یادداشت\u200Cها", "👩\u200D💻"
	for name, want := range map[string]string{
		persian: persian, emoji: emoji,
		" Notes\r\n\tPro ":              "Notes Pro",
		"Notes\u202Eexe":                "Notes<U+202E>exe",
		"No\u200Dtes":                   "No<U+200D>tes",
		strings.Repeat("é", maxLabel):   strings.Repeat("é", maxLabel),
		strings.Repeat("é", maxLabel+1): strings.Repeat("é", maxLabel-1) + "…",
	} {
		if got := Label(name); got != want {
			t.Errorf("%+q: got %+q, want %+q", name, got, want)
		}
	}
}
