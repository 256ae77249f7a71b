package redact

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

// searcher finds secrets in free text: by their shape, by the name that they are assigned to, or by their place in a URL or a tag.
// It looks no further than a fixed distance ahead unless it hides what it passes, so its time is linear.
type searcher struct {
	*Redactor
	editor
	// label is the kind that an attribute such as name="password" gives to the value attribute after it.
	label kind
}

// inWord marks the bytes of names and keys.
var inWord = func() (is [256]bool) {
	for c := range is {
		is[c] = inKey(byte(c)) || c == '-' || c == '.'
	}
	return is
}()

// clues marks pairs of bytes, of which a text must hold one for a search to find anything.
var clues = func() (pairs [256][4]uint64) {
	add := func(a, b byte) { pairs[a][b/64] |= 1 << (b % 64) }
	for c := range byte(utf8.RuneSelf) {
		add(c, '=')
		add('<', c)
		if isDigit(c) { // 12:30 is no assignment, but key2: x is
			add(':', ' ')
		} else {
			add(c, ':')
		}
	}
	for _, start := range strings.Fields(`%3 -- ey Be BE be Ba BA ba :" :'`) {
		add(start[0], start[1])
	}
	for _, prefixes := range vendors {
		for _, prefix := range prefixes {
			add(prefix[0], prefix[1])
		}
	}
	return pairs
}()

// mayHoldSecret clears most ids, times and names several times faster than a search would.
func mayHoldSecret(text []byte) bool {
	for i := 1; i < len(text); i++ {
		if c := text[i]; clues[text[i-1]][c/64]&(1<<(c%64)) != 0 {
			return true
		}
	}
	return false
}

func (r *Redactor) search(text []byte) []byte {
	if !mayHoldSecret(text) {
		return text
	}
	s := searcher{Redactor: r, editor: editor{in: text}}
	for at := 0; at < len(text); {
		start := at
		for at < len(text) && inWord[text[at]] {
			at++
		}
		switch {
		case at > start:
			if at-start >= minVendorKey || at < len(text) && !isDigit(text[start]) {
				s.word(start, at)
			}
		case text[at] == '<':
			s.element(at + 1)
			at++
		case text[at] == '%' && fits(text[at:], "%ff"):
			at += len("%ff")
		case text[at] == '\\' && at+1 < len(text) && strings.IndexByte("nrt", text[at+1]) >= 0:
			at += len(`\n`)
		default:
			at++
		}
		at = max(at, s.copied)
	}
	return s.result()
}

// word looks at a word, and at what follows it.
func (s *searcher) word(start, end int) {
	word, rest := s.in[start:end], s.in[end:]
	if key := bytes.TrimRight(word, "."); len(key) >= minVendorKey && isCredential(key) {
		s.mask(start, start+len(key))
		return
	}
	switch {
	case len(rest) < 2:
	case rest[0] == ' ' && rest[1] != '=' && rest[1] != ':' && rest[1] != ' ':
		s.afterWord(word, end+1)
	case rest[0] == ':' && bytes.HasPrefix(rest, []byte("://")):
		s.link(end + len("://"))
	default:
		s.assignment(start, end)
	}
}

// afterWord hides what follows Bearer, Basic, a flag such as --password, or the start of a private key.
func (s *searcher) afterWord(word []byte, at int) {
	switch {
	case string(word) == "-----BEGIN":
		s.privateKey(at)
	case lower(word[0]) == 'b' && (bytes.EqualFold(word, []byte("bearer")) || bytes.EqualFold(word, []byte("basic"))),
		bytes.HasPrefix(word, []byte("--")) && classify(word) >= token:
		if v := s.ahead(at)[:bareLength(s.ahead(at))]; isRandom(v) && !isStandIn(v) && !isCode(v) {
			s.mask(at, at+bareLength(s.in[at:]))
		}
	}
}

func (s *searcher) ahead(at int) []byte { return s.in[at:min(len(s.in), at+maxShape)] }

func (s *searcher) privateKey(at int) {
	title, _, closed := bytes.Cut(s.ahead(at), []byte("-----"))
	if !closed || !bytes.Contains(title, []byte("PRIVATE KEY")) {
		return
	}
	from := at + len(title) + len("-----")
	if body, _, _ := bytes.Cut(s.in[from:], []byte("-----END")); len(body) > 0 {
		s.mask(from, from+len(body))
	}
}

// webhooks are the addresses whose last segment is all that it takes to post.
var webhooks = []string{"hooks.slack.com/", "discord.com/api/webhooks/", "discordapp.com/api/webhooks/"}

// link hides the credential in a URL whose authority starts at the offset. Its query is made of assignments.
func (s *searcher) link(at int) {
	const maxAuthority = 2048
	address := s.in[at:min(len(s.in), at+maxAuthority)]
	authority := address[:lengthBefore(address, "/?# \t\r\n\"<>\\")]
	if end := bytes.LastIndexByte(authority, '@'); end >= 0 {
		user, password, _ := bytes.Cut(authority[:end], []byte(":"))
		switch {
		case len(user) >= minVendorKey && isRandom(user):
			s.mask(at, at+end)
		case len(password) > 0 && !isStandIn(password):
			s.mask(at+len(user)+1, at+end)
		}
		return
	}
	for _, webhook := range webhooks {
		if bytes.HasPrefix(address, []byte(webhook)) {
			path := address[:lengthBefore(address, "?# \t\r\n\"'<>\\)")]
			if last := bytes.LastIndexByte(path, '/') + 1; len(path)-last >= minRandom {
				s.mask(at+last, at+len(path))
			}
		}
	}
}

func lengthBefore(text []byte, stops string) int {
	if n := bytes.IndexAny(text, stops); n >= 0 {
		return n
	}
	return len(text)
}

// named is the kind of a value that stands under this name in text.
func (s *searcher) named(name []byte) kind {
	if says := s.paths.at([][]byte{name}); says != ordinary {
		return says
	}
	if string(name) == "sig" { // what makes a shared link work
		return qualifiedKey
	}
	return classify(name)
}

// element hides the text of an XML element whose name starts at the offset.
func (s *searcher) element(at int) {
	tag, _, closed := bytes.Cut(s.ahead(at), []byte(">"))
	if !closed || len(tag) == 0 || !isLetter(tag[0]) || tag[len(tag)-1] == '/' {
		return
	}
	name := tag[:lengthBefore(tag, " \t\r\n")]
	k := s.named(name[bytes.LastIndexByte(name, ':')+1:])
	if k < card {
		return
	}
	from, closing := at+len(tag)+1, []byte("<")
	if bytes.HasPrefix(s.in[from:], []byte("<![CDATA[")) {
		from, closing = from+len("<![CDATA["), []byte("]]>")
	} else if k == hidden {
		closing = append([]byte("</"), name...)
	}
	start, _, _ := bytes.Cut(s.ahead(from), closing)
	// Without a closing tag it is a blank to fill in, as in: login <password> [host].
	isBlank := len(start) < maxShape && len(closing) == 1 && !bytes.HasPrefix(s.in[from+len(start):], []byte("</"))
	if !isBlank && s.hides(k, bytes.TrimSpace(start)) {
		content, _, _ := bytes.Cut(s.in[from:], closing)
		s.mask(from, from+len(content))
	}
}

// columns hides the secret columns of a table whose first line names them.
func (r *Redactor) columns(text []byte) []byte {
	header, _, _ := bytes.Cut(text, []byte("\n"))
	separator := bytes.IndexAny(header, ",;\t")
	if separator < 0 {
		return text
	}
	s := searcher{Redactor: r, editor: editor{in: text}}
	var kinds []kind
	for name := range bytes.SplitSeq(header, header[separator:separator+1]) {
		name = bytes.Trim(name, "\" \r")
		if len(name) > maxName || bytes.ContainsAny(name, "=:<{") || bytes.Count(name, []byte(" ")) > 2 {
			return text
		}
		kinds = append(kinds, s.named(name))
	}
	column, start, quoted := 0, len(header)+1, false
	for at := start; at <= len(text); at++ {
		endsRow := at == len(text) || text[at] == '\n' && !quoted
		if !endsRow && (quoted || text[at] != header[separator]) {
			quoted = quoted != (text[at] == '"')
			continue
		}
		cell := bytes.TrimSuffix(text[start:at], []byte("\r"))
		if column < len(kinds) && s.hides(kinds[column], bytes.Trim(cell, `"`)) {
			s.mask(start, start+len(cell))
		}
		column, start = column+1, at+1
		if endsRow {
			column = 0
		}
	}
	return s.result()
}
