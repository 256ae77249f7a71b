package infer

import (
	"regexp"
	"strings"
)

// arguments holds the first argument of each kind that bears on risk.
type arguments struct {
	// sum is an amount of money, at the top level.
	sum clue
	// instrument is what gets charged, and destination where money goes.
	instrument, destination clue
	// price is what someone is charged, or how that is split.
	price clue
	// secret is a secret or certificate to store, and grant says who has access.
	secret, grant clue
	// standing says whether, or under which name, a user can sign in.
	standing clue
	// people is a list of users or members.
	people clue
	// url is an address to call, and events says when.
	url, events clue
	// token may be a secret to store, or how the caller signs in.
	token clue
	// nestedSecret is a secret inside another argument.
	nestedSecret clue
}

// read notes what one argument holds. The terms are those of its own name, without its parents'.
func (a *arguments) read(name string, terms []term) {
	if len(terms) == 0 {
		return
	}
	nested := strings.Contains(name, ".")
	note := func(c *clue, holds bool, t term) {
		if holds && !c.found() {
			*c = argumentClue(name, t)
		}
	}
	last := terms[len(terms)-1]
	// "payment_method_id" charges as "payment_method" does.
	t := head(terms, reference|form, instrument|destination|price|grant|grantPlural)
	note(&a.standing, t.is(standing), t)
	if terms[0].is(flag) {
		return
	}
	// A "price_amount" is stated, and not moved.
	note(&a.sum, !nested && last.is(amount) && (!t.is(price) || !t.is(offer)), last)
	note(&a.instrument, t.is(instrument), t)
	note(&a.destination, t.is(destination), t)
	note(&a.price, t.is(price) || phrase{terms: terms}.has(amount), t)
	// The "role" of an item in a list is seldom about access: chat messages have one.
	note(&a.grant, t.is(grant) && !nested || t.is(grant|grantPlural) && t.plural, t)
	note(&a.people, t.is(user|member) && strings.HasSuffix(name, "s"), t)
	note(&a.token, last.is(callerSecret|newSecret), last)
	note(&a.url, last.is(locator), last)
	note(&a.events, t.is(occurrence), t)

	// "secret_value" holds a secret and "secret_id" does not.
	t = head(terms, form, setSecret|callerSecret)
	stored := t.is(setSecret) || t.is(callerSecret) && (nested || len(terms) > 1)
	note(&a.secret, stored && !nested, t)
	note(&a.nestedSecret, stored && nested, t)
}

// head returns the term that says what a name holds: the last one that is wanted or may not be skipped.
func head(terms []term, skip, wanted class) term {
	i := len(terms) - 1
	for i > 0 && terms[i].is(skip) && !terms[i].is(wanted) {
		i--
	}
	return terms[i]
}

var plainName = regexp.MustCompile(`^[\w.\[\]-]{1,64}$`)

// argumentClue names the argument. Evidence goes into comments and reports,
// so the vocabulary's word stands in for a name that could be read as markup or prose.
func argumentClue(name string, t term) clue {
	if !plainName.MatchString(name) {
		name = t.name
	}
	return clue{"request", name}
}
