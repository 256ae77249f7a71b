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
	// act and object are what the prose says is done, and to what: "add" and "a user" in "Add a user to a group".
	act, object phrase
	// deed is the act and the object's last word as one term, if the vocabulary has that pair: "renew domain".
	deed phrase
	// idRepeatsMethod is set when the method was cut from id.
	idRepeatsMethod bool
	// opening is the description's first sentence.
	opening, description phrase
	tags, scopes         phrase
	arguments            arguments
	// results holds the last term of each name, which says what the value is: "password_hint" is no password.
	results phrase
	// moneyField is the first argument or result that has a word of money anywhere in its name.
	moneyField clue
	// fieldNotes are left as text, since few operations need them read.
	fieldNotes    []string
	money, access Extent
	// hasArguments is unset where the document does not describe the body.
	hasArguments bool
	creation     *Operation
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
		method:       strings.ToUpper(op.Method),
		id:           read("id", id),
		summary:      read("summary", firstSentence(strings.TrimPrefix(plainText(spellOut(op.Summary)), "Post "))),
		opening:      read("description", firstSentence(description)),
		description:  read("description", description),
		tags:         read("tag", op.Tags...),
		scopes:       read("scope", op.Scopes...),
		fieldNotes:   op.FieldNotes,
		money:        op.Money,
		access:       op.Access,
		hasArguments: len(op.Fields) > 0,
		creation:     op.Creation,
	}
	f.idRepeatsMethod = !strings.HasPrefix(op.ID, id)
	for i, t := range f.id.terms {
		if t.plural { // An id is not prose: "views_open" views nothing.
			f.id.terms[i].class &^= reading
		}
	}
	f.readObject()
	f.deed = v.pair(f.act, f.object.last())
	f.readPath(v, spellOut(op.Path))
	f.readFields(v, op.Fields)
	f.readResults(v, op.ResultFields)
	return f
}

// readObject finds the first verb near the start of the prose or the id, and the words that it acts on.
func (f *facts) readObject() {
	for _, p := range []phrase{f.summary, f.opening, f.id} {
		start := p.upTo(objectTerms / 2).index(verb)
		if start < 0 {
			continue
		}
		f.act = p.from(start).first()
		f.object = p.from(start + 1)
		if f.object.first().has(joining) { // "Create or update a user"
			f.object = f.object.from(2)
		}
		if end := f.object.index(preposition | joining); end >= 0 {
			f.object = f.object.upTo(end)
		}
		return
	}
}

func (f *facts) readPath(v vocabulary, path string) {
	f.path.source = "path"
	// Dots and colons part segments too: "auth.revoke", "{name}:cancel".
	for segment := range strings.FieldsFuncSeq(path, func(r rune) bool { return strings.ContainsRune("/.:#?=", r) }) {
		if segment == "json" || segment == "xml" || isVersion(segment) {
			continue
		}
		f.item = strings.Contains(segment, "{")
		if f.item {
			continue
		}
		start := len(f.path.terms)
		f.path.terms = v.scan(f.path.terms, v.separate(segment))
		if start == len(f.path.terms) {
			continue
		}
		f.tail = phrase{"path", f.path.terms[start:]}
		if !f.tail.only(verb) || f.tail.last().plural() {
			f.subject = f.tail
		}
	}
	if len(f.subject.terms) == 0 { // "/v1/{name}"
		f.subject = f.object
	}
}

func isVersion(segment string) bool {
	return len(segment) > 1 && segment[0]|0x20 == 'v' && '0' <= segment[1] && segment[1] <= '9' && !strings.ContainsAny(segment, "-_")
}

func (f *facts) readFields(v vocabulary, names []string) {
	var terms []term
	// A filter's fields pick objects and set nothing. Siblings follow each other, so their parent is read once.
	parent, isFilter := "", false
	for _, name := range names {
		if outermost, _, nested := strings.Cut(name, "."); nested {
			if outermost != parent {
				terms = v.scan(terms[:0], outermost)
				parent, isFilter = outermost, phrase{terms: terms}.last().has(filter)
			}
			if isFilter {
				continue
			}
		}
		terms = v.scan(terms[:0], name[strings.LastIndexByte(name, '.')+1:])
		f.noteMoneyField(phrase{"request", terms})
		f.arguments.read(name, terms)
	}
}

func (f *facts) readResults(v vocabulary, names []string) {
	f.results.source = "result"
	var terms []term
	for _, name := range names {
		terms = v.scan(terms[:0], name)
		if len(terms) == 0 {
			continue
		}
		f.noteMoneyField(phrase{"result", terms})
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

// noteMoneyField passes over a name such as "has_card" or "price_label", which only describes.
func (f *facts) noteMoneyField(name phrase) {
	if !f.moneyField.found() && !name.first().has(flag) && !name.last().has(inert) {
		f.moneyField = find(moneyContext, name)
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
