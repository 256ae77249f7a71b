package infer

import (
	"bytes"
	"slices"
)

// term is one word of a document, or a pair that the vocabulary lists. An
// unknown word has no name and no class.
type term struct {
	entry
	// plural also covers the third person: "refunds" is either.
	plural bool
}

func (t term) is(c class) bool { return t.class&c != 0 }

// phrase is the terms of one piece of evidence.
type phrase struct {
	source string
	terms  []term
}

func (p phrase) upTo(n int) phrase { return phrase{p.source, p.terms[:min(n, len(p.terms))]} }
func (p phrase) from(n int) phrase { return phrase{p.source, p.terms[min(n, len(p.terms)):]} }
func (p phrase) first() phrase     { return p.upTo(1) }
func (p phrase) last() phrase      { return phrase{p.source, p.terms[max(0, len(p.terms)-1):]} }

func (p phrase) has(c class) bool { return p.index(c) >= 0 }

func (p phrase) index(c class) int {
	return slices.IndexFunc(p.terms, func(t term) bool { return t.is(c) })
}

func (p phrase) plural() bool {
	return slices.ContainsFunc(p.terms, func(t term) bool { return t.plural })
}

// only reports whether there are terms and all are of the class.
func (p phrase) only(c class) bool {
	return len(p.terms) > 0 && !slices.ContainsFunc(p.terms, func(t term) bool { return !t.is(c) })
}

// clue is a term and the place where it was found. The zero clue means none.
type clue struct{ source, word string }

func (c clue) found() bool    { return c.word != "" }
func (c clue) String() string { return c.source + ` has "` + c.word + `"` }

// find returns the first term of the class, trying the phrases in order.
func find(c class, phrases ...phrase) clue {
	for _, p := range phrases {
		for _, t := range p.terms {
			if t.is(c) {
				return clue{p.source, t.name}
			}
		}
	}
	return clue{}
}

// scan appends the terms of text to terms.
func (v vocabulary) scan(terms []term, text string) []term {
	var buf [64]byte
	word, rest := nextWord(text)
	for word != "" {
		key, plural := singular(appendLower(buf[:0], word))
		t := term{v[string(key)], plural}
		word, rest = nextWord(rest)
		if t.opens && word != "" {
			key, plural = singular(appendLower(key, word))
			if pair := v[string(key)]; pair.class != 0 {
				t = term{pair, plural}
				word, rest = nextWord(rest)
			}
		}
		terms = append(terms, t)
	}
	return terms
}

// pair returns the term that two words make, although others stood between them.
func (v vocabulary) pair(first, second phrase) phrase {
	if len(first.terms) != 1 || len(second.terms) != 1 {
		return phrase{}
	}
	terms := v.scan(nil, first.terms[0].name+" "+second.terms[0].name)
	if len(terms) != 1 || first.terms[0].name == "" || second.terms[0].name == "" {
		return phrase{}
	}
	return phrase{first.source, terms}
}

// nextWord cuts the first run of ASCII letters from s, ending it at a change
// of case: "getAPIKeys" is get, API, Keys.
func nextWord(s string) (word, rest string) {
	start := 0
	for start < len(s) && !isLower(s[start]) && !isUpper(s[start]) {
		start++
	}
	end := start
	for end < len(s) && isUpper(s[end]) {
		end++
	}
	capitals := end - start
	for end < len(s) && isLower(s[end]) {
		end++
	}
	// The last of several capitals starts the next word, except in a plural such as "PINs".
	if tail := s[start+capitals : end]; capitals > 1 && tail != "" && tail != "s" {
		end = start + capitals - 1
	}
	return s[start:end], s[end:]
}

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

func appendLower(dst []byte, word string) []byte {
	for i := range len(word) {
		dst = append(dst, word[i]|0x20)
	}
	return dst
}

// singular strips a plural ending in place. It need not be good English, since
// the vocabulary goes through it too.
func singular(word []byte) (stem []byte, plural bool) {
	n := len(word)
	ends := func(suffix string) bool { return bytes.HasSuffix(word, []byte(suffix)) }
	switch {
	case n < 4 || word[n-1] != 's' || ends("ss"):
		return word, false
	case ends("ies"):
		return append(word[:n-3], 'y'), true
	case ends("sses"), ends("xes"), ends("ches"), ends("shes"):
		return word[:n-2], true
	}
	return word[:n-1], true
}
