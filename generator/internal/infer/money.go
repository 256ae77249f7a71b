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
	if f.subject.last().has(inert) && !f.subject.has(movement|financial) && !f.tail.has(movement) && !f.object.last().has(movement|financial) && !sum.found() {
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
	return clue{}, cmp.Or(find(movement|financial, f.opening.upTo(objectTerms)), find(movement, f.scopes), find(movement|financial, f.tags))
}

// faintMoney finds any word of money near a write that shows no plainer sign. No vocabulary has every product's
// name for what it sells, but a write that sells it nearly always has a currency, a cost or the like somewhere.
func (f *facts) faintMoney() clue {
	if f.subject.last().has(inert|bystander) || f.subject.has(publication) {
		return clue{}
	}
	c := cmp.Or(find(surelyMoney, f.path, f.summary), f.moneyField, find(movement|financial, f.description))
	if !f.opening.has(elsewhere) {
		c = cmp.Or(c, find(usuallyMoney, f.opening.upTo(objectTerms)))
	}
	for i := 0; i < len(f.fieldNotes) && !c.found(); i++ {
		c = find(money|movement|financial, phrase{"an argument's description", builtin().scan(nil, firstSentence(plainText(f.fieldNotes[i])))})
	}
	return c
}

// aboutMoney settles words with other meanings, such as "transfer" and "card".
func (f *facts) aboutMoney() bool {
	names := []phrase{f.path, f.id, f.summary, f.opening, f.tags, f.scopes}
	if f.moneyField.found() || f.description.has(moneyContext) || find(moneyContext, names...).found() {
		return true
	}
	return find(usuallyMoney, f.path, f.id, f.summary).found() && !find(elsewhere, names...).found()
}

// editsBlindly reports whether the operation is an edit that does not say what it may change.
func (f *facts) editsBlindly() bool {
	return !f.hasArguments && f.item && (f.method == "PUT" || f.edits())
}

// edits reports whether the operation changes an object that exists.
func (f *facts) edits() bool {
	return f.method == "PATCH" || f.stated().has(editing)
}
