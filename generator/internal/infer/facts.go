package infer

import (
	"slices"
	"strings"
)

// maxDescription bounds the work. What an operation does is said early; later
// text is mostly about other operations.
const maxDescription = 600

// facts is an operation as vocabulary terms.
type facts struct {
	method string
	// path is every literal segment, tail the last, and subject the last that is more than a verb.
	path, tail, subject phrase
	// item is set when the path ends in a parameter.
	item        bool
	id, summary phrase
	// idRepeatsMethod is set when the method was cut from id.
	idRepeatsMethod bool
	// opening is the description's first sentence.
	opening, description phrase
	tags, scopes         phrase
	// fields and results hold the last term of each top-level name, which says what the value is:
	// "refund_amount" is an amount and "password_hint" no password.
	fields, results phrase
	// inFields and inResults hold a term of each class that occurs anywhere in the names.
	inFields, inResults phrase
}

func gather(op Operation) *facts {
	v := builtin()
	read := func(source string, texts ...string) phrase {
		p := phrase{source: source}
		for _, text := range texts {
			p.terms = v.scan(slices.Grow(p.terms, len(text)/5), text)
		}
		return p
	}
	description := plainText(op.Description)
	id := withoutMethod(op.ID, op.Method)
	f := &facts{
		method:      strings.ToUpper(op.Method),
		id:          read("id", id),
		summary:     read("summary", firstSentence(strings.TrimPrefix(plainText(op.Summary), "Post "))),
		opening:     read("description", firstSentence(description)),
		description: read("description", description),
		tags:        read("tag", op.Tags...),
		scopes:      read("scope", op.Scopes...),
	}
	f.idRepeatsMethod = !strings.HasPrefix(op.ID, id)
	for i, t := range f.id.terms {
		if t.plural { // An id is not prose: "views_open" views nothing.
			f.id.terms[i].class &^= reading
		}
	}
	f.readPath(v, op.Path)
	f.fields, f.inFields = readNames(v, "request", op.Fields)
	f.results, f.inResults = readNames(v, "result", op.ResultFields)
	return f
}

func (f *facts) readPath(v vocabulary, path string) {
	f.path.source = "path"
	// Dots and colons part segments too: "auth.revoke", "{name}:cancel".
	for segment := range strings.FieldsFuncSeq(path, func(r rune) bool { return strings.ContainsRune("/.:#?=", r) }) {
		if segment == "json" || segment == "xml" {
			continue
		}
		if f.item = strings.Contains(segment, "{"); f.item {
			continue
		}
		start := len(f.path.terms)
		f.path.terms = v.scan(f.path.terms, segment)
		if start == len(f.path.terms) {
			continue
		}
		f.tail = phrase{"path", f.path.terms[start:]}
		if !f.tail.only(verb) || f.tail.last().plural() {
			f.subject = f.tail
		}
	}
}

func readNames(v vocabulary, source string, names []string) (heads, others phrase) {
	heads.source, others.source = source, source
	var terms []term
	var seen class
	for _, name := range names {
		dot := strings.LastIndexByte(name, '.')
		terms = v.scan(terms[:0], name[dot+1:])
		for _, t := range terms {
			if t.class&^seen != 0 {
				seen |= t.class
				others.terms = append(others.terms, t)
			}
		}
		if dot >= 0 || len(terms) == 0 {
			continue
		}
		// None of "api_keys", "has_password" and "card_token" is a secret.
		head := terms[len(terms)-1]
		if head.plural || terms[0].is(flag) {
			head.class &^= secret | newSecret | setSecret
		} else if len(terms) > 1 {
			head.class &^= newSecret
		}
		if head.class != 0 {
			heads.terms = append(heads.terms, head)
		}
	}
	return heads, others
}

// withoutMethod drops the method that frameworks put at either end of an id,
// where it says nothing new: "GetAuthRevoke", "create_user_users_post".
func withoutMethod(id, method string) string {
	if word, rest := nextWord(id); strings.EqualFold(word, method) {
		return rest
	}
	return strings.TrimSuffix(id, "_"+strings.ToLower(method))
}

// plainText returns the start of s without HTML tags and Markdown link targets.
func plainText(s string) string {
	s = strings.TrimSpace(s[:min(len(s), maxDescription)])
	var b strings.Builder
	for {
		i := strings.IndexAny(s, "<]")
		if i < 0 {
			return b.String() + s
		}
		b.WriteString(s[:i])
		b.WriteByte(' ')
		skip := 0
		if s[i] == '<' {
			skip = strings.IndexByte(s[i:], '>')
		} else if strings.HasPrefix(s[i:], "](") {
			skip = strings.IndexByte(s[i:], ')')
		}
		s = s[i+max(skip, 0)+1:]
	}
}

func firstSentence(s string) string {
	for _, end := range []string{". ", ".\n", "\n\n"} {
		s, _, _ = strings.Cut(s, end)
	}
	return s
}
