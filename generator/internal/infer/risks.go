package infer

import "cmp"

// objectTerms is how far into a sentence its verb and object usually reach.
const objectTerms = 8

// moneyRisk finds the signs that a write moves money or changes a money
// setting. At most one is found.
func (f *facts) moneyRisk() (moves, sets clue) {
	if f.subject.last().has(inert) && !f.subject.has(movement) && !f.tail.has(movement) {
		return clue{}, clue{}
	}
	moving, setting := movement, financial
	if f.aboutMoney() {
		moving |= movementInContext
		setting |= financialInContext
	}
	sum := f.sum()
	// The nearer a word is to the end of the path, the more it says.
	for _, p := range []phrase{f.tail, f.subject, f.summary, f.path, f.id} {
		if moves = find(moving, p); moves.found() {
			if f.edits() && !sum.found() {
				return clue{}, moves
			}
			return moves, clue{}
		}
		if sets = find(setting, p); sets.found() {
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
	if moves = cmp.Or(find(movement, f.opening.first()), sum); moves.found() {
		return moves, clue{}
	}
	return clue{}, cmp.Or(find(movement|financial, f.opening.upTo(objectTerms)), find(movement, f.scopes, f.tags))
}

// aboutMoney settles words with other meanings, such as "transfer" and "card".
func (f *facts) aboutMoney() bool {
	names := []phrase{f.path, f.id, f.summary, f.opening, f.tags, f.scopes}
	const sure = money | movement | financial | amount
	if find(sure, names...).found() || find(sure, f.description, f.inFields, f.inResults).found() {
		return true
	}
	return find(usuallyMoney, f.path, f.id, f.summary).found() && !find(elsewhere, names...).found()
}

// sum finds a request field that holds a sum of money.
func (f *facts) sum() clue { return find(amount, f.fields) }

// edits reports whether the operation changes an object that exists.
func (f *facts) edits() bool {
	return f.method == "PATCH" || f.stated().has(editing)
}

// credentialRisk finds a sign that a write makes, changes or ends a secret.
func (f *facts) credentialRisk(isMoney bool) clue {
	naming := credential | credentialInPath
	if !isMoney && find(credential|access, f.path, f.summary, f.opening, f.results).found() {
		naming |= credentialInContext
	}
	c := cmp.Or(
		find(naming, f.tail, f.subject),
		find(credential, f.summary, f.path, f.id.upTo(4)),
		find(credentialInPath, f.path),
		find(setSecret, f.fields),
	)
	// A card's PIN is a secret, and a pinned message is not.
	if isMoney && f.path.has(access) {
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

// publicationRisk finds a sign that a write shows something to other people.
func (f *facts) publicationRisk() clue {
	// To post a payment is to book it.
	if f.tail.only(verb) && f.subject.has(movement|usuallyMoney) {
		return clue{}
	}
	return find(publication, f.tail, f.subject.last(), f.id.first(), f.summary.first(), f.summary.last())
}
