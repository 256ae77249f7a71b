package problem

import (
	"errors"
	"testing"
)

func TestProblemsKeepTheirPlacesAndComeInOrder(t *testing.T) {
	var all, inner List
	inner.Add(Pos{File: "a.yaml", Line: 10, Column: 1}, "late")
	inner.Add(Pos{File: "a.yaml", Line: 2, Column: 3}, "early")
	elsewhere := Pos{File: "b.yaml", Line: 1, Column: 1}
	if all.Absorb(elsewhere, nil) || all.Err() != nil {
		t.Fatal("no error became a problem")
	}
	all.Absorb(elsewhere, errors.New("plain"))
	all.Absorb(elsewhere, inner.Err())
	if got, want := all.Err().Error(), "a.yaml:2:3: early\na.yaml:10:1: late\nb.yaml:1:1: plain"; got != want {
		t.Errorf("got:\n%s", got)
	}
}
