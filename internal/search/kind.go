package search

import (
	"net/http"
	"path"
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
	// end is an act that takes something away, such as cancelling.
	end
	// read is neither clearly about one thing nor about many.
	read
	// wish is a query that seems to want a change, but has no verb that says which.
	wish
	kindCount
)

var kindNames = [kindCount]string{"unknown", "list", "get", "create", "update", "delete", "act", "end", "read", "wish"}

// acts reports whether an operation's path ends in its verb, after the thing that it acts on.
func (k kind) acts() bool { return k == act || k == end }

// fit says how well each kind of operation answers each kind of query. None is zero, since a query may be misread.
var fit = [kindCount][kindCount]float64{
	unknown: {unknown: 1, list: 1, get: 0.9, read: 0.9, create: 0.85, update: 0.8, remove: 0.7, act: 0.9, end: 0.8},
	list:    {unknown: 1, list: 1, get: 0.6, read: 0.9, create: 0.3, update: 0.3, remove: 0.3, act: 0.3, end: 0.3},
	get:     {unknown: 1, list: 0.45, get: 1, read: 0.75, create: 0.3, update: 0.3, remove: 0.3, act: 0.3, end: 0.3},
	read:    {unknown: 1, list: 0.8, get: 0.9, read: 0.9, create: 0.3, update: 0.3, remove: 0.3, act: 0.3, end: 0.3},
	create:  {unknown: 1, list: 0.3, get: 0.3, read: 0.3, create: 1, update: 0.6, remove: 0.3, act: 0.6, end: 0.3},
	update:  {unknown: 1, list: 0.3, get: 0.3, read: 0.3, create: 0.55, update: 1, remove: 0.4, act: 0.65, end: 0.5},
	remove:  {unknown: 1, list: 0.3, get: 0.3, read: 0.3, create: 0.3, update: 0.45, remove: 1, act: 0.45, end: 0.8},
	act:     {unknown: 1, list: 0.4, get: 0.4, read: 0.4, create: 0.95, update: 0.8, remove: 0.55, act: 1, end: 0.7},
	wish:    {unknown: 1, list: 0.55, get: 0.55, read: 0.55, create: 1, update: 0.8, remove: 0.75, act: 1, end: 0.8},
}

// kindOf tells what an operation does from its method, the shape of its path and its verb.
func (v *vocabulary) kindOf(d Document, segments [][]string) kind {
	last := segments[len(segments)-1]
	collection := len(last) > 0 && plural(last[len(last)-1])
	above, tail := path.Split(strings.TrimSuffix(d.Path, "/"))
	item := isPlaceholder(tail)
	words := slices.Concat(split(d.Name), split(d.Title))
	if !item { // the path's own verb, as in /files.delete, does not change with the naming style
		words = append(split(tail), words...)
	}
	verb := v.plainVerb(words)
	// A lookup that is sent as a POST answers a question, whatever its policy.
	reads := d.Reads || d.Method == http.MethodPost && (verb == list || verb == get || !item && slices.ContainsFunc(last, func(word string) bool { return v.lookups[word] }))
	action := unknown
	if !item && !collection && d.Method != "" && len(last) > 0 && v.meaningful(last[0]) {
		action = v.cue(last, 0)
	}
	switch {
	case reads && item:
		return get
	// The lines of an invoice are many, but a question about them is about one invoice.
	case reads && (verb == list || collection) && !isPlaceholder(path.Base(above)):
		return list
	case reads:
		return read
	case d.Method == http.MethodDelete:
		return remove
	case action == remove:
		return end
	case action != unknown:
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
