package search

import "slices"

// A gap in a pattern stands for up to maxGap words, as in "give * back".
const (
	gap    = "*"
	maxGap = 4
)

// phrases maps patterns of words to values. Its key is a pattern's first word.
type phrases[T any] map[string][]*phrase[T]

type phrase[T any] struct {
	pattern []string
	value   T
}

// at returns the value of a pattern, which it adds if need be.
func (p phrases[T]) at(pattern []string) *T {
	for _, known := range p[pattern[0]] {
		if slices.Equal(known.pattern, pattern) {
			return &known.value
		}
	}
	added := &phrase[T]{pattern: pattern}
	p[pattern[0]] = append(p[pattern[0]], added)
	return &added.value
}

// longest finds the pattern with the most words that starts at words[i], and returns where its words are.
func (p phrases[T]) longest(words []string, i int) (value T, places []int) {
	for _, candidate := range p[words[i]] {
		if found := locate(candidate.pattern, words, i); len(found) > len(places) {
			value, places = candidate.value, found
		}
	}
	return value, places
}

func locate(pattern, words []string, i int) (places []int) {
	slack := 0
	for _, want := range pattern {
		if want == gap {
			slack = maxGap
			continue
		}
		skipped := slices.Index(words[i:min(i+slack+1, len(words))], want)
		if skipped < 0 {
			return nil
		}
		places, i, slack = append(places, i+skipped), i+skipped+1, 0
	}
	return places
}
