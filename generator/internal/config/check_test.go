package config

import (
	"strings"
	"testing"
)

func TestARuleThatWouldNotDoWhatItSaysIsRefused(t *testing.T) {
	const start = "version: 1\nname: shop\nsources: [{path: api.yaml}]\npolicy:\n  - operations: pay\n    "
	for settings, want := range map[string]string{
		"limit: {name: a, calls_per_day: 0}":                                   ":6:22: calls_per_day must be 1 or more; remove it",
		"limit: {name: a, calls_per_day: 0, amount: a, caps: [{per_day: 1}]}":  ":6:22: calls_per_day must be 1 or more",
		"limit: {name: a, calls_per_day: -1, amount: a, caps: [{per_day: 1}]}": ":6:22: calls_per_day must be 1 or more",
		"limit: {name: a, amount: a, caps: [{per_call: '', per_day: 1}]}":      "must be plain decimals",
		"limit: {name: a, amount: a, caps: [{per_day: -1}]}":                   "must be plain decimals",
		"limit: {name: a, amount: [], caps: [{per_day: 1}]}":                   "amount and caps go together",
		"limit: {name: a, amount: '', caps: [{per_day: 1}]}":                   "this path is empty",
		"limit: {name: a, amount: [a, b], ignore: b, caps: [{per_day: 1}]}":    "b is listed twice",
		"limit: {name: a, ignore: b, calls_per_day: 1}":                        "ignore goes with amount",
		"replay_minutes: 60":                      ":6:5: replay_minutes goes with replays",
		"replays: true\nreplay_minutes: 60":       ":7:1: replay_minutes goes with replays",
		"replays: true\n    replay_minutes: 0":    "must be from 1 to 1440",
		"replays: true\n    replay_minutes: 1441": "must be from 1 to 1440; write 1440",
		"same_action: []":                         "same_action is empty",
		"operations: refund":                      `:6:5: "operations" is also given at mcpgen.yaml:5:5`,
		"effect: write\npolicy: []":               `:7:1: "policy" is also given at mcpgen.yaml:4:1`,
	} {
		if _, err := Parse(FileName, []byte(start+settings)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", settings, err, want)
		}
	}
}
