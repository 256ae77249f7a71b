package value

import "testing"

func TestCountPassesOverStrings(t *testing.T) {
	for text, want := range map[string]int{
		`1`: 1, `[1,2]`: 3, `{"a,[{":"\",\\","b":[{}]}`: 5,
		// Text is counted before it is checked.
		`["a,b`: 2, `["a\`: 2, `"`: 1,
	} {
		if got := Count([]byte(text)); got != want {
			t.Errorf("%s holds %d values, want %d", text, got, want)
		}
	}
}
