package search

import (
	"slices"
	"strings"
)

// intent is how well each kind of operation fits a query.
type intent [kindCount]float64

// sign is one piece of evidence for what a query asks for.
type sign struct {
	kind   kind
	weight float64
}

// What each sign counts for, against 1 for the verb or question that opens a clause.
const (
	// politeWeight is for a verb after "please" or "can you", and laterWeight for one after "and".
	politeWeight, laterWeight = 3.0, 0.6
	// shapeWeight is for an unknown word that stands where a command has its verb.
	shapeWeight = 0.5
	// infinitiveWeight is for "she wants to cancel", and innerWeight for a verb that may only tell what happened.
	infinitiveWeight, innerWeight = 0.5, 0.15
	// wishWeight is for "want", and fragmentWeight for a clause that opens with a noun.
	wishWeight, fragmentWeight = 0.3, 0.3
	// doubtWeight is for the chance that every sign misleads.
	doubtWeight = 0.1
)

// intent adds up the signs in all the clauses, since people often tell the story before they ask.
func (v *vocabulary) intent(clauses [][]string) (mixed intent) {
	signs := []sign{{unknown, doubtWeight}}
	for _, words := range clauses {
		signs = append(signs, v.signs(words)...)
	}
	revises := slices.ContainsFunc(slices.Concat(clauses...), func(word string) bool { return v.revising[word] })
	for _, s := range signs {
		// "Send it there instead" changes something that exists.
		if revises && (s.kind == create || s.kind == act || s.kind == wish) {
			s.kind = update
		}
		for k := range mixed {
			mixed[k] += s.weight * fit[s.kind][k]
		}
	}
	return mixed
}

func (v *vocabulary) signs(words []string) (signs []sign) {
	opening, asked, weight := true, false, 1.0
	for i := 0; i < len(words); i++ {
		word := words[i]
		if opening && asksHow(words[i:]) {
			i++
			continue
		}
		if word == "please" || word == "you" && opening {
			opening, weight = true, politeWeight
			continue
		}
		k, places := v.cues.longest(words, i)
		// "Take it down" is surer than "take", but "how much" may sit inside any story.
		phrasal := len(places) > 1 && k != read
		if k == read {
			k = v.number(words[places[len(places)-1]+1:])
		} else if k == unknown && v.undone(word) != "" {
			k = remove
		}
		adverb := k == unknown && strings.HasSuffix(word, "ly")
		asks := k == read || k == list || k == get
		switch {
		// "Have we" asks and "we have" does not.
		case asks && i > 0 && (words[i-1] == "i" || words[i-1] == "we") && v.fillers[v.stem(word)]:
		case opening && k != unknown && k != wish:
			signs = append(signs, sign{k, weight})
			opening, asked, weight = false, asks, laterWeight
			continue
		case opening && k == unknown && !adverb && v.commands(words[i:]):
			signs = append(signs, sign{wish, weight * shapeWeight})
		case !asked: // the verbs inside a question are not requests
			signs = append(signs, v.hint(words, i, k, phrasal))
		}
		opening = v.joiners[word] || opening && (v.leadIns[word] || adverb)
	}
	return signs
}

// commands reports whether words have the shape of "whittle him a keyfob".
func (v *vocabulary) commands(words []string) bool {
	return len(words) > 2 && v.meaningful(words[0]) && !plural(words[0]) && v.objects[words[1]]
}

// hint is the weaker sign, if any, of a word that opens no command or question. Its cue is k.
func (v *vocabulary) hint(words []string, i int, k kind, phrasal bool) sign {
	switch {
	case k == wish && !slices.Contains(words[i+1:min(i+2, len(words))], "you"):
		return sign{wish, wishWeight}
	case i == 0 && k == unknown && v.meaningful(words[0]):
		return sign{v.number(words), fragmentWeight}
	case i == 0, k == unknown, k == wish:
	case words[i-1] == "to", phrasal:
		return sign{k, infinitiveWeight}
	case !v.one[words[i-1]] && !v.fillers[v.stem(words[i])]:
		return sign{k, innerWeight}
	}
	return sign{}
}

// asksHow reports whether words open as "how do I cancel" does, which asks for a change although it is a question.
func asksHow(words []string) bool {
	return len(words) > 2 && words[0] == "how" && (words[1] == "to" || words[2] == "i" || words[2] == "we") &&
		slices.Contains([]string{"to", "do", "can", "would", "should"}, words[1])
}

// number tells a question about one thing from a question about many, by whichever sign comes first.
// A plural and then a single thing, as in "the lines of this invoice", may be either.
func (v *vocabulary) number(words []string) kind {
	k := read
	for i, word := range words {
		one := v.one[word] && !slices.ContainsFunc(words[i:min(i+nounPhrase, len(words))], v.isMany) || strings.ContainsAny(word, "0123456789")
		switch {
		case one && k == list:
			return read
		case one:
			return get
		case v.many[word]:
			return list
		case v.isMany(word):
			k = list
		}
	}
	return k
}

// nounPhrase is how many words there are in "his saved cards", which is many for all its "his".
const nounPhrase = 3

func (v *vocabulary) isMany(word string) bool {
	return v.many[word] || plural(word) && v.meaningful(word)
}
