package search_test

import (
	"flag"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/surface"
)

var showMisses = flag.Bool("misses", false, "log the tuning requests whose operation is not first")

// parts are the folders of testdata. Only the first may be tuned on.
var parts = []string{"tuning", "heldout", "indirect"}

// score counts requests, and those whose operation came first and in the top five.
type score struct{ requests, first, five int }

func (s *score) add(place int) {
	s.requests++
	if place == 0 {
		s.first++
	}
	if place >= 0 && place < 5 {
		s.five++
	}
}

func (s score) require(t *testing.T, name string, firstPercent, fivePercent int) {
	t.Helper()
	if s.requests == 0 {
		return
	}
	t.Logf("%-40s %4d requests, first %4d, top five %4d", name, s.requests, s.first, s.five)
	if 100*s.first < firstPercent*s.requests || 100*s.five < fivePercent*s.requests {
		t.Errorf("%s: want %d%% first and %d%% in the top five", name, firstPercent, fivePercent)
	}
}

// find returns the position of the tool of a "METHOD /path".
func (s server) find(t *testing.T, route string) int {
	t.Helper()
	i := slices.IndexFunc(s.tools, func(e *surface.Entry) bool { return e.Operation.Key() == route })
	if i < 0 {
		t.Fatalf("no tool is %s", route)
	}
	return i
}

// place is where the wanted operation ranks, from 0, or -1 if it is not found.
func (s server) place(t *testing.T, r request) int {
	t.Helper()
	return slices.Index(s.index.Rank(r.text), s.find(t, r.want))
}

func TestAccuracy(t *testing.T) {
	for _, d := range documents {
		t.Run(d.name, func(t *testing.T) {
			servers := d.load(t)
			d.measureContext(t, servers[styles[0]])
			d.measureSuppliers(t, servers[styles[0]])
			for _, style := range styles {
				d.measurePeople(t, style, servers[style])
				measureModels(t, style, servers[style])
			}
		})
	}
}

// A writer who never saw the tuning requests still repeats some of them, which would flatter the score.
func TestUnseenRequestsDifferFromTuning(t *testing.T) {
	for _, d := range documents {
		tuned := d.requests(t, parts[0])
		for _, part := range parts[1:] {
			for _, r := range d.requests(t, part) {
				if i := slices.IndexFunc(tuned, r.resembles); i >= 0 {
					t.Errorf("%s/%s.tsv: drop %q, which is too like %q", part, d.name, r.text, tuned[i].text)
				}
			}
		}
	}
}

var word = regexp.MustCompile(`[a-z0-9]+`)

// resembles reports whether two requests mean one operation and have half of their words in common.
func (r request) resembles(other request) bool {
	distinct := func(text string) int {
		return len(slices.Compact(slices.Sorted(slices.Values(word.FindAllString(strings.ToLower(text), -1)))))
	}
	if r.want != other.want {
		return false
	}
	all := distinct(r.text + " " + other.text)
	return 2*(distinct(r.text)+distinct(other.text)-all) >= all
}

func (d document) measurePeople(t *testing.T, style string, s server) {
	for _, part := range parts {
		var got score
		for _, r := range d.requests(t, part) {
			place := s.place(t, r)
			if got.add(place); *showMisses && part == parts[0] && place != 0 {
				t.Logf("place %d: %s → %s", place+1, r.text, r.want)
			}
		}
		// The floors sit under what is measured, to catch a regression. This first one is above the goal in docs/reference/search.md.
		switch name := part + ", " + style; {
		case d.name == "whop" && part != "indirect":
			got.require(t, name, 68, 92)
		case d.name == "whop", got.requests >= 100:
			got.require(t, name, 40, 70)
		default:
			got.require(t, name, 25, 60)
		}
	}
}

// measureModels asks for every tool as a model would.
func measureModels(t *testing.T, style string, s server) {
	var names, routes, titles score
	for _, e := range s.tools {
		key := e.Operation.Key()
		names.add(s.place(t, request{e.Name, key}))
		routes.add(s.place(t, request{key, key}))
		if e.Tool.Title != "" {
			titles.add(s.place(t, request{e.Tool.Title, key}))
		}
	}
	names.require(t, "names, "+style, 100, 100)
	routes.require(t, "routes, "+style, 100, 100)
	titles.require(t, "titles, "+style, 60, 90)
}
