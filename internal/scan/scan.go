// Package scan finds its way around JSON that is known to be valid and compact,
// several times faster than a decoder, which would check it again.
package scan

import (
	"bytes"
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
)

// StringEnd returns the offset after the string that opens at start, or the text's length if the string never closes.
func StringEnd(text []byte, start int) int {
	for at := start + 1; ; at++ {
		skip := bytes.IndexByte(text[at:], '"')
		if skip < 0 {
			return len(text)
		}
		at += skip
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
	switch text[start] {
	case '"':
		return StringEnd(text, start)
	case '{', '[':
		return containerEnd(text, start)
	}
	for text[start] != ',' && text[start] != ']' && text[start] != '}' {
		start++
	}
	return start
}

// containerEnd needs only the brackets that are outside strings, which is where an even number of quotes has passed.
// So it reads eight bytes at a time, and stops only at a bracket or a backslash.
func containerEnd(text []byte, at int) int {
	const ones, lows, highs = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f, 0x8080808080808080
	var quotes uint64 // has an odd number of bits inside a string
	for depth := 0; ; at++ {
		for ; at+8 <= len(text); at += 8 {
			word := binary.LittleEndian.Uint64(text[at:])
			// Each mask has the high bit of the bytes that match. Setting bit 5 turns [ \ ] into { | }.
			folded, unquoted := (word|0x20*ones)&lows, word^'"'*ones
			stops := (folded + (0x80-'{')*ones) &^ (folded + (0x7f-'}')*ones) &^ word & highs
			found := ^(unquoted&lows + lows | unquoted) & highs
			if stops != 0 {
				quotes ^= found & (stops&-stops - 1)
				at += bits.TrailingZeros64(stops) / 8
				break
			}
			quotes ^= found
		}
		switch c := text[at]; {
		case c == '"':
			quotes ^= 1
		case c == '\\':
			at++
		case bits.OnesCount64(quotes)%2 == 1:
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			if depth--; depth == 0 {
				return at + 1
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
