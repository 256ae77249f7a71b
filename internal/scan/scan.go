// Package scan finds its way around JSON that is known to be valid and compact,
// several times faster than a decoder, which would check it again.
package scan

import (
	"bytes"
	"iter"
	"slices"
)

// StringEnd returns the offset after the string that opens at start.
func StringEnd(text []byte, start int) int {
	for at := start + 1; ; at++ {
		at += bytes.IndexByte(text[at:], '"')
		escapes := 0
		for text[at-1-escapes] == '\\' {
			escapes++
		}
		if escapes%2 == 0 {
			return at + 1
		}
	}
}

// ValueEnd returns the offset after the member value or item that opens at start.
func ValueEnd(text []byte, start int) int {
	for at, depth := start, 0; ; at++ {
		switch text[at] {
		case '"':
			at = StringEnd(text, at) - 1
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth < 0 {
				return at
			}
		case ',':
			if depth == 0 {
				return at
			}
		}
	}
}

// Parts yields the members of an object, each name in its quotes, or the items of a list with nil names.
func Parts(container []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(name, value []byte) bool) {
		for at := 1; at < len(container)-1; {
			var name []byte
			if container[0] == '{' {
				end := StringEnd(container, at)
				name, at = container[at:end], end+1
			}
			end := ValueEnd(container, at)
			if !yield(name, container[at:end]) {
				return
			}
			at = end + 1
		}
	}
}

// AppendQuoted appends the JSON as a JSON string. It has no control character
// and no invalid UTF-8, so only two bytes need an escape.
func AppendQuoted(b, text []byte) []byte {
	at := len(b)
	b = slices.Grow(b, 2*len(text)+2)
	b = b[:cap(b)]
	b[at] = '"'
	at++
	for _, c := range text {
		b[at] = '\\'
		at += int(escaped[c])
		b[at] = c
		at++
	}
	return append(b[:at], '"')
}

var escaped = [256]byte{'"': 1, '\\': 1}
