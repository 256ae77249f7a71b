package search

import (
	"math"
	"slices"
)

const (
	// exactScore puts an operation that the query names before any that it only describes.
	exactScore = 1e6
	// repeatWeight is what a concept adds when another has already matched the same word.
	repeatWeight = 0.7
	// unasked is the part of its score that an operation keeps when the query says nothing of its subject.
	unasked = 0.55
	// familyWeight is how far an operation is drawn towards the best match on its resource,
	// since a document often explains a resource at only one of its operations.
	familyWeight = 0.25
	// lengthPenalty and vaguePenalty are the exponents that discount a wordy operation, and a concept that fits many.
	lengthPenalty = 0.15
	vaguePenalty  = 0.1
)

// match is how one concept of a query fits one operation.
type match struct {
	stem  string
	value float64
}

// tally gathers the evidence for one operation.
type tally struct {
	matches []match
	// covered has the share of the subject that each matched stem explains.
	covered []match
}

// score gives each operation the worth of the words that it shares with the
// query, scaled by how well its kind fits and how much of its subject was asked for.
func (c *corpus) score(q query) []float64 {
	tallies := make([]tally, len(c.operations))
	best := make([]match, len(c.operations))
	for _, concept := range q.concepts {
		for _, m := range concept {
			c.apply(m, best, tallies)
		}
		top := 0.0
		for _, found := range best {
			top = max(top, found.value)
		}
		if top == 0 {
			continue
		}
		sharpness := math.Pow(top/sum(best), vaguePenalty)
		for i, found := range best {
			if found.value > 0 {
				found.value *= sharpness
				tallies[i].matches = merge(tallies[i].matches, found, repeatWeight)
			}
		}
		clear(best)
	}
	scores, family := make([]float64, len(c.operations)), make([]float64, len(c.operations))
	for i, o := range c.operations {
		scores[i] = sum(tallies[i].matches)
		family[o.family] = max(family[o.family], scores[i])
	}
	for i, o := range c.operations {
		words := scores[i] + familyWeight*(family[o.family]-scores[i])
		scores[i] = words * o.brevity * q.intent[o.kind] * (unasked + (1-unasked)*sum(tallies[i].covered))
	}
	for _, key := range q.keys {
		for _, i := range c.exact[key] {
			scores[i] += exactScore
		}
	}
	return scores
}

// extraWord is what each further word of a phrase adds to the worth of its weakest.
const extraWord = 0.3

// apply credits the operations that have every stem of a meaning.
func (c *corpus) apply(m meaning, best []match, tallies []tally) {
	var found []posting
	for _, first := range c.postings[m.stems[0]] {
		found = append(found[:0], first)
		weakest := first.weight
		for _, stem := range m.stems[1:] {
			if p, ok := c.find(stem, first.operation); ok {
				found, weakest = append(found, p), min(weakest, p.weight)
			}
		}
		if len(found) < len(m.stems) {
			continue
		}
		if value := m.weight * weakest * (1 + extraWord*float64(len(found)-1)); value > best[first.operation].value {
			best[first.operation] = match{m.stems[len(found)-1], value}
		}
		t := &tallies[first.operation]
		for i, p := range found {
			if p.share > 0 {
				t.covered = merge(t.covered, match{m.stems[i], p.share * min(1, m.weight/synonymWeight)}, 0)
			}
		}
	}
}

// merge adds a match. Of two on the same stem, the weaker counts only in part.
func merge(matches []match, m match, part float64) []match {
	i := slices.IndexFunc(matches, func(known match) bool { return known.stem == m.stem })
	if i < 0 {
		return append(matches, m)
	}
	matches[i].value = max(matches[i].value, m.value) + part*min(matches[i].value, m.value)
	return matches
}

func sum(matches []match) (total float64) {
	for _, m := range matches {
		total += m.value
	}
	return total
}
