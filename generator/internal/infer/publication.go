package infer

// publicationRisk finds a sign that a write shows something to other people.
func (f *facts) publicationRisk() clue {
	// To post a payment is to book it.
	if f.tail.only(verb) && f.subject.has(movement|usuallyMoney) {
		return clue{}
	}
	return find(publication, f.tail, f.subject.last(), f.id.first(), f.summary.first(), f.summary.last())
}
