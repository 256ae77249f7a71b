package surface

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

var (
	// recordPath matches a path that ends in a record's id, up to that id.
	recordPath = regexp.MustCompile(`^(.*\})(/|\.json)?$`)
	// ownRole starts the name of an id that is the caller's own, unlike a destination or an external id.
	ownRole = regexp.MustCompile(`^(source|original|parent|from)_`)
	saysID  = regexp.MustCompile(`\b(ID|[Ii]d|[Ii]dentifier)s?\b`)
)

// place is a path's shape, or a record's noun, on one backend.
type place struct{ backend, name string }

// ownerReads are the reads that fetch one record and show its owner.
type ownerReads struct {
	byPath map[place]*Entry
	byNoun map[place][]*Entry
}

func indexOwnerReads(tools []*Entry) ownerReads {
	reads := ownerReads{map[place]*Entry{}, map[place][]*Entry{}}
	for _, e := range tools {
		op, match := e.Operation, recordPath.FindStringSubmatch(e.Operation.Path)
		if match == nil || op.Method != http.MethodGet || e.Tool.Owners == nil || !e.Safety.ReadOnly() || e.Safety.Keyed() {
			continue
		}
		backend := e.Tool.Request.Backend
		reads.byPath[place{backend, api.Shape(match[1])}] = e
		for _, name := range recordNouns(match[1]) {
			reads.byNoun[place{backend, name}] = append(reads.byNoun[place{backend, name}], e)
		}
	}
	return reads
}

// recordNouns returns what a path's records may be called: /payouts/methods/{id} fetches a method, or a payout_method.
func recordNouns(path string) (nouns []string) {
	name := ""
	for _, segment := range slices.Backward(literalSegments(path)) {
		name = strings.TrimSuffix(resourceNoun(segment)+"_"+name, "_")
		nouns = append(nouns, name)
	}
	return nouns
}

func (s *builder) addOwnerLookups(tools []*Entry) {
	reads := indexOwnerReads(tools)
	taken := map[*config.Text]bool{}
	for _, e := range tools {
		var foreign []string
		for _, o := range e.overrides {
			for i, path := range o.Foreign {
				foreign = append(foreign, path.Value)
				taken[&o.Foreign[i]] = taken[&o.Foreign[i]] || o.Optional || e.takes(path.Value)
			}
		}
		// A read that shows its owner is checked on its result.
		if e.Tool.Request != nil && (e.Safety.Effect != catalog.EffectRead || e.Tool.Owners == nil) {
			e.Tool.OwnerLookups = reads.lookups(e, slices.Concat(e.Tool.AccountPaths, foreign))
		}
	}
	for path, found := range taken {
		if !found {
			s.Stale.Add(path.Pos, "none of these operations has an argument at %q", path.Value)
		}
	}
}

// lookups returns a read for each record that the tool's arguments name, apart from those at the settled paths.
func (r ownerReads) lookups(e *Entry, settled []string) (lookups []catalog.Lookup) {
	add := func(read *Entry, from ...string) {
		if read == nil || read == e || slices.Contains(settled, from[len(from)-1]) {
			return
		}
		if lookup, ok := bind(read, e, from); ok {
			lookups, settled = append(lookups, lookup), append(settled, from[len(from)-1])
		}
	}
	path, ids := e.Operation.Path, e.pathArguments()
	for i, span := range api.Placeholder.FindAllStringIndex(path, -1) {
		add(r.byPath[place{e.Tool.Request.Backend, api.Shape(path[:span[1]])}], ids[:i+1]...)
	}
	// The other ids of a read that takes the account only filter that account's records.
	if e.Safety.Effect == catalog.EffectRead && e.Tool.Account != "" {
		return lookups
	}
	e.walkArguments(func(f *field) bool {
		if kind := recordNamedBy(f); kind != "" {
			add(r.nearest(e, kind), f.path)
		}
		return f.depth < accountDepth
	})
	return lookups
}

// recordNamedBy returns the kind of record whose id a field holds, if it seems to hold one.
func recordNamedBy(f *field) string {
	name := noun(f.name)
	if name == "id" && f.parent != nil {
		name = noun(f.parent.name) + "_id"
	}
	kind, suffixed := strings.CutSuffix(name, "_id")
	if !holds(f.schema, "string", "integer") || !suffixed && !saysID.MatchString(f.schema.Flat().Description) {
		return ""
	}
	return kind
}

// nearest returns the read of a kind of record. Of several, it is the one whose path is most like the tool's.
func (r ownerReads) nearest(e *Entry, kind string) *Entry {
	backend := e.Tool.Request.Backend
	reads := slices.Concat(r.byNoun[place{backend, kind}], r.byNoun[place{backend, ownRole.ReplaceAllString(kind, "")}])
	if reads == nil {
		return nil
	}
	return slices.MinFunc(reads, func(a, b *Entry) int { return pathDistance(e, a) - pathDistance(e, b) })
}

// pathDistance is lower for a read whose path is shorter, and starts more like the tool's.
func pathDistance(e, read *Entry) int {
	ours, theirs := strings.Split(api.Shape(e.Operation.Path), "/"), strings.Split(api.Shape(read.Operation.Path), "/")
	shared := 0
	for shared < min(len(ours), len(theirs)) && ours[shared] == theirs[shared] {
		shared++
	}
	return len(theirs) - 2*shared
}

// pathArguments names the argument behind each placeholder of the path, in their order.
func (e *Entry) pathArguments() (names []string) {
	for _, match := range api.Placeholder.FindAllStringSubmatch(e.Operation.Path, -1) {
		name := match[1]
		if i := slices.IndexFunc(e.Tool.Args, func(arg catalog.Arg) bool { return arg.In == catalog.InPath && arg.WireName() == name }); i >= 0 {
			name = e.Tool.Args[i].Name
		}
		names = append(names, name)
	}
	return names
}

// bind fills the last placeholders of the read's path from those paths of the tool's
// arguments, and its other required arguments by name. It fails if one is left over.
func bind(read, e *Entry, from []string) (lookup catalog.Lookup, ok bool) {
	ids := read.pathArguments()
	ids = ids[len(ids)-len(from):]
	lookup.Tool = read.Name
	for _, name := range required(read.Tool) {
		source := name
		if i := slices.Index(ids, name); i >= 0 {
			source = from[i]
		} else if name == read.Tool.Account { // a bound connection fills it in
			continue
		}
		if !e.takes(source) {
			return lookup, false
		}
		lookup.Args = append(lookup.Args, catalog.Binding{Name: name, From: source})
	}
	return lookup, read.takes(ids[len(ids)-1])
}
