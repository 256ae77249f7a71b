package wire

import (
	"encoding/binary"
	"strings"
)

// charset has each byte's spelling, of one character or three, with its length in the highest byte.
// Writing all four at once spares a large form a branch for each character.
type charset [256]uint32

func sparing(reserved string) *charset {
	const hex = "0123456789ABCDEF"
	var set charset
	for c := range set {
		set[c] = binary.LittleEndian.Uint32([]byte{'%', hex[c>>4], hex[c&15], 3})
	}
	for _, c := range []byte("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~" + reserved) {
		set[c] = binary.LittleEndian.Uint32([]byte{c, 0, 0, 1})
	}
	return &set
}

var (
	// Escape percent-encodes all but the unreserved characters.
	Escape = sparing("").escape
	// EscapeTemplate makes a document's path valid. Given an invalid one, net/url
	// would escape it afresh, and turn each %2F back into a slash.
	EscapeTemplate = sparing("/{}:@!$&'()*+,;=?%[]").escape
	// escapeReserved spares the reserved characters that cannot end a query value or change its meaning.
	escapeReserved = sparing(":/?@!$'()*,[]").escape
	// escapeSegment spares the colon and at sign, which APIs match literally in resource names.
	escapeSegment  = sparing(":@").escape
	escapeSegments = sparing(":@/").escape
)

func (set *charset) escape(s string) string {
	plain := 0
	for plain < len(s) && set[s[plain]]>>24 == 1 {
		plain++
	}
	if plain == len(s) {
		return s
	}
	var escaped strings.Builder
	escaped.Grow(len(s) + len(s)/2 + 8)
	escaped.WriteString(s[:plain])
	const step = 256
	var buffer [3*step + 1]byte
	for start := plain; start < len(s); start += step {
		end := 0
		for _, c := range []byte(s[start:min(start+step, len(s))]) {
			binary.LittleEndian.PutUint32(buffer[end:end+4], set[c])
			end += int(set[c] >> 24)
		}
		escaped.Write(buffer[:end])
	}
	return escaped.String()
}
