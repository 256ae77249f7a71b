package infer

import (
	"cmp"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
)

// Describe collects the evidence about operations, in their order. Each is
// given what the others of its document say about it.
func Describe(ops []*api.Operation) []Operation {
	type route struct {
		document     *api.Document
		method, path string
	}
	described := make([]Operation, len(ops))
	routes := make(map[route]*Operation, len(ops))
	documents := map[*api.Document]census{}
	var terms []term
	for i, op := range ops {
		described[i] = describe(op)
		routes[route{op.Document, op.Method, shape(op.Path)}] = &described[i]
		terms = builtin().scan(terms[:0], shape(op.Path))
		terms = builtin().scan(terms, op.Summary)
		c := documents[op.Document]
		c.count(phrase{terms: terms})
		documents[op.Document] = c
	}
	for i, op := range ops {
		c := documents[op.Document]
		described[i].Money, described[i].Access = c.extent(c.money, moneyShare), c.extent(c.access, accessShare)
		path := shape(op.Path)
		if end := strings.LastIndex(path, "/*"); end > 0 {
			described[i].Creation = cmp.Or(routes[route{op.Document, "POST", path[:end]}], routes[route{op.Document, "PUT", path[:end]}])
		}
	}
	return described
}

// shape is a path with a star for each parameter, and without a closing slash or format.
func shape(path string) string {
	segments := strings.Split(strings.TrimSuffix(strings.TrimSuffix(path, "/"), ".json"), "/")
	for i, segment := range segments {
		if strings.HasPrefix(segment, "{") {
			segments[i] = "*"
		}
	}
	return strings.Join(segments, "/")
}

// moneyInMoneyAPI finds an object whose name has other meanings, such as an order or a limit, in an API about money.
func (f *facts) moneyInMoneyAPI() clue {
	if f.money == Little || f.path.has(elsewhere) {
		return clue{}
	}
	return find(movementInContext|financialInContext, f.subject.last(), f.object.last())
}

// accessInAccessAPI finds an object whose name has other meanings, such as a group or a policy, in an API about access.
func (f *facts) accessInAccessAPI() clue {
	if f.access == Little {
		return clue{}
	}
	return find(accessInContext, f.subject.last())
}

// inheritedMoney finds a sign that a write changes, ends or acts on an object that was made with money.
// "DELETE /documents/{id}" says nothing, where "POST /documents" takes a payment method.
func (f *facts) inheritedMoney() clue {
	if !f.actsOnCreation() {
		return clue{}
	}
	made := gather(*f.creation)
	moves, sets := made.moneyRisk()
	c := cmp.Or(moves, sets)
	// A product has a price and a supplier has a bank account, but neither is money.
	incidental := c.source == "request" && (sets.found() || strings.Contains(c.word, "."))
	if incidental && !f.editsBlindly() && !made.subject.has(movementInContext|financialInContext) {
		return clue{}
	}
	return clue{"creation", c.word}
}

// inheritedCredential finds a sign that a write changes or ends an app, a connection or the like, that was made with a secret.
func (f *facts) inheritedCredential() clue {
	if !f.subject.last().has(holder) || !f.actsOnCreation() {
		return clue{}
	}
	made := gather(*f.creation)
	return clue{"creation", made.credentialRisk(made.moneyRisk()).word}
}

// actsOnCreation reports whether a write is about the object that another operation made, and not something kept beside it.
func (f *facts) actsOnCreation() bool {
	acts := f.tail.first().has(writing) && !f.tail.has(inert) && !f.tail.last().plural() && !f.publicationRisk().found()
	return f.creation != nil && (f.item || acts)
}
