package redact

import (
	"bytes"
	"strings"

	"github.com/mcpgen/mcpgen/internal/mark"
)

func isLower(c byte) bool  { return c-'a' < 26 }
func isUpper(c byte) bool  { return c-'A' < 26 }
func isLetter(c byte) bool { return lower(c)-'a' < 26 }
func isDigit(c byte) bool  { return c-'0' < 10 }
func isHex(c byte) bool    { return isDigit(c) || lower(c)-'a' < 6 }

// lower is right for letters, and makes a letter of nothing else.
func lower(c byte) byte { return c | ('a' - 'A') }

func all(text []byte, is func(byte) bool) bool {
	for _, c := range text {
		if !is(c) {
			return false
		}
	}
	return true
}

const (
	// maxShape is how much of a value is enough to tell its shape.
	maxShape = 256
	// minToken is the shortest credential that only its shape gives away, and minRandom that under a name that says little.
	minToken, minRandom = 8, 16
)

// hides reports whether a value of this kind is a secret as a whole.
func (r *Redactor) hides(k kind, v []byte) bool {
	if k < card || len(v) == 0 {
		return false
	}
	v = v[:min(len(v), maxShape)]
	switch {
	case k == hidden:
		return true
	case k == card:
		return isCardNumber(v)
	case isStandIn(v):
		return false
	case k == secret:
		return !isReference(v)
	case r.known.isWord(v), k >= authorization && hasScheme(v):
		return true
	case isAddress(v), r.purpose == forArguments && (isUUID(v) || isID(v)):
		return false
	case k == token:
		return len(v) >= minSecret && isOpaque(v) && !isWord(v) && !isSlug(v)
	case k == secrets:
		isName := isWords(v) && (all(v, isLetter) || bytes.ContainsAny(v, "_-./"))
		return len(v) >= minSecret && isOpaque(v) && !isName
	case k == authorization && isID(v), k == qualifiedToken && isUUID(v):
		return false
	case k == qualifiedKey:
		return len(v) >= minRandom && isRandom(v)
	}
	return isRandom(v)
}

// isStandIn reports whether a value has been masked already, or is a template that will be filled in.
func isStandIn(v []byte) bool {
	first, last := v[0], v[len(v)-1]
	return bytes.Contains(v, []byte("****")) || len(bytes.Trim(v, "*•")) == 0 || bytes.HasPrefix(v, []byte(mark.Hidden)) && last == ']' ||
		bytes.HasPrefix(v, []byte("${")) || bytes.HasPrefix(v, []byte("{{")) || first == '<' && last == '>' ||
		first == '{' && last == '}' && isWords(v[1:len(v)-1]) || first == '$' && len(v) > 3 && isConstant(v[1:])
}

var settings = setOf("read write none null true false required optional enabled disabled")

// isReference reports whether a value says where a secret is kept, or what may be done with one.
func isReference(v []byte) bool {
	return settings.has(v) || bytes.HasPrefix(v, []byte("arn:")) || bytes.Contains(v, []byte("/secrets/")) || isTime(v)
}

// isOpaque reports whether a value could be sent as a credential: it is no sentence, link or path.
func isOpaque(v []byte) bool {
	return all(v, func(c byte) bool { return c > ' ' && c < 0x7f }) && !bytes.Contains(v, []byte("://")) && !isTime(v) && (v[0] != '/' || !isWords(v))
}

// isRandom reports whether a value is opaque, and not made of words.
func isRandom(v []byte) bool { return len(v) >= minToken && isOpaque(v) && !isWords(v) }

// isWord reports whether a value is one word, in lower case, capitalised or in capitals.
func isWord(v []byte) bool {
	const longest = 20
	return len(v) > 0 && len(v) <= longest && isLetter(v[0]) && (all(v[1:], isLower) || all(v, isUpper))
}

// isSlug reports whether a value is a short name such as aws-prod.
func isSlug(v []byte) bool {
	return len(v) < minRandom && all(v, func(c byte) bool { return isLower(c) || c == '-' || c == '_' }) &&
		!bytes.Contains(v, []byte("secret")) && !bytes.Contains(v, []byte("tok"))
}

// isOrderNumber reports whether a value is short and in capitals and digits, as the token in a checkout link is.
func isOrderNumber(v []byte) bool {
	return len(v) <= minVendorKey && !all(v, isDigit) && all(v, func(c byte) bool { return isUpper(c) || isDigit(c) || c == '-' })
}

func isConstant(v []byte) bool { return all(v, func(c byte) bool { return isUpper(c) || c == '_' }) }

// isWords reports whether a value is spelled as people spell names: my_user_01, tls-cert-2030, DeployKey.
// Random text changes between digits, capitals and small letters far more often.
func isWords(v []byte) bool {
	const longestWord, longestNumber = 20, 8
	pieces := 0
	for part := range bytes.FieldsFuncSeq(v, func(r rune) bool { return r > 0x7f || !isLetter(byte(r)) && !isDigit(byte(r)) }) {
		letters := bytes.TrimRight(part, "0123456789")
		if len(part)-len(letters) > longestNumber || !all(letters, isLetter) {
			return false
		}
		humps := 1
		for i := 1; i < len(letters); i++ {
			if isUpper(letters[i]) && isLower(letters[i-1]) {
				humps++
			}
		}
		mixed := !all(letters, isUpper) && bytes.ContainsFunc(letters, func(r rune) bool { return isUpper(byte(r)) })
		if len(letters) > humps*longestWord || humps > 1 && len(letters) < 4*humps || mixed && len(letters) > minToken && capitals(letters) > humps+3 {
			return false
		}
		pieces++
	}
	return pieces > 0
}

func capitals(v []byte) (n int) {
	for _, c := range v {
		if isUpper(c) {
			n++
		}
	}
	return n
}

// fits reports whether a value starts like a pattern, in which 9 is a digit and f a hexadecimal one.
func fits(v []byte, pattern string) bool {
	if len(v) < len(pattern) {
		return false
	}
	for i, want := range []byte(pattern) {
		if c := v[i]; c != want && (want != '9' || !isDigit(c)) && (want != 'f' || !isHex(c)) {
			return false
		}
	}
	return true
}

func isTime(v []byte) bool {
	return fits(v, "9999-99-99") && all(v, func(c byte) bool { return isDigit(c) || strings.IndexByte("-T :.+Z", c) >= 0 })
}

func isUUID(v []byte) bool {
	const pattern = "ffffffff-ffff-ffff-ffff-ffffffffffff"
	return len(v) == len(pattern) && fits(v, pattern)
}

// isAddress reports whether a value is an account or a contract on a blockchain. A private key is longer.
func isAddress(v []byte) bool { return len(v) == 42 && fits(v, "0x") && all(v[2:], isHex) }

// isID reports whether a value is an id that starts with its type, such as pay_8Hq2.
func isID(v []byte) bool {
	const longestType, longestRest = 8, 32
	prefix, rest, found := bytes.Cut(v, []byte("_"))
	return found && len(prefix) <= longestType && all(prefix, isLower) && len(rest) <= longestRest &&
		all(rest, func(c byte) bool { return isLetter(c) || isDigit(c) })
}

// isCardNumber asks for no check digit, since a mistyped number is nearly the real one.
func isCardNumber(v []byte) bool {
	digits := len(v) - bytes.Count(v, []byte(" ")) - bytes.Count(v, []byte("-"))
	return 12 <= digits && digits <= 19 && all(v, func(c byte) bool { return isDigit(c) || c == ' ' || c == '-' })
}

var schemes = setOf("bearer basic token digest apikey key bot negotiate oauth ssws")

// hasScheme reports whether a value is that of an Authorization header.
func hasScheme(v []byte) bool {
	scheme, rest, _ := bytes.Cut(v, []byte(" "))
	return len(rest) > 0 && schemes.has(bytes.ToLower(scheme)) && !isStandIn(rest) && (!bytes.Contains(rest, []byte(" ")) || bytes.Contains(rest, []byte("=")))
}

// vendors are how the secret keys of well-known services start, by their first byte.
var vendors = func() (byFirst [256][]string) {
	for prefix := range strings.FieldsSeq(`sk_live_ sk_test_ rk_live_ rk_test_ whsec_ sk- ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- glrt-
		xoxb- xoxp- xoxa- xoxr- xapp- shpat_ shpss_ sq0atp- sq0csp- hf_ npm_ pypi- dop_v1_ hvs. SG. AIza ya29. pnu_ pnb_ GOCSPX-`) {
		byFirst[prefix[0]] = append(byFirst[prefix[0]], prefix)
	}
	return byFirst
}()

// minVendorKey is the shortest word that isCredential accepts.
const minVendorKey = 20

// isCredential reports whether a word is a secret under any name: a vendor's key, or a signed JWT.
func isCredential(word []byte) bool {
	if bytes.HasPrefix(word, []byte("eyJ")) {
		return bytes.Contains(word, []byte(".eyJ")) && bytes.Count(word, []byte(".")) == 2
	}
	for _, prefix := range vendors[word[0]] {
		if rest, found := bytes.CutPrefix(word, []byte(prefix)); found {
			return isRandom(rest[:min(len(rest), maxShape)])
		}
	}
	return false
}

// isSafeToStore reports whether a value in a credential tool's result is known not to be the credential.
func isSafeToStore(name, v []byte) bool {
	if isTime(v) || len(v) == 0 {
		return true
	}
	if !facts.ends(name) || len(v) > maxShape {
		return false
	}
	var buffer [maxName]byte
	if rest, last := cutWord(name, &buffer); ids.has(last) {
		return !secretIDs.ends(rest) && (len(v) < minRandom || isUUID(v) || isID(v) || isWords(v) || all(v, isDigit))
	}
	for word := range bytes.FieldsSeq(v) {
		if !isWords(word) && len(word) >= minToken && !all(word, isDigit) {
			return false
		}
	}
	return true
}

// secretIDs are the things whose id is itself a credential.
var ids, secretIDs = setOf("id ids uuid"), setOf("session secret")
