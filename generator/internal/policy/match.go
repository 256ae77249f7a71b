package policy

import (
	"cmp"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/internal/spell"
)

// Matcher finds the operations that a selection means.
type Matcher struct {
	// Stale gathers the entries that are in vain: they match nothing and are not optional, or an earlier rule shadows them.
	Stale problem.List

	operations []*api.Operation
	// named holds the operations under each name that an entry may use.
	named map[string][]*api.Operation
	// respelled holds them under the shapes of their keys with each of otherPaths.
	respelled map[string][]*api.Operation
}

// NewMatcher returns a Matcher over the operations.
func NewMatcher(operations []*api.Operation) *Matcher {
	m := &Matcher{operations: operations, named: map[string][]*api.Operation{}, respelled: map[string][]*api.Operation{}}
	for _, op := range operations {
		names := []string{op.Key(), api.Shape(op.Key()), op.ID}
		if op.ID != "" {
			names = append(names, op.Document.Source.Prefix+op.ID)
		}
		if op.Contract != nil {
			names = append(names, op.Contract.Name)
		}
		for _, path := range otherPaths(op) {
			key := api.Shape(op.Method + " " + path)
			m.respelled[key] = append(m.respelled[key], op)
		}
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			m.named[name] = append(m.named[name], op)
		}
	}
	delete(m.named, "")
	return m
}

// lookUp finds what an entry of operations names. It takes a key whatever its placeholders are called, unless the exact one exists.
func (m *Matcher) lookUp(entry string) []*api.Operation {
	if method, path, isKey := strings.Cut(entry, " "); isKey && m.named[entry] == nil {
		entry = strings.ToUpper(method) + " " + strings.TrimSpace(path)
	}
	if exact := m.named[entry]; exact != nil {
		return exact
	}
	if alike := m.named[api.Shape(entry)]; alike != nil {
		return alike
	}
	return m.respelled[api.Shape(entry)]
}

// spellings yields the names that a person would write. A key's shape, with its bare {}, is not one.
func (m *Matcher) spellings(yield func(string) bool) {
	for name := range m.named {
		if !strings.Contains(name, "{}") && !yield(name) {
			return
		}
	}
}

// otherPaths are those by which an entry finds an operation if it finds none by their own:
// the path of the whole URL, and the path as the document writes it.
func otherPaths(op *api.Operation) []string {
	if op.Path == "" {
		return nil
	}
	whole := api.BasePath(cmp.Or(op.Server, op.Document.Server)) + op.Path
	return slices.Compact([]string{whole, cmp.Or(op.WrittenPath, whole)})
}

// Select returns the operations that meet every condition of s.
func (m *Matcher) Select(s config.Selection) []*api.Operation {
	stale := len(m.Stale)
	unmatched := func(entry config.Text, what string, known iter.Seq[string]) {
		if !s.Optional {
			m.Stale.Add(entry.Pos, "no operation %s %q%s", what, entry.Value,
				cmp.Or(spell.Hint(entry.Value, known), "; remove it, or mark the entry optional: true"))
		}
	}
	chosen := m.operations
	if s.Operations != nil {
		chosen = nil
		for _, entry := range s.Operations {
			found := m.lookUp(entry.Value)
			chosen = append(chosen, found...)
			if found == nil {
				unmatched(entry, "is", m.spellings)
			}
		}
	}
	narrow := func(entries []config.Text, what string, known iter.Seq[string], test func(string) func(*api.Operation) bool) {
		var tests []func(*api.Operation) bool
		for _, entry := range entries {
			matches := test(entry.Value)
			tests = append(tests, matches)
			if what != "" && !slices.ContainsFunc(m.operations, matches) {
				unmatched(entry, what, known)
			}
		}
		if entries != nil {
			chosen = slices.DeleteFunc(slices.Clone(chosen), func(op *api.Operation) bool {
				return !slices.ContainsFunc(tests, func(matches func(*api.Operation) bool) bool { return matches(op) })
			})
		}
	}
	narrow(s.Paths, "has a path like", m.each(func(op *api.Operation) []string { return []string{op.Path} }), m.hasPath)
	narrow(s.Tags, "has the tag", m.each(func(op *api.Operation) []string { return op.Tags }), hasTag)
	narrow(s.Extensions, "has the extension", m.each(func(op *api.Operation) []string { return slices.Collect(maps.Keys(op.Extensions)) }), hasExtension)
	narrow(s.Sources, "is from the source", m.each(sourceNames), isFrom)
	narrow(s.Methods, "", nil, hasMethod)
	if len(chosen) == 0 && !s.Optional && len(m.Stale) == stale {
		m.Stale.Add(s.Pos(), "no operation meets all of these conditions; remove the entry, or mark it optional: true")
	}
	return chosen
}

func (m *Matcher) each(of func(*api.Operation) []string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, op := range m.operations {
			for _, text := range of(op) {
				if !yield(text) {
					return
				}
			}
		}
	}
}

var wildcards = strings.NewReplacer(`/\*\*`, `(/.*)?`, `\*\*`, `.*`, `\*`, `[^/]*`)

func (m *Matcher) hasPath(pattern string) func(*api.Operation) bool {
	re := regexp.MustCompile("^" + wildcards.Replace(regexp.QuoteMeta(api.Shape(pattern))) + "$")
	fits := func(path string) bool { return path != "" && re.MatchString(api.Shape(path)) }
	byOwnPath := func(op *api.Operation) bool { return fits(op.Path) }
	if slices.ContainsFunc(m.operations, byOwnPath) {
		return byOwnPath
	}
	return func(op *api.Operation) bool { return slices.ContainsFunc(otherPaths(op), fits) }
}

func hasTag(tag string) func(*api.Operation) bool {
	return func(op *api.Operation) bool {
		return slices.ContainsFunc(op.Tags, func(t string) bool { return strings.EqualFold(t, tag) })
	}
}

func sourceNames(op *api.Operation) []string {
	return []string{SourceOf(op), op.Document.Source.Backend}
}

// SourceOf is the entry of a selection's sources that means the operation's document.
func SourceOf(op *api.Operation) string {
	return cmp.Or(op.Document.Source.Path, op.Document.Source.URL)
}

func isFrom(source string) func(*api.Operation) bool {
	return func(op *api.Operation) bool { return source != "" && slices.Contains(sourceNames(op), source) }
}

func hasMethod(method string) func(*api.Operation) bool {
	return func(op *api.Operation) bool { return strings.EqualFold(op.Method, method) }
}

func hasExtension(entry string) func(*api.Operation) bool {
	name, want, valued := strings.Cut(entry, "=")
	return func(op *api.Operation) bool {
		got, present := op.Extensions[name]
		return present && (valued && got == want || !valued && !strings.EqualFold(got, "false"))
	}
}
