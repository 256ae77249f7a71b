package scan

import (
	"bytes"
	"strings"
)

// Find returns the value at a dotted path through objects, or nil. A name may have dots of its own.
func Find(text []byte, path string) []byte {
	if path == "" {
		return text
	}
	if len(text) == 0 || text[0] != '{' {
		return nil
	}
	within := func(name, v []byte) []byte {
		name = name[1 : len(name)-1]
		if len(path) < len(name) || path[:len(name)] != string(name) {
			return nil
		}
		if rest, dotted := strings.CutPrefix(path[len(name):], "."); dotted || rest == "" {
			return Find(v, rest)
		}
		return nil
	}
	// Most of a reply is usually one list, so the members are read from both ends toward it.
	front := 1
	for front < len(text)-1 {
		start := StringEnd(text, front) + 1
		if text[start] == '[' && string(text[front+1:start-2]) != path {
			break
		}
		end := ValueEnd(text, start)
		if found := within(text[front:start-1], text[start:end]); found != nil {
			return found
		}
		front = end + 1
	}
	for end := len(text) - 1; end > front; {
		start := valueStart(text, end)
		name := stringStart(text, start-2)
		if found := within(text[name:start-1], text[start:end]); found != nil {
			return found
		}
		end = name - 1
	}
	return nil
}

// Last returns the last item of a list, or nil.
func Last(list []byte) []byte {
	if len(list) <= len("[]") {
		return nil
	}
	return list[valueStart(list, len(list)-1) : len(list)-1]
}

// valueStart returns the offset of the member value or item that ends before end.
func valueStart(text []byte, end int) int {
	for at, depth := end-1, 0; ; at-- {
		switch text[at] {
		case '"':
			at = stringStart(text, at)
		case '}', ']':
			depth++
		case '{', '[':
			if depth--; depth < 0 {
				return at + 1
			}
		case ',', ':':
			if depth == 0 {
				return at + 1
			}
		}
	}
}

// stringStart returns the offset of the string whose closing quote is at end.
func stringStart(text []byte, end int) int {
	for {
		end = bytes.LastIndexByte(text[:end], '"')
		if text[end-1] != '\\' { // outside a string, valid JSON has no backslash
			return end
		}
	}
}
