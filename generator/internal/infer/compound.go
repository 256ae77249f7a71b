package infer

import "cmp"

// A compound is cut where both parts are known, or where a word of risk of minStem letters leaves minRest.
// Shorter ones occur by chance: "secretary", "discharge", "payload".
const (
	minStem = 6
	minRest = 4
)

// separate puts spaces into words that are run together: "resetpassword", "recurringinvoices".
func (v vocabulary) separate(text string) string {
	for word, rest := nextWord(text); word != ""; word, rest = nextWord(rest) {
		if cut := v.boundary(word); cut > 0 {
			cut += len(text) - len(rest) - len(word)
			return text[:cut] + " " + v.separate(text[cut:])
		}
	}
	return text
}

// boundary returns where to cut a word, or 0.
func (v vocabulary) boundary(word string) (cut int) {
	const minPart, maxWord = 3, 32
	const risky = movement | financial | usuallyMoney | credential | permission
	classOf := func(word string) class {
		var buf [maxWord]byte
		key, _ := singular(appendLower(buf[:0], word))
		return v[string(key)].class
	}
	if len(word) > maxWord || classOf(word) != 0 {
		return 0
	}
	for i := minPart; i <= len(word)-minPart; i++ {
		left, right := word[:i], word[i:]
		first, second := classOf(left)&^preposition, classOf(right)&^preposition
		if first != 0 && second != 0 {
			return i
		}
		if first&risky != 0 && len(left) >= minStem && len(right) >= minRest ||
			second&risky != 0 && len(right) >= minStem && len(left) >= minRest {
			cut = cmp.Or(cut, i)
		}
	}
	return cut
}
