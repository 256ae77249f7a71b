package infer

import (
	"cmp"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
)

// An API is about money if one operation in moneyShare has a word of money in its path.
// It takes minMoneyOperations of them, so that adding one refund to a small API does not recast its other tools.
const (
	moneyShare         = 10
	minMoneyOperations = 3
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
	total, aboutMoney := map[*api.Document]int{}, map[*api.Document]int{}
	var terms []term
	for i, op := range ops {
		described[i] = describe(op)
		routes[route{op.Document, op.Method, shape(op.Path)}] = &described[i]
		total[op.Document]++
		terms = builtin().scan(terms[:0], shape(op.Path))
		if (phrase{terms: terms}).has(surelyMoney) {
			aboutMoney[op.Document]++
		}
	}
	for i, op := range ops {
		described[i].MoneyAPI = aboutMoney[op.Document] >= max(minMoneyOperations, total[op.Document]/moneyShare)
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
	if !f.moneyAPI || f.path.has(elsewhere) {
		return clue{}
	}
	return find(movementInContext|financialInContext, f.subject.last())
}

// inheritedMoney finds a sign that a write changes, ends or acts on an object that was made with money.
// "DELETE /documents/{id}" says nothing, where "POST /documents" takes a payment method.
func (f *facts) inheritedMoney() clue {
	acts := f.tail.first().has(writing) && !f.tail.has(inert) && !f.tail.last().plural() && !f.publicationRisk().found()
	if f.creation == nil || !f.item && !acts {
		return clue{}
	}
	made := gather(*f.creation)
	moves, sets := made.moneyRisk()
	c := cmp.Or(moves, sets)
	// A product has a price and a supplier has a bank account, but neither is money.
	incidental := c.source == "request" && (sets.found() || strings.Contains(c.word, "."))
	if incidental && !made.subject.has(movementInContext|financialInContext) {
		return clue{}
	}
	return clue{"creation", c.word}
}
