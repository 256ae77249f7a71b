package search

import (
	"slices"
	"strings"
)

// intent tells what a query asks for, from the verb or question that opens one of its clauses.
func (v *vocabulary) intent(clauses [][]string) kind {
	k := v.opening(clauses)
	if k == unknown {
		k = v.hint(clauses)
	}
	// "Send it there instead" changes something that exists.
	if (k == create || k == act || k == wish) && slices.ContainsFunc(slices.Concat(clauses...), func(word string) bool { return v.revising[word] }) {
		return update
	}
	return k
}

func (v *vocabulary) opening(clauses [][]string) kind {
	for _, words := range clauses {
		opening := true
		for i, word := range words {
			k, places := v.cues.longest(words, i)
			// "Have we" asks and "we have" does not.
			states := i > 0 && (words[i-1] == "i" || words[i-1] == "we") && v.fillers[v.stem(word)]
			switch {
			case !opening, states, k == wish:
			case asksHow(words[i:]):
				return v.opening([][]string{words[i+2:]})
			case k == read:
				return v.number(words[places[len(places)-1]+1:])
			case k != unknown:
				return k
			}
			opening = v.joiners[word] || opening && v.leadIns[word]
		}
	}
	return unknown
}

// hint looks for weaker signs: a verb inside a clause, a word of wanting, or the shape of a command.
func (v *vocabulary) hint(clauses [][]string) (hinted kind) {
	for _, words := range clauses {
		if len(words) > 2 && v.meaningful(words[0]) && !plural(words[0]) && v.objects[words[1]] {
			return wish
		}
		for i := range words {
			switch k := v.cue(words, i); {
			case k == wish:
				hinted = wish
			case k != unknown && k != read && (i == 0 || !v.one[words[i-1]]):
				return k
			}
		}
	}
	return hinted
}

// asksHow reports whether words open as "how do I cancel" does, which asks for a change although it is a question.
func asksHow(words []string) bool {
	return len(words) > 2 && words[0] == "how" && (words[1] == "to" || words[2] == "i" || words[2] == "we") &&
		slices.Contains([]string{"to", "do", "can", "would", "should"}, words[1])
}

// number tells a question about one thing from a question about many, by whichever sign comes first.
func (v *vocabulary) number(words []string) kind {
	for i, word := range words {
		switch {
		case v.isMany(word):
			return list
		case v.one[word] && !slices.ContainsFunc(words[i:min(i+nounPhrase, len(words))], v.isMany), strings.ContainsAny(word, "0123456789"):
			return get
		}
	}
	return read
}

// nounPhrase is how many words there are in "his saved cards", which is many for all its "his".
const nounPhrase = 3

func (v *vocabulary) isMany(word string) bool {
	return v.many[word] || plural(word) && v.meaningful(word)
}
