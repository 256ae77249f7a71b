package main

import (
	"errors"
	"fmt"
	"log"
	"slices"
)

// A row is one path, measured in one unit for each of its entrants.
type row struct {
	name, title, unit string
	entrants          []*entrant
	targets           []target
	charted           bool
}

type role int

const (
	ours role = iota
	peer
	// A reference, such as the floor, is not in the running for best peer.
	reference
)

// A sample is one figure, with what a reader needs to judge it.
type sample struct {
	value float64
	note  string
}

// A sampler measures once. It sets up, and warms up, outside the figure.
type sampler func() (sample, error)

type entrant struct {
	name    string
	role    role
	take    sampler
	samples []sample
	err     error
}

func enter(name string, r role, take sampler) *entrant {
	return &entrant{name: name, role: r, take: take}
}

// median is the middle sample. Of two, it is the higher.
func (e *entrant) median() sample {
	values := e.values()
	i := slices.IndexFunc(e.samples, func(s sample) bool { return s.value == values[len(values)/2] })
	return e.samples[i]
}

func (e *entrant) values() (sorted []float64) {
	for _, s := range e.samples {
		sorted = append(sorted, s.value)
	}
	slices.Sort(sorted)
	return sorted
}

// errSkipped marks what was left out for a stated reason, which is no failure.
var errSkipped = errors.New("skipped")

// measure has the entrants take turns, so that a slow spell of the machine
// falls on all alike. One failure voids an entrant; only ours fail the run.
func (r *row) measure(rounds int) error {
	var failures []error
	for range rounds {
		for _, e := range r.entrants {
			if e.err != nil {
				continue
			}
			s, err := e.take()
			if e.samples, e.err = append(e.samples, s), err; err == nil || errors.Is(err, errSkipped) {
				continue
			}
			log.Printf("%s: %s: %v", r.name, e.name, err)
			if e.role == ours {
				failures = append(failures, fmt.Errorf("%s: %s failed", r.name, e.name))
			}
		}
	}
	return errors.Join(failures...)
}

// bestPeer stands for whichever peer has the lowest figure.
const bestPeer = "the best peer"

// A target bounds one entrant's figure: by a multiple of another's, or by
// itself if against is empty. With no bound, it only shows the ratio.
type target struct {
	subject, against string
	most, least      float64
}

// find returns nil if the entrant has no figure.
func (r *row) find(name string) (found *entrant) {
	for _, e := range r.entrants {
		if e.err != nil {
			continue
		}
		if e.name == name || name == bestPeer && e.role == peer && (found == nil || e.median().value < found.median().value) {
			found = e
		}
	}
	return found
}
