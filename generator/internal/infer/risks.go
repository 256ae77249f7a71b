package infer

import "cmp"

// objectTerms is how far into a sentence its verb and object usually reach.
const objectTerms = 8

// moneyRisk finds the signs that a write moves money or changes a money
// setting. At most one is found.
func (f *facts) moneyRisk() (moves, sets clue) {
	moves, sets = f.moneyInWords()
	if moves.found() {
		return moves, clue{}
	}
	a := f.arguments
	// What is made with a card is paid with it, unless the thing made is the stored card.
	stores := f.method == "DELETE" || f.method == "PUT" && f.item || f.edits() || sets.found() && !f.subject.last().has(purchased)
	if a.instrument.found() && !stores {
		return a.instrument, clue{}
	}
	return clue{}, cmp.Or(a.instrument, a.destination, sets, a.price, f.priceListAmount())
}

// priceListAmount finds the amount of a price, plan or product, which is stated and not moved.
func (f *facts) priceListAmount() clue {
	if f.subject.has(offer) {
		return f.arguments.sum
	}
	return clue{}
}

// moneyInWords is moneyRisk as far as the path and the prose show it.
func (f *facts) moneyInWords() (moves, sets clue) {
	sum := f.arguments.sum
	if f.subject.last().has(inert) && !f.subject.has(movement) && !f.tail.has(movement) && !sum.found() {
		return clue{}, clue{}
	}
	moving, setting := movement, financial
	if f.aboutMoney() {
		moving |= movementInContext
		setting |= financialInContext
	}
	// The nearer a word is to the end of the path, the more it says.
	for _, p := range []phrase{f.tail, f.subject, f.summary, f.path, f.id} {
		moves = find(moving, p)
		if moves.found() {
			if f.edits() && !sum.found() {
				return clue{}, moves
			}
			return moves, clue{}
		}
		sets = find(setting, p)
		if sets.found() {
			// An act on a card or an invoice moves money if the prose says so or it takes a sum.
			moves = find(movement, f.summary.first(), f.opening.first())
			if f.tail.first().has(writing) && !f.edits() {
				moves = cmp.Or(moves, sum)
			}
			if moves.found() {
				return moves, clue{}
			}
			return clue{}, sets
		}
	}
	if f.subject.has(offer | publication) {
		return clue{}, clue{}
	}
	moves = cmp.Or(find(movement, f.opening.first()), sum)
	if moves.found() {
		return moves, clue{}
	}
	return clue{}, cmp.Or(find(movement|financial, f.opening.upTo(objectTerms)), find(movement, f.scopes, f.tags))
}

// aboutMoney settles words with other meanings, such as "transfer" and "card".
func (f *facts) aboutMoney() bool {
	names := []phrase{f.path, f.id, f.summary, f.opening, f.tags, f.scopes}
	if f.namesMoney || f.description.has(surelyMoney) || find(surelyMoney, names...).found() {
		return true
	}
	return find(usuallyMoney, f.path, f.id, f.summary).found() && !find(elsewhere, names...).found()
}

// edits reports whether the operation changes an object that exists.
func (f *facts) edits() bool {
	return f.method == "PATCH" || f.stated().has(editing)
}

// credentialRisk finds a sign that a write makes, stores or ends a secret, or changes who has access.
func (f *facts) credentialRisk(moves, sets clue) clue {
	isMoney := moves.found() || sets.found()
	naming := credential | credentialInPath
	if !isMoney && find(credential|access, f.path, f.summary, f.opening, f.results).found() {
		naming |= credentialInContext
	}
	c := cmp.Or(
		find(naming, f.tail, f.subject),
		find(credential, f.summary, f.path, f.id.upTo(4)),
		find(credentialInPath, f.path),
		f.arguments.secret,
	)
	// A payment's large body has roles and passwords of other kinds.
	if !moves.found() {
		c = cmp.Or(c, f.arguments.nestedSecret, f.accessChange())
	}
	// A card's PIN is a secret, and a pinned message is not.
	if isMoney {
		c = cmp.Or(c, find(handout, f.subject.last()))
	}
	if c.found() || f.method == "DELETE" {
		return c
	}
	// Payment objects carry short-lived handles under the same names.
	if !isMoney && !f.item {
		return cmp.Or(find(secret|newSecret, f.results), find(secret, f.opening))
	}
	return find(secret, f.results)
}

// accessChange finds a sign that a write changes who has access.
func (f *facts) accessChange() clue {
	if c := find(permission, f.path, f.summary.upTo(objectTerms), f.id.upTo(objectTerms)); c.found() {
		return c
	}
	if c := find(member, f.subject); c.found() && find(organization, f.path, f.summary, f.id).found() {
		return c
	}
	// "/groups/{id}/users" and "/users/{id}/groups" both say who belongs.
	if f.path.has(user) && f.path.has(organization) && f.subject.only(user|organization) {
		return find(user, f.path)
	}
	// To add, remove or suspend a user does, and to edit a profile does not.
	adds := f.method == "POST" && !f.item && (f.tail.last().has(user) || f.tail.has(admitting))
	if c := find(user, f.subject.last()); c.found() && (adds || f.method == "DELETE") {
		return c
	}
	// The path may put words between the user and the act: "/users/{id}/lifecycle/suspend".
	if c := find(user, f.summary.last()); c.found() && f.tail.only(admitting) && f.path.has(user) {
		return c
	}
	if f.subject.has(publication) {
		return clue{}
	}
	return f.arguments.grant
}

// handsOutSecret finds a sign that a read returns a live secret, and not a
// list of secrets' names.
func (f *facts) handsOutSecret() clue {
	if c := find(secret, f.results); c.found() {
		return c
	}
	if f.subject.has(credential) {
		if c := find(newSecret, f.results); c.found() {
			return c
		}
	}
	if f.item || find(listing, f.tail, f.id, f.summary, f.opening).found() {
		return clue{}
	}
	// "GET /oauth/access: exchanges a code for an access token."
	if f.path.has(credential) && f.stated().has(writing) {
		if c := find(secret, f.summary, f.opening); c.found() {
			return c
		}
	}
	head := f.subject.last()
	switch {
	case head.plural():
		return find(handoutPlural, head)
	case head.has(credentialInContext) && !f.path.has(access):
		return clue{}
	}
	return find(handout, head)
}

// promisesSecret finds prose in which a lookup gets a secret: "Get a magic link".
func (f *facts) promisesSecret() clue {
	if !f.path.has(credential|credentialInPath) && !f.tags.has(credential|credentialInPath) || find(listing, f.tail, f.summary).found() {
		return clue{}
	}
	return find(credential|setSecret, f.summary.upTo(objectTerms), f.description.upTo(3*objectTerms))
}

// publicationRisk finds a sign that a write shows something to other people.
func (f *facts) publicationRisk() clue {
	// To post a payment is to book it.
	if f.tail.only(verb) && f.subject.has(movement|usuallyMoney) {
		return clue{}
	}
	return find(publication, f.tail, f.subject.last(), f.id.first(), f.summary.first(), f.summary.last())
}
