package schema

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/naming"
)

// maxSecretPaths and maxSecretSteps bound the search for whole paths, of which a recursive schema has no end.
const maxSecretPaths, maxSecretSteps = 32, 1000

// decisive names say who is paid, or how much. A person must see them, and writeOnly on one only means that it is not returned.
var decisive = regexp.MustCompile(`(^|_)((amount|currency|payee|recipient|beneficiary|destination|to)(_id)?|(customer|account|user)_id)$`)

// Secrets finds the places that schemas mark as secret.
type Secrets struct {
	// leads has the schemas from which a mark can be reached.
	leads Visited
	found map[*Schema][]string
}

// FindSecrets prepares for questions about the schemas that the roots reach.
func FindSecrets(roots []*Schema) *Secrets {
	parents := map[*Schema][]*Schema{}
	var queue []*Schema
	for s := range (Visited{}).Walk(roots...) {
		for child := range s.children {
			parents[child] = append(parents[child], s)
		}
		if s.Secret || s.WriteOnly {
			queue = append(queue, s)
		}
	}
	// Marks are few, so it is cheaper to climb from each than to descend from every root.
	leads := Visited{}
	for ; len(queue) > 0; queue = queue[1:] {
		if s := queue[0]; !leads[s] {
			leads[s], queue = true, append(queue, parents[s]...)
		}
	}
	return &Secrets{leads: leads, found: map[*Schema][]string{}}
}

// Under returns the marked places in a value of this name, as package redact writes them. The name is empty for a whole reply or body.
func (f *Secrets) Under(name string, s *Schema) (paths []string) {
	if name == "" {
		return f.in(s)
	}
	if f.marked(Property{name, s}) {
		return []string{"$." + step(name)}
	}
	for _, path := range f.in(s) {
		paths = append(paths, strings.Replace(path, "$", "$."+step(name), 1))
	}
	return paths
}

// in returns whole paths, such as $.card.number. Where they are too many, it returns their ends, such as card.number.
func (f *Secrets) in(root *Schema) []string {
	paths, known := f.found[root]
	if known || !f.leads[root] {
		return paths
	}
	type place struct {
		path   string
		schema *Schema
	}
	places := []place{{"$", root}}
	for i := 0; i < len(places); i++ {
		for _, p := range f.members(places[i].schema) {
			if path := places[i].path + "." + step(p.Name); f.marked(p) {
				paths = append(paths, path)
			} else {
				places = append(places, place{path, p.Schema})
			}
		}
		if len(paths) > maxSecretPaths || len(places) > maxSecretSteps {
			paths = f.ends(root)
			break
		}
	}
	f.found[root] = slices.Clip(paths)
	return f.found[root]
}

func (f *Secrets) ends(root *Schema) (paths []string) {
	seen := map[Property]bool{}
	for queue := []Property{{"$", root}}; len(queue) > 0; queue = queue[1:] {
		for _, p := range f.members(queue[0].Schema) {
			if f.marked(p) {
				paths = append(paths, queue[0].Name+"."+step(p.Name))
			} else if next := (Property{step(p.Name), p.Schema}); !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return paths
}

// step is a name as part of a path. Names are compared without their punctuation, so nothing is lost.
func step(name string) string { return strings.NewReplacer(".", "_", "$", "_").Replace(name) }

// parts returns the schemas that lead to a mark and describe the same place as s. A list's items have the list's path.
func (f *Secrets) parts(s *Schema) (parts []*Schema) {
	seen := Visited{}
	for queue := []*Schema{s}; len(queue) > 0; queue = queue[1:] {
		part := queue[0]
		if !f.leads[part] || seen[part] {
			continue
		}
		seen[part], parts = true, append(parts, part)
		queue = append(queue, slices.Concat([]*Schema{part.Ref, part.Items}, part.Prefix, part.AllOf, part.AnyOf)...)
		for _, c := range part.Conditions {
			for _, member := range c.Members {
				if c.Keyword != "patternProperties" && c.Keyword != "not" {
					queue = append(queue, member.Schema)
				}
			}
		}
	}
	return parts
}

// members returns the members that lead to a mark. Those of a map are named *.
func (f *Secrets) members(s *Schema) (members []Property) {
	for _, part := range f.parts(s) {
		members = append(append(members, part.Properties...), Property{"*", part.Additional})
		for _, c := range part.Conditions {
			for _, member := range c.Members {
				if c.Keyword == "patternProperties" {
					members = append(members, Property{"*", member.Schema})
				}
			}
		}
	}
	return slices.DeleteFunc(members, func(p Property) bool { return !f.leads[p.Schema] })
}

func (f *Secrets) marked(p Property) bool {
	return slices.ContainsFunc(f.parts(p.Schema), func(part *Schema) bool {
		return part.Secret || part.WriteOnly && !decisive.MatchString(naming.Snake(p.Name))
	})
}
