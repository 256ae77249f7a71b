package surface

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// listEndings are the last words of a path that lists the resource before them, as in /payments/search or /users.list.
var listEndings = []string{"list", "search"}

// lists are the reads that return the records of a resource.
type lists struct {
	// byPath has them by the shape of the resource's path, and byNoun by what a record is called.
	byPath, byNoun map[place][]*Entry
}

// findSuppliers gives each tool the reads that list the ids which it requires, for search to offer with it.
func (s *builder) findSuppliers() {
	tools := slices.DeleteFunc(s.Tools(), func(e *Entry) bool { return e.Tool.Request == nil })
	found := lists{map[place][]*Entry{}, map[place][]*Entry{}}
	for _, e := range tools {
		found.add(e)
	}
	for _, e := range tools {
		e.Tool.Suppliers = found.suppliersOf(e)
	}
}

func (l lists) add(e *Entry) {
	if !e.Safety.ReadOnly() {
		return
	}
	path := strings.TrimSuffix(strings.TrimSuffix(e.Operation.Path, "/"), ".json")
	last := strings.LastIndexAny(path, "/.:")
	if last > 0 && slices.Contains(listEndings, path[last+1:]) {
		path = path[:last]
	} else if e.Operation.Method != http.MethodGet || !e.returnsList() {
		return
	}
	if strings.HasSuffix(path, "}") {
		return
	}
	backend := e.Tool.Request.Backend
	at := place{backend, api.Shape(path)}
	l.byPath[at] = append(l.byPath[at], e)
	for _, name := range recordNouns(path) {
		l.byNoun[place{backend, name}] = append(l.byNoun[place{backend, name}], e)
	}
}

// returnsList reports whether the result is a list, or an envelope around one. A record with a list among its fields is neither.
func (e *Entry) returnsList() bool {
	result := e.Result()
	if e.Tool.Paging != nil || result == nil || element(result) != result {
		return true
	}
	_, isRecord := hasID(result)
	return !isRecord && slices.ContainsFunc(properties(result), func(p schema.Property) bool { return element(p.Schema) != p.Schema })
}

// suppliersOf returns the suppliers of a tool's ids. That of the record which it acts on is first.
func (l lists) suppliersOf(e *Entry) (suppliers []catalog.Supplier) {
	backend, path := e.Tool.Request.Backend, e.Operation.Path
	add := func(argument string, candidates []*Entry) {
		// The account is the caller's own, and a bound connection fills it in.
		if argument == e.Tool.Account || !e.takes(argument) {
			return
		}
		if read := bestSupplier(e, argument, candidates); read != nil {
			suppliers = append(suppliers, catalog.Supplier{Argument: argument, Tool: read.Name})
		}
	}
	ids := e.pathArguments()
	for i, span := range slices.Backward(api.Placeholder.FindAllStringIndex(path, -1)) {
		collection := strings.TrimSuffix(path[:span[0]], "/")
		candidates := l.byPath[place{backend, api.Shape(collection)}]
		if candidates == nil {
			candidates = l.byNoun[place{backend, strings.TrimSuffix(noun(ids[i]), "_id")}]
		}
		add(ids[i], candidates)
	}
	e.walkArguments(func(f *field) bool {
		if arg := e.Tool.Arg(f.path); arg.Required && arg.In != catalog.InPath {
			if kind := recordNamedBy(f); kind != "" {
				add(f.path, slices.Concat(l.byNoun[place{backend, kind}], l.byNoun[place{backend, ownRole.ReplaceAllString(kind, "")}]))
			}
		}
		return false
	})
	return suppliers
}

// bestSupplier prefers the list whose path is most like the tool's, and then the one that requires least.
func bestSupplier(e *Entry, argument string, candidates []*Entry) *Entry {
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(read *Entry) bool {
		needsTheSameID := noun(argument) != "id" && slices.Contains(required(read.Tool), argument)
		return read == e || needsTheSameID
	})
	if len(candidates) == 0 {
		return nil
	}
	return slices.MinFunc(candidates, func(a, b *Entry) int {
		return cmp.Or(pathDistance(e, a)-pathDistance(e, b), len(required(a.Tool))-len(required(b.Tool)))
	})
}
