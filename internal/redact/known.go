package redact

import (
	"bytes"
	"encoding/binary"
	"net/url"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/mcpgen/mcpgen/internal/mark"
	"github.com/mcpgen/mcpgen/internal/value"
)

const (
	// minSecret is the shortest value worth hunting for: a shorter one would match ordinary text.
	minSecret = 6
	// maxWord is the longest secret that is taken for a word, if it is spelled like one.
	maxWord = 12
	// minKey is the fewest characters that follow a key's prefix.
	minKey = 8
)

// known is what is certain to be secret: the server's own credentials, and the API's keys.
type known struct {
	// secrets has each spelling of each credential, longest first, since one may hold another.
	secrets [][]byte
	// words are credentials such as "sandbox", which also occur by chance. They are hidden only after a label.
	words    [][]byte
	prefixes [][]byte
}

func (k known) with(secrets []string) known {
	k.secrets, k.words = slices.Clone(k.secrets), slices.Clone(k.words)
	for _, secret := range secrets {
		switch {
		case len(secret) < minSecret:
		case len(secret) <= maxWord && isWord([]byte(secret)):
			k.words = append(k.words, []byte(secret))
		default:
			quoted := value.AppendString(nil, secret)
			for _, form := range []string{secret, string(quoted[1 : len(quoted)-1]), url.QueryEscape(secret), markup.Replace(secret)} {
				if !slices.ContainsFunc(k.secrets, func(s []byte) bool { return string(s) == form }) {
					k.secrets = append(k.secrets, []byte(form))
				}
			}
		}
	}
	slices.SortStableFunc(k.secrets, func(a, b []byte) int { return len(b) - len(a) })
	return k
}

var markup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

// mayBeIn rules out most texts at once.
func (k *known) mayBeIn(text []byte) bool {
	in := func(s []byte) bool { return bytes.Contains(text, fromRareByte(s)) }
	return slices.ContainsFunc(k.secrets, in) || slices.ContainsFunc(k.words, in) || slices.ContainsFunc(k.prefixes, in)
}

// fromRareByte drops the start of a secret, up to a byte that replies seldom hold. A search
// is many times faster when it seldom meets its first byte, and keys start with such words as sk_live.
func fromRareByte(secret []byte) []byte {
	const rare = "QZXJKVWYqzjHGFBw"
	return secret[max(0, bytes.IndexAny(secret[:max(0, len(secret)-minSecret)], rare)):]
}

func (k *known) isWord(text []byte) bool {
	return slices.ContainsFunc(k.words, func(word []byte) bool { return bytes.Equal(word, text) })
}

func (k *known) hide(text []byte) []byte {
	text = k.hideCredentials(text)
	for _, prefix := range k.prefixes {
		text = maskEach(text, prefix, keyEnd)
	}
	return text
}

func (k *known) hideCredentials(text []byte) []byte {
	for _, secret := range k.secrets {
		text = maskEach(text, secret, func(_ []byte, _, end int) (int, bool) { return end, true })
	}
	for _, word := range k.words {
		text = maskEach(text, word, afterLabel)
	}
	return text
}

// maskEach masks each occurrence of start that judge accepts, up to the end that it gives.
func maskEach(text, start []byte, judge func(text []byte, from, to int) (end int, secret bool)) []byte {
	e := editor{in: text}
	for at := 0; ; {
		skip := bytes.Index(text[at:], start)
		if skip < 0 {
			return e.result()
		}
		from := at + skip
		end, secret := judge(text, from, from+len(start))
		if secret {
			e.mask(from, end)
		}
		at = end
	}
}

// keyEnd takes a whole word for a key. It is safe on JSON, as it passes only word characters.
func keyEnd(text []byte, from, to int) (end int, secret bool) {
	escaped := from >= 2 && text[from-2] == '\\' // the n of \n is no letter
	if from > 0 && !escaped && (inKey(text[from-1]) || text[from-1] == '\\') {
		return to, false
	}
	for end = to; end < len(text) && inKey(text[end]); end++ {
		secret = secret || text[end] < '_' // a digit or a capital, which at_renewal_date lacks
	}
	return end, secret && end-to >= minKey
}

func inKey(c byte) bool { return isLetter(c) || isDigit(c) || c == '_' }

func afterLabel(text []byte, from, to int) (end int, secret bool) {
	if to < len(text) && inKey(text[to]) || from == 0 || inKey(text[from-1]) || text[from-1] == '\\' {
		return to, false
	}
	const nearby = 24
	before := bytes.TrimRight(text[max(0, from-nearby):from], ` :='"\`)
	return to, classify(before[bytes.LastIndexAny(before, ` "'`)+1:]) >= qualifiedKey
}

// Known hides the server's own credentials in a file, in UTF-8, UTF-16, Latin-1 or another encoding
// that extends ASCII, and changes no other byte. It reports whether there were any.
func (r *Redactor) Known(file []byte) (masked []byte, found bool) {
	masked = r.known.hideCredentials(file)
	for _, secret := range r.known.secrets {
		for _, encode := range []func(string) []byte{latin1, wide(binary.LittleEndian), wide(binary.BigEndian)} {
			if form := encode(string(secret)); bytes.Contains(masked, form) {
				masked = bytes.ReplaceAll(masked, form, encode(mark.Tagged))
			}
		}
	}
	return masked, !bytes.Equal(masked, file)
}

func latin1(text string) (encoded []byte) {
	for _, r := range text {
		encoded = append(encoded, byte(r))
	}
	return encoded
}

func wide(order binary.AppendByteOrder) func(string) []byte {
	return func(text string) (encoded []byte) {
		for _, unit := range utf16.Encode([]rune(text)) {
			encoded = order.AppendUint16(encoded, unit)
		}
		return encoded
	}
}
