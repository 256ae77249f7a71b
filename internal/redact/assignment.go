package redact

import (
	"bytes"
	"strings"
)

// assignment hides the value in name=value, name: value or "name": "value", in a query, a file, a log or source code.
func (s *searcher) assignment(start, end int) {
	ahead := s.ahead(end)
	closed := bytes.TrimLeft(bytes.TrimPrefix(ahead, []byte("%5D")), `\"']`)
	sign := bytes.TrimLeft(closed, " \t")
	after, found := cutSign(sign)
	if !found {
		return
	}
	name, rest := s.in[start:end], bytes.TrimLeft(after, " \t")
	at := end + len(ahead) - len(rest)
	k := s.named(name)
	if k == ordinary && contents.is(name) {
		k = s.label
	}
	s.label = ordinary
	if quote := quoteAt(rest); quote != nil {
		s.quoted(k, name, at+len(quote), quote)
		return
	}
	if k < card || len(rest) == 0 {
		return
	}
	inJSON := len(closed) < len(ahead) && sign[0] == ':'
	if rest[0] == '{' || rest[0] == '[' {
		if inJSON && k >= secrets {
			s.mask(at, at+bracketLength(s.in[at:]))
		}
		return
	}
	if scheme, credential, _ := bytes.Cut(rest, []byte(" ")); k >= authorization && schemes.is(scheme) && len(credential) > 0 {
		at, rest, k = at+len(scheme)+1, credential, token
	}
	length := bareLength
	if sign[0] == '%' {
		length = encodedLength
	}
	v := rest[:length(rest)]
	inPath := start > 0 && s.in[start-1] == ':' && sign[0] == ':' // as in arn:aws:…:secret:name
	isCheckout := start > 0 && s.in[start-1] == '?' && k == token && isOrderNumber(v)
	if inPath || isCheckout || !s.hides(k, v) || isCode(v) {
		return
	}
	// A plain word is a secret in a query or a line of settings, but not in a sentence or as a keyword argument.
	inQuery := sign[0] != ':' && len(sign) == len(closed) && len(after) == len(rest) && !bytes.EqualFold(v, name)
	inSettings := k >= secret && s.startsLine(start) && endsLine(rest[len(v):]) && !bytes.EqualFold(v, name)
	if inQuery || inSettings || inJSON || !isPlain(v) {
		s.mask(at, at+length(s.in[at:]))
	}
}

func cutSign(text []byte) (after []byte, found bool) {
	for _, sign := range [...]string{"=>", ":=", "=", ":", "%3D", "%3d"} {
		if after, found := bytes.CutPrefix(text, []byte(sign)); found {
			return after, len(after) > 0 && after[0] != sign[0] // == compares, and :: joins names
		}
	}
	return nil, false
}

// quoteAt returns the quote that opens the text, with the backslashes that escape it.
func quoteAt(text []byte) []byte {
	n := len(text) - len(bytes.TrimLeft(text, `\`))
	if n < len(text) && (text[n] == '"' || text[n] == '\'') {
		return text[:n+1]
	}
	return nil
}

func (s *searcher) quoted(k kind, name []byte, at int, quote []byte) {
	isLabel := labels.is(name)
	if k < card && !isLabel {
		return
	}
	v := s.ahead(at)[:quotedLength(s.ahead(at), quote)]
	if isLabel {
		s.label = labelled(v)
	}
	if s.hides(k, v) {
		s.mask(at, at+quotedLength(s.in[at:], quote))
	}
}

// quotedLength takes a string that is never closed to end with its line.
func quotedLength(text, quote []byte) int {
	for at := 0; at < len(text); at++ {
		switch {
		case text[at] == '\n', bytes.HasPrefix(text[at:], quote):
			return at
		case text[at] == '\\':
			at++
		}
	}
	return len(text)
}

// bareLength is the length of a value that has no quotes.
func bareLength(text []byte) int {
	n := lengthBefore(text, " \t\r\n&;,\"'`<\\")
	return len(bytes.TrimRight(text[:n], ".)}"))
}

// encodedLength is bareLength in a query that is itself percent-encoded.
func encodedLength(text []byte) int {
	for at, c := range text {
		if c == '%' && fits(text[at:], "%26") || !inWord[c] && c != '%' && c != '~' {
			return at
		}
	}
	return len(text)
}

// bracketLength is the length of the object or list that opens the text, or of all the text if that is never closed.
func bracketLength(text []byte) int {
	for at, depth := 0, 0; at < len(text); at++ {
		switch text[at] {
		case '"', '\'':
			at += 1 + quotedLength(text[at+1:], text[at:at+1])
		case '{', '[':
			depth++
		case '}', ']':
			depth--
			if depth == 0 {
				return at + 1
			}
		}
	}
	return len(text)
}

// types are what follows a name where source code declares it.
var types = setOf("string str String text bytes int bool boolean None nil undefined")

// isCode reports whether a value is an expression that fetches a secret, such as getpass() or self.token.
func isCode(v []byte) bool {
	if open := bytes.IndexAny(v, "(["); open > 0 {
		return isPlain(v[:open])
	}
	return types.has(v) || isPlain(v) && bytes.ContainsAny(v, "._") && classify(v) >= qualifiedKey
}

// isPlain reports whether a value could be a word of a sentence or the name of a variable.
func isPlain(v []byte) bool {
	return all(v, func(c byte) bool { return isLetter(c) || c >= 0x80 || strings.IndexByte("._-", c) >= 0 }) && !isRandom(v)
}

func (s *searcher) startsLine(at int) bool {
	before := bytes.TrimRight(s.in[max(0, at-maxName):at], " \t-")
	return len(before) == 0 || before[len(before)-1] == '\n'
}

func endsLine(rest []byte) bool { return len(rest) == 0 || rest[0] == '\n' || rest[0] == '\r' }
