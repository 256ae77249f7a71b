package infer

import "cmp"

// credentialRisk finds a sign that a write makes, stores or ends a secret, or changes who has access.
func (f *facts) credentialRisk(moves, sets clue) clue {
	c := cmp.Or(f.namedSecret(), f.arguments.secret)
	if moves.found() { // A payment's large body has roles and passwords of other kinds.
		c = cmp.Or(c, f.membershipChange(), f.userChange())
	} else {
		c = cmp.Or(c, f.secretInContext(), f.arguments.nestedSecret, f.accessChange(), f.callsBack())
	}
	c = cmp.Or(c, f.secretInResult(secret))
	if moves.found() || sets.found() {
		// A card's PIN is a secret, and a pinned message is not.
		return cmp.Or(c, find(handout, f.subject.last()))
	}
	return cmp.Or(c, f.faintCredential())
}

func (f *facts) namedSecret() clue {
	return cmp.Or(
		find(credential|credentialInPath, f.tail, f.subject),
		find(credential, f.summary, f.path, f.id.upTo(4)),
		find(credentialInPath, f.path, f.object.last()),
	)
}

// secretInContext finds a word with other meanings, such as "code" or "client", in an operation that speaks of access.
func (f *facts) secretInContext() clue {
	if !find(credential|access, f.path, f.summary, f.opening, f.results).found() {
		return clue{}
	}
	return find(credentialInContext, f.tail.last(), f.subject.last())
}

func (f *facts) secretInResult(kinds class) clue {
	if f.method == "DELETE" {
		return clue{}
	}
	return find(kinds, f.results)
}

// faintCredential finds the signs that mean something else where money is concerned:
// payments too have sessions, memberships and tokens.
func (f *facts) faintCredential() clue {
	c := find(sharing, f.tail, f.subject.last(), f.object.last())
	if !f.path.has(audience) {
		c = cmp.Or(c, find(member, f.subject, f.object.last()))
	}
	if !f.item {
		c = cmp.Or(c, f.secretInResult(newSecret))
	}
	if f.subject.last().has(holder) {
		c = cmp.Or(c, f.arguments.token)
	}
	if f.subject.last().has(inert) {
		return c
	}
	return cmp.Or(c, f.accessInAccessAPI(), find(secret, f.opening), find(credential|permission, f.opening.upTo(objectTerms), f.tags))
}

// callsBack finds a webhook under another name: a subscription, or a list of events, that takes a URL.
func (f *facts) callsBack() clue {
	if f.arguments.events.found() || f.subject.has(listener) {
		return f.arguments.url
	}
	return clue{}
}

// accessChange finds a sign that a write changes who has access.
func (f *facts) accessChange() clue {
	c := cmp.Or(
		find(permission, f.path, f.summary.upTo(objectTerms), f.id.upTo(objectTerms)),
		f.membershipChange(),
		f.userChange(),
	)
	if c.found() || f.subject.has(publication) {
		return c
	}
	return f.arguments.grant
}

// membershipChange finds a sign that a write changes who belongs to something.
func (f *facts) membershipChange() clue {
	if c := find(member, f.subject); c.found() && find(organization, f.path, f.summary, f.id).found() {
		return c
	}
	// "/groups/{id}/users" and "/users/{id}/groups" both say who belongs.
	if f.path.has(user) && f.path.has(organization) && f.subject.only(user|organization|admitting|preposition) {
		return find(user, f.path)
	}
	if f.subject.last().has(organization) {
		return cmp.Or(f.arguments.people, find(user, f.summary.first()))
	}
	return clue{}
}

// userChange finds a sign that a write lets a user in or keeps one out. An edit of a profile does neither.
func (f *facts) userChange() clue {
	// The path may put words between the user and the act: "/users/{id}/lifecycle/suspend".
	if f.path.has(user) && f.tail.only(admitting) {
		if c := find(user, f.subject.last(), f.summary); c.found() {
			return c
		}
	}
	if c := find(user|self, f.object.last()); c.found() && f.act.has(admitting) {
		return c
	}
	c := find(user|self, f.subject.last())
	adds := f.method == "POST" && !f.item && (f.tail.last().has(user) || f.tail.has(admitting))
	switch {
	case !c.found():
		return clue{}
	case adds || f.method == "DELETE" || f.editsBlindly():
		return c
	}
	return f.arguments.standing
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
