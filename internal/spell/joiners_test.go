package spell

import "testing"

func TestReadableKeepsOnlyJoinersThatShow(t *testing.T) {
	if got, want := Readable("علی\u200Cرضا a\u200Cb"), "علی\u200Cرضا a<U+200C>b"; got != want {
		t.Errorf("got %+q, want %+q", got, want)
	}
}
