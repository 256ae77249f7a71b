// Package mark defines what the server writes in place of a value that it hides, cuts or
// describes, and finds those marks again, so that none is ever sent to the API as data.
//
// A stage that leaves a new kind of mark in a result defines it here.
package mark

import "fmt"

const (
	// Hidden stands for a secret.
	Hidden = "[redacted]"
	// Tagged stands for a secret where Hidden could be something that a person wrote.
	Tagged = Hidden + "[mcp]"
	// Withheld stands for a page cursor that would skip what was cut.
	Withheld = "withheld:see-" + Truncated
)

// The members that the server adds to a result.
const (
	Truncated = "mcp_truncated"
	Skipped   = "mcp_skipped"
	Unmatched = "mcp_unmatched_fields"
	Replayed  = "mcp_replayed"
	Shifted   = "mcp_shifted"
	Reply     = "mcp_reply"
)

var notes = []string{Truncated, Skipped, Unmatched, Replayed, Shifted, Reply}

// LeftOut stands for a value that was too large to return.
func LeftOut(size int) string { return fmt.Sprintf("[left out: %d bytes]", size) }

// File stands for an upload in a preview.
func File(name string, size int, sha256 [32]byte) string {
	return fmt.Sprintf("[file %q, %d bytes, SHA-256 %x]", name, size, sha256)
}

// Between is the mark for a secret that stood between two parts of a text.
func Between(before, after []byte) string {
	const enough = 32
	if inProse(string(before[max(0, len(before)-enough):]), string(after[:min(len(after), enough)])) {
		return Tagged
	}
	return Hidden
}
