package upstream

import (
	"bytes"
	"regexp"
)

var xmlProlog = regexp.MustCompile(`^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]+)["']`)

// ownCharset is the encoding that a reply names within itself, as XML may: in its prolog, or by how that starts.
func ownCharset(body []byte) string {
	switch {
	case bytes.HasPrefix(body, []byte("\xff\xfe<\x00")), bytes.HasPrefix(body, []byte("<\x00?\x00")):
		return "utf-16le"
	case bytes.HasPrefix(body, []byte("\xfe\xff\x00<")), bytes.HasPrefix(body, []byte("\x00<\x00?")):
		return "utf-16be"
	}
	match := xmlProlog.FindSubmatch(body[:min(len(body), 256)])
	// A prolog that could be read is not in UTF-16, although .NET often says so.
	if match == nil || bytes.HasPrefix(bytes.ToLower(match[1]), []byte("utf")) {
		return ""
	}
	return string(match[1])
}
