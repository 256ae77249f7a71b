package schema

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/mcpgen/mcpgen/generator/naming"
	"github.com/mcpgen/mcpgen/generator/problem"
	"github.com/mcpgen/mcpgen/generator/source"
)

const maxName = 100

func (r *Reader) readRef(s *Schema, ref *source.Node) {
	if ref.Key == "$recursiveRef" {
		for scope := ref.Parent; scope != nil; scope = scope.Parent {
			if scope.Get("$recursiveAnchor").True() {
				s.Ref = r.definition(scope)
				return
			}
		}
		return
	}
	target, err := r.loader.Resolve(ref)
	if err != nil {
		r.fail(s, ref, err)
		return
	}
	s.Ref = r.definition(target)
}

// definition returns the schema that a node will have once finish has read it.
// Reading later keeps a long chain of references off the stack.
func (r *Reader) definition(n *source.Node) *Schema {
	if known := r.definitions[n]; known != nil {
		return known
	}
	name := wantedName(n)
	for _, namesake := range r.namesakes[name] {
		if r.same(n, namesake, map[[2]*source.Node]bool{}) {
			r.definitions[n] = r.definitions[namesake]
			return r.definitions[n]
		}
	}
	r.namesakes[name] = append(r.namesakes[name], n)
	if first := r.namesakes[name][0]; first.File != n.File {
		name = fileSafe(stem(n.File) + "." + name)
	}
	r.definitions[n] = &Schema{Name: r.names.TakeFolded(name)}
	r.unread = append(r.unread, n)
	return r.definitions[n]
}

func (r *Reader) finish() {
	for i := 0; i < len(r.unread); i++ {
		r.fill(r.definitions[r.unread[i]], r.unread[i])
	}
	for _, n := range r.unread {
		uninherit(r.definitions[n])
	}
	for _, n := range r.unread {
		if s := r.definitions[n]; !r.cutLoops(s, nil) {
			r.fail(s, n, problem.At(n.Pos(), "references loop, or lead through more than %d others; point one at a real schema", source.MaxRefChain))
		}
	}
	r.unread = nil
}

// uninherit handles a variant that extends the union that lists it: it keeps
// the union's fields, without the list of variants.
func uninherit(variant *Schema) {
	for i, part := range variant.AllOf {
		if base := part.Ref; base != nil && slices.ContainsFunc(base.AnyOf, func(s *Schema) bool { return s.Ref == variant }) {
			fields := *base
			fields.Name, fields.AnyOf = "", nil
			variant.AllOf[i] = &fields
		}
	}
}

// cutLoops removes references that lead back without passing into a value,
// which no validator can follow. It reports false if that lost anything.
func (r *Reader) cutLoops(s *Schema, outer []*Schema) (whole bool) {
	if r.loopless[s] {
		return true
	}
	outer, whole = append(outer, s), true
	s.AnyOf = slices.DeleteFunc(slices.Clone(s.AnyOf), func(member *Schema) bool { return slices.Contains(outer, member.Ref) })
	if s.Ref != nil && (slices.Contains(outer, s.Ref) || len(outer) > source.MaxRefChain) {
		s.Ref, whole = nil, false
	}
	for _, part := range slices.Concat([]*Schema{s.Ref}, s.AllOf, s.AnyOf) {
		whole = (part == nil || r.cutLoops(part, outer)) && whole
	}
	r.loopless[s] = true
	return whole
}

// same reports whether two nodes say the same, references included.
func (r *Reader) same(a, b *source.Node, assumed map[[2]*source.Node]bool) bool {
	if a == nil || b == nil || a.Kind != b.Kind {
		return false
	}
	if a.Key == "$ref" && a.Is(source.String) {
		a, _ = r.loader.Resolve(a)
		b, _ = r.loader.Resolve(b)
		if pair := [2]*source.Node{a, b}; a != b && !assumed[pair] {
			assumed[pair] = true
			return r.same(a, b, assumed)
		}
		return true
	}
	if a.Is(source.Array) {
		return slices.EqualFunc(a.Children, b.Children, func(x, y *source.Node) bool { return r.same(x, y, assumed) })
	}
	// A file's root carries what its copy in another's $defs does not.
	aside := func(key string) bool { return key == "$defs" || key == "$schema" || key == "$id" }
	return a.Text == b.Text &&
		!slices.ContainsFunc(a.Children, func(x *source.Node) bool { return !aside(x.Key) && !r.same(x, b.Get(x.Key), assumed) }) &&
		!slices.ContainsFunc(b.Children, func(y *source.Node) bool { return !aside(y.Key) && a.Get(y.Key) == nil })
}

// wantedName is a component's key, a file's title or name, or the way to an inner schema.
func wantedName(n *source.Node) string {
	var steps []string
	for ; n.Parent != nil; n = n.Parent {
		if !slices.Contains([]string{"", "properties", "schema", "content", "application/json"}, n.Key) {
			steps = slices.Insert(steps, 0, n.Key)
		}
		if slices.Contains([]string{"schemas", "definitions", "$defs"}, n.Parent.Key) {
			return fileSafe(strings.Join(steps, "."))
		}
	}
	if title := n.Get("title").Str(); steps == nil && !strings.Contains(title, " ") {
		return fileSafe(cmp.Or(title, stem(n.File)))
	}
	return fileSafe(cmp.Or(strings.Join(steps, "."), stem(n.File)))
}

func stem(file *source.File) string {
	name, _, _ := strings.Cut(path.Base(filepath.ToSlash(file.Location)), ".")
	return name
}

func fileSafe(name string) string {
	parts := strings.FieldsFunc(naming.ASCII(name), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._-", r)
	})
	return naming.Shorten(cmp.Or(strings.Trim(strings.Join(parts, "_"), "._"), "Schema"), maxName)
}
