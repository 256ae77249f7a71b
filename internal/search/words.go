package search

import (
	"hash/fnv"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/kljensen/snowball/english"
)

// split cuts text into lower-case words, at punctuation and at changes of case.
func split(text string) (words []string) {
	for field := range strings.FieldsFuncSeq(strings.ReplaceAll(text, "’", "'"), isSeparator) {
		runes, start := []rune(uncontract(field)), 0
		for i := 1; i <= len(runes); i++ {
			if i == len(runes) || startsWord(runes, i) {
				words, start = appendWord(words, runes[start:i]), i
			}
		}
	}
	return words
}

// uncontract turns "we're" into "we" and "don't" into "dont".
func uncontract(word string) string {
	word, ending, _ := strings.Cut(strings.Trim(word, "'"), "'")
	if slices.Contains([]string{"s", "re", "ll", "ve", "d", "m"}, strings.ToLower(ending)) {
		return word
	}
	return word + strings.ReplaceAll(ending, "'", "")
}

func isSeparator(r rune) bool {
	return r != '\'' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

func startsWord(runes []rune, i int) bool {
	if unspaced(runes[i]) != unspaced(runes[i-1]) {
		return true
	}
	// "HTTPStatus" is two words, but "IDs" is one.
	endsAcronym := i+2 < len(runes) && unicode.IsLower(runes[i+1]) && unicode.IsLower(runes[i+2])
	return unicode.IsUpper(runes[i]) && (unicode.IsLower(runes[i-1]) || endsAcronym)
}

// unspaced reports whether r is of a script that puts no space between words.
func unspaced(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// appendWord takes pairs of characters for words where a script does not mark them.
func appendWord(words []string, runes []rune) []string {
	if !unspaced(runes[0]) || len(runes) == 1 {
		return append(words, strings.ToLower(string(runes)))
	}
	for i := range len(runes) - 1 {
		words = append(words, string(runes[i:i+2]))
	}
	return words
}

// maxWord is the length past which a word is kept as a digest.
const maxWord = 24

// stem gives the forms of a word one short spelling in ASCII.
func (v *vocabulary) stem(word string) string {
	if len(word) > maxWord || strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII }) {
		return digest(word)
	}
	if form, ok := v.forms[word]; ok {
		return form
	}
	// The stemmer leaves the s on "dms" and "vpcs".
	if short, ok := strings.CutSuffix(word, "s"); ok && len(short) > 1 && !strings.ContainsAny(short[:len(short)-1], "aeiouy") && !strings.HasSuffix(short, "s") {
		return short
	}
	slot := &v.recent[maphash.String(seed, word)%uint64(len(v.recent))]
	known := slot.Load()
	if known == nil || known.word != word {
		known = &stemmed{word, english.Stem(word, true)}
		slot.Store(known)
	}
	return known.stem
}

// respell turns "authorised" into "authorized", and the other way round.
func respell(word string) string {
	for _, pair := range [][2]string{{"is", "iz"}, {"iz", "is"}} {
		if i := strings.LastIndex(word, pair[0]); i > 0 && slices.Contains([]string{"e", "es", "ed", "er", "ers", "ing", "ation", "ations"}, word[i+2:]) {
			return word[:i] + pair[1] + word[i+2:]
		}
	}
	return word
}

// undone is "pin" for "unpin", and empty unless the word undoes a known verb.
func (v *vocabulary) undone(word string) string {
	if verb, ok := strings.CutPrefix(word, "un"); ok && v.cue([]string{verb}, 0) != unknown {
		return verb
	}
	return ""
}

var seed = maphash.MakeSeed()

func (v *vocabulary) stems(words []string) []string {
	stems := make([]string, len(words))
	for i, word := range words {
		stems[i] = v.stem(word)
	}
	return stems
}

// meaningful reports whether a word can tell one subject from another.
func (v *vocabulary) meaningful(word string) bool {
	return len(word) > 1 && !v.ignored[v.stem(word)] && strings.Trim(word, "v0123456789") != ""
}

// resource is meaningful for a word of a path, where "lists" and "updates" are nouns.
func (v *vocabulary) resource(word string) bool {
	return v.meaningful(word) || plural(word) && !v.fillers[v.stem(word)]
}

func plural(word string) bool {
	singular := strings.HasSuffix(word, "ss") || strings.HasSuffix(word, "us") || strings.HasSuffix(word, "is")
	return len(word) > 2 && strings.HasSuffix(word, "s") && !singular || word == "people"
}

// digestMark starts a digest. No stem has a capital.
const digestMark = 'X'

func digest(text string) string {
	h := fnv.New32a()
	_, _ = h.Write([]byte(text)) // a hash never fails
	return string(digestMark) + strconv.FormatUint(uint64(h.Sum32()), 36)
}

// nameKey is the same for "list_payments", "listPayments" and "list payments".
func nameKey(name string) string { return digest(strings.Join(split(name), "")) }

// routeKey is the same whatever a path calls its placeholders.
func routeKey(method, path string) string {
	path, parameters, _ := strings.Cut(path, "?")
	segments := strings.Split(strings.Trim(path, "/"), "/")
	for i, segment := range segments {
		if isPlaceholder(segment) {
			segments[i] = "{}"
		}
	}
	return digest(strings.ToLower(method + " " + strings.Join(segments, "/") + "?" + parameters))
}

func isPlaceholder(segment string) bool {
	return strings.HasPrefix(segment, "{") || strings.HasPrefix(segment, ":")
}
