package value

import "github.com/mcpgen/mcpgen/internal/scan"

// MaxValues is how many values a call's arguments may hold. Decoded, a value
// takes up to a hundred times the room of its text.
const MaxValues = 1 << 20

// Count returns how many values JSON text holds, without decoding it. An empty list or object counts twice.
func Count(text []byte) int {
	n := 1
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i = scan.StringEnd(text, i) - 1
		case ',', '[', '{':
			n++
		}
	}
	return n
}

// TooMany reports whether JSON text holds more than MaxValues values.
func TooMany(text []byte) bool { return len(text) > MaxValues && Count(text) > MaxValues }
