package seal

import "testing"

func TestOnlyTheSameKeyAndPurposeOpen(t *testing.T) {
	ours, theirs := New([32]byte{1}), New([32]byte{2})
	sealed, got := ours.Seal("session", "ann"), ""
	if theirs.Open("session", sealed, &got) || ours.Open("flow", sealed, &got) || ours.Open("session", sealed[4:], &got) || ours.Open("session", "", &got) {
		t.Errorf("opened %q", got)
	}
	if !ours.Open("session", sealed, &got) || got != "ann" {
		t.Errorf("got %q", got)
	}
}
