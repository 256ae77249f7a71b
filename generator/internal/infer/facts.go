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
	arguments            arguments
	// results holds the last term of each name, which says what the value is: "password_hint" is no password.
	results phrase
	// namesMoney is set when an argument or a result has a word of money anywhere in its name.
	namesMoney bool
	moneyAPI   bool
	creation   *Operation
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
		summary:     read("summary", firstSentence(strings.TrimPrefix(plainText(spellOut(op.Summary)), "Post "))),
		opening:     read("description", firstSentence(description)),
		description: read("description", description),
		tags:        read("tag", op.Tags...),
		scopes:      read("scope", op.Scopes...),
		moneyAPI:    op.MoneyAPI,
		creation:    op.Creation,
	}
	f.idRepeatsMethod = !strings.HasPrefix(op.ID, id)
	for i, t := range f.id.terms {
		if t.plural { // An id is not prose: "views_open" views nothing.
			f.id.terms[i].class &^= reading
		}
	}
	f.readPath(v, spellOut(op.Path))
	f.readFields(v, op.Fields)
	f.readResults(v, op.ResultFields)
	return f
}

func (f *facts) readPath(v vocabulary, path string) {
	f.path.source = "path"
	// Dots and colons part segments too: "auth.revoke", "{name}:cancel".
	for segment := range strings.FieldsFuncSeq(path, func(r rune) bool { return strings.ContainsRune("/.:#?=", r) }) {
		if segment == "json" || segment == "xml" {
			continue
		}
		f.item = strings.Contains(segment, "{")
		if f.item {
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

func (f *facts) readFields(v vocabulary, names []string) {
	var terms []term
	for _, name := range names {
		if insideFilter(v, name) {
			continue
		}
		terms = v.scan(terms[:0], name[strings.LastIndexByte(name, '.')+1:])
		f.namesMoney = f.namesMoney || phrase{terms: terms}.has(surelyMoney)
		f.arguments.read(name, terms)
	}
}

// insideFilter reports whether an argument is part of a filter, which picks objects and sets nothing.
func insideFilter(v vocabulary, name string) bool {
	outermost, _, nested := strings.Cut(name, ".")
	var terms [4]term
	return nested && phrase{terms: v.scan(terms[:0], outermost)}.last().has(filter)
}

func (f *facts) readResults(v vocabulary, names []string) {
	f.results.source = "result"
	var terms []term
	for _, name := range names {
		terms = v.scan(terms[:0], name)
		if len(terms) == 0 {
			continue
		}
		f.namesMoney = f.namesMoney || phrase{terms: terms}.has(surelyMoney)
		// None of "api_keys", "has_password" and "card_token" is a secret.
		last := terms[len(terms)-1]
		if last.plural || terms[0].is(flag) {
			last.class &^= secret | newSecret
		} else if len(terms) > 1 {
			last.class &^= newSecret
		}
		if last.class != 0 {
			f.results.terms = append(f.results.terms, last)
		}
	}
}

// spellOut rewrites the one term that needs a digit, since words are runs of letters.
var spellOut = strings.NewReplacer("2fa", "-two-factor", "2FA", "-two-factor").Replace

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
