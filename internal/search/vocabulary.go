package search

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

var (
	//go:embed grammar.txt
	grammarFile string
	//go:embed synonyms.txt
	synonymsFile string

	loaded *vocabulary
	load   sync.Once
)

// vocabulary is what search knows of English. The two data files describe their formats.
type vocabulary struct {
	// forms has the stem of each word that the stemmer gets wrong.
	forms map[string]string
	// ignored and fillers hold stems; the other sets hold words as they are typed.
	ignored, fillers            map[string]bool
	leadIns, joiners, one, many map[string]bool
	objects, revising, lookups  map[string]bool
	cues                        phrases[kind]
	synonyms                    func() phrases[[]meaning]
	// recent remembers stems by the word's hash: the stemmer is slow, and documents repeat themselves.
	recent [1 << 12]atomic.Pointer[stemmed]
}

type stemmed struct{ word, stem string }

// meaning is something that an operation may say for a word of a query.
type meaning struct {
	stems  []string
	weight float64
}

// What a match is worth, against 1 for the query's own word.
const (
	projectWeight = 1
	synonymWeight = 0.7
	relatedWeight = 0.4
	typoWeight    = 0.5
	// Each later term of a line is a little less likely to be meant.
	orderDecay = 0.96
)

func general() *vocabulary {
	load.Do(func() { loaded = newVocabulary() })
	return loaded
}

func newVocabulary() *vocabulary {
	lists := map[string][]string{}
	for _, line := range lines(grammarFile) {
		name, list, _ := strings.Cut(line, ":")
		lists[name] = append(lists[name], items(list)...)
	}
	v := &vocabulary{
		forms: map[string]string{}, cues: phrases[kind]{},
		leadIns: set(lists["lead-in"]), joiners: set(lists["joiner"]), one: set(lists["one"]), many: set(lists["many"]),
		objects: set(lists["object"]), revising: set(lists["revising"]), lookups: set(lists["lookup"]),
	}
	for _, noun := range lists["unstemmed"] {
		v.forms[noun], v.forms[noun+"s"] = noun, noun
	}
	for _, pair := range lists["irregular"] {
		form, base, _ := strings.Cut(pair, " ")
		v.forms[form] = v.stem(base)
	}
	v.fillers, v.ignored = set(v.stems(lists["filler"])), set(v.stems(slices.Concat(lists["filler"], lists["ignored"])))
	for k, name := range kindNames {
		for _, cue := range lists[name] {
			*v.cues.at(strings.Fields(cue)) = kind(k)
		}
	}
	v.synonyms = sync.OnceValue(v.readSynonyms)
	return v
}

func (v *vocabulary) readSynonyms() phrases[[]meaning] {
	table := phrases[[]meaning]{}
	for _, line := range lines(synonymsFile) {
		line, related, _ := strings.Cut(line, "~")
		terms, everyday, _ := strings.Cut(line, "<")
		meanings := slices.Concat(v.meanings(items(terms), synonymWeight, orderDecay), v.meanings(items(related), relatedWeight, orderDecay))
		v.define(table, slices.Concat(items(terms), items(everyday)), meanings)
	}
	return table
}

func (v *vocabulary) meanings(terms []string, weight, decay float64) (meanings []meaning) {
	for _, term := range terms {
		if stems := v.content(split(term), v.resource); len(stems) > 0 {
			meanings, weight = append(meanings, meaning{stems, weight}), weight*decay
		}
	}
	return meanings
}

func (v *vocabulary) define(table phrases[[]meaning], said []string, meanings []meaning) {
	for _, phrase := range said {
		var pattern []string
		for i, part := range strings.Split(phrase, " "+gap+" ") {
			if i > 0 {
				pattern = append(pattern, gap)
			}
			pattern = append(pattern, v.stems(split(part))...)
		}
		if len(pattern) > 0 {
			known := table.at(pattern)
			*known = append(*known, meanings...)
		}
	}
}

// content stems the words that count.
func (v *vocabulary) content(words []string, counts func(string) bool) (stems []string) {
	for _, word := range words {
		if counts(word) {
			stems = append(stems, v.stem(word))
		}
	}
	return stems
}

func lines(file string) []string {
	return slices.DeleteFunc(strings.Split(file, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" || line[0] == '#' })
}

func items(list string) (items []string) {
	for item := range strings.SplitSeq(list, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func set(words []string) map[string]bool {
	s := make(map[string]bool, len(words))
	for _, word := range words {
		s[word] = true
	}
	return s
}
