package search

import (
	"net/http"
	"slices"
	"strings"
)

// kind is what an operation does, or what a query asks for.
type kind int

const (
	unknown kind = iota
	list
	get
	create
	update
	remove
	// act is any other change, such as sending or approving.
	act
	// read is a query that does not say whether it wants one thing or many.
	read
	// wish is a query that seems to want a change, but has no verb that says which.
	wish
	kindCount
)

var kindNames = [kindCount]string{"unknown", "list", "get", "create", "update", "delete", "act", "read", "wish"}

// fit says how well each kind of operation answers each kind of query. None is zero, since a query may be misread.
var fit = [kindCount][kindCount]float64{
	unknown: {unknown: 1, list: 1, get: 0.9, create: 0.85, update: 0.8, remove: 0.7, act: 0.9},
	list:    {unknown: 1, list: 1, get: 0.7, create: 0.35, update: 0.35, remove: 0.3, act: 0.35},
	get:     {unknown: 1, list: 0.75, get: 1, create: 0.35, update: 0.35, remove: 0.3, act: 0.35},
	read:    {unknown: 1, list: 1, get: 0.92, create: 0.35, update: 0.35, remove: 0.3, act: 0.35},
	create:  {unknown: 1, list: 0.35, get: 0.35, create: 1, update: 0.6, remove: 0.3, act: 0.75},
	update:  {unknown: 1, list: 0.35, get: 0.35, create: 0.6, update: 1, remove: 0.4, act: 0.75},
	remove:  {unknown: 1, list: 0.35, get: 0.35, create: 0.35, update: 0.5, remove: 1, act: 0.8},
	act:     {unknown: 1, list: 0.4, get: 0.4, create: 0.95, update: 0.8, remove: 0.55, act: 1},
	wish:    {unknown: 1, list: 0.55, get: 0.55, create: 1, update: 0.95, remove: 0.75, act: 1},
}

// kindOf tells what an operation does from its method, the shape of its path and its verb.
func (v *vocabulary) kindOf(d Document, segments [][]string) kind {
	last := segments[len(segments)-1]
	collection := len(last) > 0 && plural(last[len(last)-1])
	item := isPlaceholder(d.Path[strings.LastIndex(strings.TrimSuffix(d.Path, "/"), "/")+1:])
	name := split(d.Name)
	verb := v.plainVerb(slices.Concat(name, split(d.Title)))
	switch {
	case d.Reads && !item && (verb == list || collection):
		return list
	case d.Reads:
		return get
	case d.Method == http.MethodDelete:
		return remove
	case !item && !collection && d.Method == http.MethodPost && len(last) > 0 && v.cue(last, 0) != unknown && v.meaningful(last[0]):
		return act
	case verb == create, verb == update, verb == remove:
		return verb
	case d.Method == http.MethodPut, d.Method == http.MethodPatch, item:
		return update
	case collection && d.Method != "":
		return create
	}
	return act
}

// plainVerb finds the first verb, such as "create", that says nothing but a kind.
func (v *vocabulary) plainVerb(words []string) kind {
	for i, word := range words {
		if k := v.cue(words, i); k >= list && k <= remove && !v.meaningful(word) {
			return k
		}
	}
	return unknown
}

func (v *vocabulary) cue(words []string, i int) kind {
	k, _ := v.cues.longest(words, i)
	return k
}
