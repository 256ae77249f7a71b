package main

import (
	"errors"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
)

func TestJudge(t *testing.T) {
	measured := func(name string, r role, values ...float64) *entrant {
		e := enter(name, r, nil)
		for _, v := range values {
			e.samples = append(e.samples, sample{value: v})
		}
		return e
	}
	r := &row{entrants: []*entrant{
		measured(oursName, ours, 900, 100, 90), measured(floorName, reference, 50),
		measured("slow", peer, 1000), measured("fast", peer, 150),
		{name: "broken", role: peer, samples: []sample{{}}, err: errors.New("it failed")},
	}}
	for _, c := range []struct {
		target        target
		ratio, result string
	}{
		{target{subject: oursName, against: floorName, most: 2}, "2.00 ×", "met"},
		{target{subject: oursName, against: floorName, most: 1.8}, "2.00 ×", "**missed**"},
		{target{subject: oursName, against: bestPeer, most: 0.5}, "0.667 ×", "**missed** (not every peer ran)"},
		{target{subject: oursName, against: "broken", most: 2}, "", "not judged"},
		{target{subject: oursName, least: 100}, "", "met"},
		{target{subject: oursName, least: 101}, "", "**missed**"},
	} {
		if cells := r.judge(c.target); cells[3] != c.ratio || cells[5] != c.result {
			t.Errorf("%+v: got %q, want %q and %q", c.target, cells, c.ratio, c.result)
		}
	}
}

func TestOnlyASuccessCounts(t *testing.T) {
	for reply, counts := range map[string]bool{
		`{"id":1,"result":{"content":[]}}`:                  true,
		`{"id":2,"result":{"content":[]}}`:                  false,
		`{"id":1,"result":{"isError":true}}`:                false,
		`{"id":1,"result":{"resultType":"input_required"}}`: false,
		`{"id":1,"error":{"code":-32601}}`:                  false,
		`{"id":1,"result":{`:                                false,
	} {
		if _, err := parseReply(1, []byte(reply)); (err == nil) != counts {
			t.Errorf("%s: got %v", reply, err)
		}
	}
}

func TestInventedBodiesHaveTheirSizes(t *testing.T) {
	for size, body := range map[int]jsontext.Value{smallBytes: inventPayment(0, smallBytes), largeBytes: inventPage()} {
		if len(body) != size || !body.IsValid() {
			t.Errorf("want %d bytes of JSON, got %d: %.100s", size, len(body), body)
		}
	}
}
