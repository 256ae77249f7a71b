// Package naming turns a document's names into those that clients and Go accept.
package naming

import (
	"crypto/sha256"
	"fmt"
	"go/token"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// MaxTool is the longest tool name that every client keeps whole.
const MaxTool = 50

// Words splits a name at punctuation and changes of case: "getHTTPStatus" gives get, HTTP and Status.
func Words(name string) (words []string) {
	for field := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		runes, start := []rune(field), 0
		for i := 1; i < len(runes); i++ {
			// In "IDs", the s does not start a word.
			plural := i+1 < len(runes) && runes[i+1] == 's' && (i+2 == len(runes) || !unicode.IsLower(runes[i+2]))
			endsAcronym := i+1 < len(runes) && unicode.IsLower(runes[i+1]) && !plural
			if unicode.IsUpper(runes[i]) && (!unicode.IsUpper(runes[i-1]) || endsAcronym) {
				words, start = append(words, string(runes[start:i])), i
			}
		}
		words = append(words, string(runes[start:]))
	}
	return words
}

// ASCII drops accents, and spells other letters by their code.
func ASCII(name string) string {
	var ascii strings.Builder
	for _, r := range norm.NFKD.String(name) {
		switch {
		case r <= unicode.MaxASCII:
			ascii.WriteRune(r)
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			fmt.Fprintf(&ascii, "u%04x", r)
		case !unicode.IsMark(r):
			ascii.WriteByte(' ')
		}
	}
	return ascii.String()
}

// Portable spells a name in ASCII letters, digits and the spared marks. A run of anything else becomes the joiner.
func Portable(name, spared, joiner string) string {
	return strings.Join(strings.FieldsFunc(ASCII(name), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(spared, r)
	}), joiner)
}

// Snake spells a name in ASCII snake_case.
func Snake(name string) string { return strings.ToLower(strings.Join(Words(ASCII(name)), "_")) }

// Shorten fits a name into limit bytes. Names that differ only at the end stay distinct.
func Shorten(name string, limit int) string {
	if len(name) <= limit {
		return name
	}
	return Tagged(name, name, limit)
}

// Tagged ends a name with a short digest of key, within limit bytes.
func Tagged(name, key string, limit int) string {
	sum := sha256.Sum256([]byte(key))
	tag := fmt.Sprintf("_%x", sum[:3])
	return strings.TrimRight(name[:min(len(name), limit-len(tag))], "_") + tag
}

var initialisms = strings.Fields("ACL API CPU CSS CSV DNS HTML HTTP HTTPS ID IP JSON JWT MCP SDK SKU SMS SQL SSH SSL TCP TLS TTL UI URI URL UTC UUID XML YAML")

// Exported spells a name as an exported Go identifier.
func Exported(name string) string {
	var id strings.Builder
	for _, word := range Words(name) {
		upper := strings.ToUpper(word)
		switch runes := []rune(strings.ToLower(word)); {
		case slices.Contains(initialisms, upper):
			id.WriteString(upper)
		case strings.HasSuffix(upper, "S") && slices.Contains(initialisms, upper[:len(upper)-1]):
			id.WriteString(upper[:len(upper)-1] + "s")
		default:
			id.WriteString(string(unicode.ToUpper(runes[0])) + string(runes[1:]))
		}
	}
	if !token.IsExported(id.String()) {
		return "X" + id.String()
	}
	return id.String()
}

// Set hands out names that are unique.
type Set map[string]bool

// Take returns name, with a number after it if that is needed.
func (s Set) Take(name string) string { return s.take(name, func(name string) string { return name }) }

// TakeFolded is Take for file names, where case may not count.
func (s Set) TakeFolded(name string) string { return s.take(name, strings.ToLower) }

func (s Set) take(name string, key func(string) string) string {
	unique := name
	if s[key(name)] {
		// Numbers are handed out in order, so thousands of namesakes need not be tried in turn.
		free := func(i int) bool { return !s[key(name+strconv.Itoa(i+2))] }
		limit := 0
		for !free(limit) {
			limit = 2*limit + 1
		}
		unique = name + strconv.Itoa(sort.Search(limit, free)+2)
	}
	s[key(unique)] = true
	return unique
}
