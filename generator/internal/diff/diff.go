// Package diff compares two surfaces at the level of tools, and says what a reviewer should look at first.
package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Class is how much attention a change needs.
type Class string

// The classes.
const (
	// Safety lets a call do more, or do it more easily, or send it elsewhere.
	Safety Class = "safety"
	// Breaking can fail a call that worked before.
	Breaking Class = "breaking"
	// Addition is any other change in behaviour.
	Addition Class = "addition"
	// Wording changes only what a model or a reviewer reads.
	Wording Class = "wording"
)

// Classes lists the classes, gravest first.
var Classes = []Class{Safety, Breaking, Addition, Wording}

// Edit is one difference.
type Edit struct {
	Class Class `json:"class"`
	// Schema names the shared schema that Path is in. Otherwise Path is in a tool, or in the server.
	Schema string `json:"schema,omitzero"`
	Path   string `json:"path,omitzero"`
	What   string `json:"what"`
	// Old and New are prose that a model is shown.
	Old string `json:"old,omitzero"`
	New string `json:"new,omitzero"`
	// LostGate marks a protection that is gone or weaker. These edits come first.
	LostGate bool `json:"lost_gate,omitzero"`
}

func (e Edit) order() int { return either(e.LostGate, -1, slices.Index(Classes, e.Class)) }

// Change is an edit and the tools that it touches. The server's own changes have none.
type Change struct {
	Edit
	Tools []string `json:"tools"`
}

// Size is the size of tools/list.
type Size struct {
	Tools int `json:"tools"`
	Bytes int `json:"bytes"`
}

// Report is every change between two surfaces, gravest first.
type Report struct {
	Old     Size     `json:"old"`
	New     Size     `json:"new"`
	Changes []Change `json:"changes"`
}

// Count is the number of changes of a class.
func (r *Report) Count(class Class) (n int) {
	for _, change := range r.Changes {
		if change.Class == class {
			n++
		}
	}
	return n
}

// comparison gathers edits, so that one that many tools share is reported once.
type comparison struct {
	before, after *Surface
	edits         map[Edit][]string
	schemas       graph
	// guarded has the tools, by name, on which any new input needs a person.
	guarded map[string]bool
	// rewordings gathers the copies of each change of prose, as listings spell shared schemas out.
	rewordings map[Edit]copies
}

type copies struct{ places, tools []string }

// Compare reports how after differs from before.
func Compare(before, after *Surface) *Report {
	c := &comparison{before: before, after: after, edits: map[Edit][]string{}, guarded: map[string]bool{}, rewordings: map[Edit]copies{}}
	c.schemas.links = map[pair]*link{}
	if before.server != nil {
		c.alignBases()
		c.server()
	}
	c.operations()
	c.tools()
	c.handWritten()
	c.dropEchoes()

	r := &Report{Old: before.size(), New: after.size()}
	for edit, tools := range c.edits {
		r.Changes = append(r.Changes, Change{edit, distinct(tools)})
	}
	slices.SortFunc(r.Changes, func(a, b Change) int {
		return cmp.Or(a.order()-b.order(), strings.Compare(a.Schema, b.Schema), slices.Compare(a.Tools, b.Tools),
			strings.Compare(a.What, b.What), strings.Compare(a.Path, b.Path), strings.Compare(a.Old, b.Old), strings.Compare(a.New, b.New))
	})
	return r
}

func (c *comparison) add(edit Edit, tools ...string) { c.edits[edit] = append(c.edits[edit], tools...) }

// dropEchoes removes what is said twice: by a schema that is both sent and
// received, and by a body's schema whose fields are also the tool's arguments.
func (c *comparison) dropEchoes() {
	for edit, tools := range c.edits {
		graver := edit
		graver.Class = Breaking
		if edit.Class == Addition && edit.Schema != "" && c.edits[graver] != nil {
			c.add(graver, tools...)
			delete(c.edits, edit)
		}
	}
	for edit, tools := range c.edits {
		argument := Edit{Class: edit.Class, Path: strings.TrimPrefix(edit.Path, bodyPlace+"."), What: strings.Replace(edit.What, "field", "argument", 1)}
		if (edit.Schema != "" || argument.Path != edit.Path) && len(without(tools, c.edits[argument])) == 0 {
			delete(c.edits, edit)
		}
	}
}

func (c *comparison) server() {
	report := func(edit Edit) { c.add(edit) }
	serverFields.compare("", "", c.before.server, c.after.server, func(edit Edit) {
		edit.LostGate = edit.Class == Safety && isUnder(edit.Path, "account")
		report(edit)
	})
	for _, name := range []string{"title", "instructions"} {
		was, _ := c.before.server[name].(string)
		if is, _ := c.after.server[name].(string); is != was {
			report(Edit{Class: Wording, Path: name, What: "reworded", Old: was, New: is})
		}
	}
	flagInvisible(c.before.server, c.after.server, report)
	c.guides()
}

// keys lists the keys of both maps, in order.
func keys[V any](a, b map[string]V) []string {
	return distinct(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)))
}

func distinct(items []string) []string { return slices.Compact(slices.Sorted(slices.Values(items))) }

// without returns the items of a that b lacks.
func without[T comparable](a, b []T) []T {
	return slices.DeleteFunc(slices.Clone(a), func(item T) bool { return slices.Contains(b, item) })
}

// match pairs items by each test in turn, and returns those that are left over.
func match[T any](before, after []T, tests ...func(a, b T) bool) (pairs [][2]T, gone, added []T) {
	gone, added = slices.Clone(before), slices.Clone(after)
	for _, same := range tests {
		gone = slices.DeleteFunc(gone, func(a T) bool {
			i := slices.IndexFunc(added, func(b T) bool { return same(a, b) })
			if i >= 0 {
				pairs = append(pairs, [2]T{a, added[i]})
				added = slices.Delete(added, i, i+1)
			}
			return i >= 0
		})
	}
	return pairs, gone, added
}

func join(path, name string) string {
	if path == "" || name == "" || name[0] == '[' {
		return path + name
	}
	return path + "." + name
}

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
