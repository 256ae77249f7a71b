package redact

import (
	"bytes"
	"regexp"
	"sync"
)

// minKey is the fewest characters that follow a key's prefix.
const minKey = 8

// WithPrefixes hides, in place of any before, the keys that start with one of the prefixes.
func (r *Redactor) WithPrefixes(prefixes []string) *Redactor {
	with := new(*r)
	with.prefixes = prefixes
	return with
}

// keys hides whole words that start with a prefix. It is safe on JSON, as it replaces only word characters.
func (r *Redactor) keys(text []byte) []byte {
	for _, prefix := range r.prefixes {
		var out []byte
		copied := 0
		for at := 0; ; {
			skip := bytes.Index(text[at:], []byte(prefix))
			if skip < 0 {
				break
			}
			start := at + skip
			at = start + len(prefix)
			escaped := start >= 2 && text[start-2] == '\\' // the n of \n is no letter
			if start > 0 && (isWord(text[start-1]) && !escaped || text[start-1] == '\\' && !escaped) {
				continue
			}
			random := false
			for ; at < len(text) && isWord(text[at]); at++ {
				random = random || text[at] < '_' // a digit or a capital, which at_renewal_date lacks
			}
			if random && at-start-len(prefix) >= minKey {
				out, copied = append(append(out, text[copied:start]...), Mask...), at
			}
		}
		if out != nil {
			text = append(out, text[copied:]...)
		}
	}
	return text
}

func isWord(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_'
}

var personal = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:bearer|basic) [\w.~+/=-]{16,}` + // an Authorization header
		`|\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*` + // a JWT
		`|\b(?:password|secret|token|api[_ -]?key)"?\s*[:=]\s*"?[^\s",]+` +
		`|[\w.+-]+@[a-z\d-]+(?:\.[a-z\d-]+)+` + // an email address
		`|\b\d(?:[ -]?\d){12,18}\b`) // a card number
})

// Prose hides, in free text, all that Text does and whatever looks like a
// credential, an email address or a card number. It errs toward hiding.
func (r *Redactor) Prose(text string) string {
	return string(personal().ReplaceAll(r.Text([]byte(text)), []byte(Mask)))
}
