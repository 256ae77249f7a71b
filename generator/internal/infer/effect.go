package infer

import (
	"cmp"
	"slices"
	"strings"
)

// safeMethod reports whether HTTP promises that the method only reads.
func (f *facts) safeMethod() bool {
	return slices.Contains([]string{"GET", "HEAD", "OPTIONS", "TRACE", "QUERY"}, f.method)
}

// verb returns the first verb of p, which is what p says is done.
func (p phrase) verb() phrase {
	for i, t := range p.terms {
		if t.is(verb) {
			return phrase{p.source, p.terms[i : i+1]}
		}
	}
	return phrase{}
}

// action returns the path's last segment unless it names a collection: "/bans" bans nobody.
func (f *facts) action() phrase {
	if f.tail.last().plural() && !f.tail.first().has(changing|destroying) {
		return phrase{}
	}
	return f.tail
}

// stated returns the verb that the prose starts with.
func (f *facts) stated() phrase {
	if lead := f.summary.first(); lead.has(verb) {
		return lead
	}
	return f.opening.first()
}

// hiddenWrite finds a sign that a safe method changes something.
func (f *facts) hiddenWrite() clue {
	const telling = changing | destroying
	stated := f.stated()
	// Prose outranks the id, but a description is often shared by all methods of a path.
	if stated.has(reading) || f.id.has(reading) && !f.summary.first().has(telling) {
		return clue{}
	}
	// "/revoke" and "/resume-charges" are orders; "/cancel-reasons" is not.
	lead := f.tail.first()
	if f.tail.only(verb | movement | financial | usuallyMoney | credential | credentialInPath) {
		// In "/transfer-funds", the plural is the object's.
		if c := find(telling, lead); c.found() && (!lead.plural() || lead.has(movement) && strings.Contains(c.word, "-")) {
			return c
		}
	}
	if c := find(telling, stated); c.found() {
		return c
	}
	if c := find(telling, f.id.first()); c.found() && !f.idRepeatsMethod && !f.id.first().plural() {
		return c
	}
	for _, p := range []phrase{f.summary, f.opening} {
		if c := find(movement|movementInContext, p.first()); c.found() && p.upTo(2).has(article) && f.aboutMoney() {
			return c
		}
	}
	// A word that may be a noun counts when money is all that follows: "/make_payment".
	for _, p := range []phrase{f.tail, f.id} {
		if c := find(writing, p.first()); c.found() && !p.plural() && (phrase{terms: p.terms[1:]}).only(movement|article) && p.last().has(movement) {
			return c
		}
	}
	// It also counts when the prose uses it as the verb of the path.
	if c := find(writing, stated); f.action().only(writing) && c.word == find(writing, lead).word {
		return c
	}
	return clue{}
}

// destruction finds a sign that a write cannot simply be undone.
func (f *facts) destruction() clue {
	return cmp.Or(
		find(destroying, f.action(), f.id.verb(), f.summary.verb(), f.opening.first()),
		find(ending, f.action().first(), f.action().last(), f.id.first(), f.stated()),
	)
}

// lookup finds a sign that a POST only reads. Any sign of a write outweighs it.
func (f *facts) lookup() clue {
	if f.method != "POST" {
		return clue{}
	}
	c := find(reading, f.action().first(), f.action().last(), f.id.first(), f.summary.first())
	// "POST /messages/{id}/read" marks as read and "POST /list" makes one, unless the prose says otherwise.
	if !f.stated().has(reading) && find(doubtful, f.action(), f.id.first()).word == c.word {
		return clue{}
	}
	against := cmp.Or(
		find(writing, f.action(), f.id.verb(), f.summary.verb(), f.opening.verb()),
		find(changing|editing|destroying, f.id, f.summary, f.opening),
		find(minted, f.subject.last(), f.summary.last()),
		// An id such as "getAuthorization" is no proof that nothing is granted.
		f.grantsUnseen(c),
		// "Get or issue", "fetch and lock": a second verb.
		f.summary.secondVerb(), f.id.secondVerb(), f.opening.secondVerb(),
	)
	// "Get a loan" for an amount, at a path that says nothing of reading.
	takesMoney := f.arguments.sum.found() && f.tail.last().has(movement|movementInContext) && !f.tail.has(reading)
	// "Creates it if absent", in any sentence.
	admits := slices.ContainsFunc(f.description.terms, func(t term) bool { return t.plural && t.is(changing|destroying) })
	if against.found() || takesMoney || admits {
		return clue{}
	}
	return c
}

func (f *facts) grantsUnseen(reads clue) clue {
	if reads.source != f.id.source {
		return clue{}
	}
	return find(sharing|credential|credentialInPath, f.path)
}

// secondVerb finds a writing verb that follows "and" or "or".
func (p phrase) secondVerb() clue {
	for i := 1; i < len(p.terms); i++ {
		if p.terms[i-1].is(joining) && p.terms[i].is(writing|movement) {
			return clue{p.source, p.terms[i].name}
		}
	}
	return clue{}
}
