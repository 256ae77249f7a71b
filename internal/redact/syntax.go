package redact

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// plainLength is how many bytes a string holds as they are, before a quote, a backslash, a control character or a byte beyond ASCII.
// It tests eight at a time: subtracting from a byte that is too small sets its top bit.
func plainLength(text []byte) (n int) {
	const each = 0x0101010101010101
	for ; n+8 <= len(text); n += 8 {
		x := binary.LittleEndian.Uint64(text[n:])
		if stops := (x | (x - each*' ') | ((x ^ each*'"') - each) | ((x ^ each*'\\') - each)) & (each * 0x80); stops != 0 {
			return n + bits.TrailingZeros64(stops)/8
		}
	}
	for n < len(text) && text[n] >= ' ' && text[n] < utf8.RuneSelf && text[n] != '"' && text[n] != '\\' {
		n++
	}
	return n
}

// readString reads a string into last, and reports whether it was written just so.
func (w *walker) readString() (verbatim, ok bool) {
	in, start := w.in, w.at
	escapes, ascii := false, true
	for at := start + 1; ; at++ {
		at += plainLength(in[at:])
		if at == len(in) {
			return false, false
		}
		switch c := in[at]; {
		case c == '"':
			w.at, w.last = at+1, in[start+1:at]
			if !escapes && (ascii || utf8.Valid(w.last)) {
				return true, true
			}
			// The escapes have been checked, so an error only says that invalid UTF-8 was replaced.
			w.last, _ = jsontext.AppendUnquote(make([]byte, 0, len(w.last)), in[start:w.at])
			return false, true
		case c == '\\' && isEscape(in[at+1:]):
			escapes = true
			at++
		case c >= utf8.RuneSelf:
			ascii = false
		default:
			return false, false
		}
	}
}

func isEscape(rest []byte) bool {
	return len(rest) > 0 && bytes.IndexByte([]byte(`"\/bfnrt`), rest[0]) >= 0 || fits(rest, "uffff")
}

func (w *walker) literal(word string) bool {
	end := w.at + len(word)
	if end > len(w.in) || string(w.in[w.at:end]) != word {
		return false
	}
	w.at = end
	return true
}

func (w *walker) number() bool {
	w.accept('-')
	if !w.accept('0') && !w.digits() || w.accept('.') && !w.digits() {
		return false
	}
	if w.accept('e') || w.accept('E') {
		_ = w.accept('+') || w.accept('-')
		return w.digits()
	}
	return true
}

func (w *walker) accept(c byte) bool {
	if w.at >= len(w.in) || w.in[w.at] != c {
		return false
	}
	w.at++
	return true
}

func (w *walker) digits() bool {
	start := w.at
	for w.at < len(w.in) && isDigit(w.in[w.at]) {
		w.at++
	}
	return w.at > start
}
