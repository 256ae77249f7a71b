package search

import (
	"slices"
	"strings"
)

const (
	// maxQuery bounds the work, in bytes of a query that are read.
	maxQuery = 1000
	// partWeight is what a word is still worth alone when it is part of a phrase.
	partWeight = 0.45
	// minTypo is the length below which too many words are one letter apart.
	minTypo = 5
)

// query is a request, analysed.
type query struct {
	intent intent
	// keys are the digests of whatever may be a name or a route.
	keys []string
	// concepts has, for each word or phrase, the ways that an operation may say it.
	concepts [][]meaning
}

func (c *corpus) parse(text string) query {
	text = text[:min(len(text), maxQuery)]
	var clauses [][]string
	for clause := range strings.FieldsFuncSeq(nameValues(text), func(r rune) bool { return strings.ContainsRune(",;:.!?\n", r) }) {
		words := split(clause)
		for i, word := range words {
			if other := respell(word); other != word && c.postings[c.stem(word)] == nil && c.knows(c.stem(other)) {
				words[i] = other
			}
		}
		clauses = append(clauses, words)
	}
	q := query{intent: c.intent(clauses), keys: c.exactKeys(text)}
	for _, words := range clauses {
		q.concepts = append(q.concepts, c.concepts(words)...)
	}
	return q
}

func (c *corpus) knows(stem string) bool {
	return c.postings[stem] != nil || c.project[stem] != nil || c.synonyms()[stem] != nil
}

func (c *corpus) exactKeys(text string) (keys []string) {
	fields := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\n\"'`,", r) })
	if len(fields) > 0 {
		keys = append(keys, nameKey(text))
	}
	for i, field := range fields {
		if i > 0 && strings.HasPrefix(field, "/") {
			// Some documents tell operations apart by a query string in the path.
			if c.exact[routeKey(fields[i-1], field)] == nil {
				field, _, _ = strings.Cut(field, "?")
			}
			// A route is surer than a name, since one tool's name may spell another's route.
			if key := routeKey(fields[i-1], field); c.exact[key] != nil {
				return []string{key}
			}
		} else if strings.Contains(field, "_") {
			keys = append(keys, nameKey(field))
		}
	}
	return keys
}

func (c *corpus) concepts(words []string) (concepts [][]meaning) {
	stems := c.stems(words)
	inPhrase := make([]bool, len(words))
	for i := range words {
		var phrase []meaning
		for _, table := range []phrases[[]meaning]{c.project, c.synonyms()} {
			if meanings, places := table.longest(stems, i); len(places) > 1 {
				phrase = append(phrase, meanings...)
				for _, place := range places {
					inPhrase[place] = true
				}
			}
		}
		// "web hook" and "top up" may be one word in the API.
		if i+1 < len(words) && !c.fillers[stems[i]] {
			if joined := c.stem(words[i] + words[i+1]); joined != stems[i] && c.postings[joined] != nil {
				phrase = append(phrase, meaning{[]string{joined}, 1})
			}
		}
		word := c.senses(words[i], stems[i], i == 0 && len(words) > 1)
		if inPhrase[i] || c.ignored[stems[i]] {
			for j := range word {
				word[j].weight *= partWeight
			}
		}
		concepts = append(concepts, phrase, word)
	}
	return slices.DeleteFunc(concepts, func(meanings []meaning) bool { return len(meanings) == 0 })
}

// senses lists what one word may mean.
func (c *corpus) senses(word, stem string, verb bool) []meaning {
	own, _ := c.project.longest([]string{stem}, 0)
	common, _ := c.synonyms().longest([]string{stem}, 0)
	meanings := slices.Concat(own, common)
	// An API may have a resource called "lists", which "list payments" does not ask for.
	if !c.meaningful(word) && (verb || c.postings[stem] == nil) {
		return meanings
	}
	if len(meanings) == 0 && c.postings[stem] == nil && len(stem) >= minTypo && stem[0] != digestMark {
		for _, known := range c.known {
			if oneSlip(stem, known) {
				meanings = append(meanings, meaning{[]string{known}, typoWeight})
			}
		}
	}
	// An API may unpin by deleting a pin.
	if verb := c.undone(word); verb != "" && c.postings[stem] == nil {
		meanings = append(meanings, meaning{[]string{c.stem(verb)}, synonymWeight})
	}
	return append(meanings, meaning{[]string{stem}, 1})
}

// oneSlip reports whether a letter added, dropped, changed or swapped, but not the first, turns a into b.
func oneSlip(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	if len(b)-len(a) > 1 || a[0] != b[0] {
		return false
	}
	for a != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) < len(b) {
		return a == b[1:]
	}
	return len(a) < 2 || a[1:] == b[1:] || a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
}
