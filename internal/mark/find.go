package mark

import (
	"encoding/hex"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Kind is what a mark stands for.
type Kind uint8

// The kinds of mark.
const (
	None   Kind = iota
	Secret      // Hidden or Tagged
	Cut         // LeftOut or Withheld
	Upload      // File
	Note        // a member that the server added
)

// IsNote reports whether the server adds members of this name to results.
func IsNote(name string) bool { return strings.HasPrefix(name, "mcp_") && slices.Contains(notes, name) }

// maxEncodings is how often a text may have been percent-encoded: a URL in a URL in a form.
const maxEncodings = 3

// Find returns the kind of a mark in the text, percent-encoded or not.
func Find(text string) Kind {
	for encodings := 0; ; encodings++ {
		if kind := findPlain(text); kind != None || encodings == maxEncodings {
			return kind
		}
		plain := percentDecode(text)
		if len(plain) == len(text) {
			return None
		}
		text = plain
	}
}

var (
	leftOut = compile(`\[left[ +]out:[ +]\d+[ +]\w+\]`)
	file    = compile(`\[file[ +].{2,}?,[ +]\d+[ +]bytes,[ +]SHA-256[ +][0-9a-f]{64}\]`)
	note    = compile(`(?:` + strings.Join(notes, "|") + `)\\*["']\s*:`)
)

func compile(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func findPlain(text string) Kind {
	switch {
	case !mayHoldMark(text):
		return None
	case hasSecret(text):
		return Secret
	case strings.Contains(text, Withheld), leftOut().MatchString(text):
		return Cut
	case file().MatchString(text):
		return Upload
	case note().MatchString(text):
		return Note
	}
	return None
}

// mayHoldMark clears a large file in two quick passes. Every mark opens with a bracket, or has the name of a note in it.
func mayHoldMark(text string) bool {
	for rest, found := text, true; found; {
		_, rest, found = strings.Cut(rest, "[")
		if strings.HasPrefix(rest, Hidden[1:]) || strings.HasPrefix(rest, "left") || strings.HasPrefix(rest, "file") {
			return true
		}
	}
	return strings.Contains(text, "mcp_")
}

func hasSecret(text string) bool {
	for at := 0; ; at += len(Hidden) {
		skip := strings.Index(text[at:], Hidden)
		if skip < 0 {
			return false
		}
		at += skip
		if !inProse(text[:at], text[at+len(Hidden):]) {
			return true
		}
	}
}

// labels are the words after which Hidden stands for a credential, even in a sentence.
var labels = strings.Fields("bearer basic token key password secret")

// inProse reports whether Hidden, between these texts, is a word of a sentence.
func inProse(before, after string) bool {
	if after != "" && !strings.ContainsRune(" \r\n.,;!?')", rune(after[0])) {
		return false
	}
	if before == "" || strings.HasSuffix(before, "\n") {
		return len(after) > 1 && after[0] == ' ' && isLetter(after[1])
	}
	sentence, spaced := strings.CutSuffix(before, " ")
	if !spaced || sentence == "" {
		return false
	}
	last := sentence[len(sentence)-1]
	return (isLetter(last) || strings.ContainsRune(".,!?", rune(last))) && !slices.ContainsFunc(labels, func(label string) bool {
		return strings.EqualFold(sentence[max(0, len(sentence)-len(label)):], label)
	})
}

// isLetter takes every byte beyond ASCII for part of a letter.
func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c >= 0x80 }

// percentDecode keeps a percent sign that starts no escape, for which net/url would refuse the whole text.
func percentDecode(text string) string {
	var plain strings.Builder
	copied := 0
	for at := 0; ; at++ {
		skip := strings.IndexByte(text[at:], '%')
		at += skip
		if skip < 0 || at+2 >= len(text) {
			break
		}
		var c [1]byte
		if _, err := hex.Decode(c[:], []byte(text[at+1:at+3])); err == nil {
			plain.Grow(len(text) - copied)
			plain.WriteString(text[copied:at])
			plain.WriteByte(c[0])
			copied = at + len("%ff")
		}
	}
	if copied == 0 {
		return text
	}
	plain.WriteString(text[copied:])
	return plain.String()
}
