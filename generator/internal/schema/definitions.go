package schema

import (
	"cmp"
	"hash/crc32"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/naming"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/source"
)

const (
	maxName = 100
	// maxComposition bounds the search for loops. A reference may sit a few schemas deep in the one before.
	maxComposition = 8 * source.MaxRefChain
)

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
	key := definitionKey{name, fingerprint(n)}
	for _, candidate := range r.candidates[key] {
		if r.same(n, candidate, map[[2]*source.Node]bool{}) {
			r.definitions[n] = r.definitions[candidate]
			return r.definitions[n]
		}
	}
	r.candidates[key] = append(r.candidates[key], n)
	r.homes[name] = cmp.Or(r.homes[name], n.File)
	if r.homes[name] != n.File {
		name = fileSafe(stem(n.File) + "." + name)
	}
	r.definitions[n] = &Schema{Name: r.names.TakeFolded(name)}
	r.unread = append(r.unread, n)
	return r.definitions[n]
}

func (r *Reader) finish() {
	for i := 0; i < len(r.unread); i++ { //nolint:intrange // filling one adds more
		r.fill(r.definitions[r.unread[i]], r.unread[i])
	}
	uninherited := Visited{}
	for _, n := range r.unread {
		uninherited.uninherit(r.definitions[n])
	}
	for _, n := range r.unread {
		r.cutLoops(r.definitions[n], n, nil)
	}
	for _, s := range r.retyped {
		s.yieldToTarget()
	}
	if r.anyClosed {
		for _, s := range r.composed {
			s.reopenParts()
		}
	}
	for _, member := range r.tagged {
		member.demandTag()
	}
	for _, parent := range r.parents {
		parent.reserveTags()
	}
	r.unread, r.tagged, r.parents, r.retyped, r.composed = nil, nil, nil, nil, nil
}

// cutLoops removes references that lead back without passing into a value, which
// no validator can follow. A schema that loses anything by that has a problem.
func (r *Reader) cutLoops(s *Schema, start *source.Node, outer []*Schema) {
	if _, done := r.chains[s]; done {
		return
	}
	outer = append(outer, s)
	broken := s.Ref != nil && (slices.Contains(outer, s.Ref) || len(outer) > maxComposition)
	if s.AnyOf != nil {
		s.AnyOf = slices.DeleteFunc(slices.Clone(s.AnyOf), func(member *Schema) bool { return slices.Contains(outer, member.Ref) })
		broken = broken || len(s.AnyOf) == 0
	}
	chain := 0
	for _, part := range s.onSameValue() {
		if part != nil && !broken {
			r.cutLoops(part, start, outer)
			chain = max(chain, r.chains[part])
		}
	}
	if s.Ref != nil {
		chain++
	}
	if broken || chain > source.MaxRefChain {
		s.Ref, s.AllOf, s.AnyOf, chain = nil, nil, nil, 0
		r.fail(s, start, problem.At(start.Pos(), "references loop, or lead through more than %d others; point one at a real schema", source.MaxRefChain))
	}
	r.chains[s] = chain
}

// onSameValue lists the schemas that apply to the very value that s applies to.
func (s *Schema) onSameValue() []*Schema {
	parts := slices.Concat([]*Schema{s.Ref}, s.AllOf, s.AnyOf)
	for _, c := range s.Conditions {
		if slices.Contains([]string{"contains", "propertyNames", "patternProperties"}, c.Keyword) {
			continue
		}
		for _, member := range c.Members {
			parts = append(parts, member.Schema)
		}
	}
	return parts
}

// definitionKey is what definitions that are the same have in common.
type definitionKey struct {
	name        string
	fingerprint uint32
}

// fingerprint digests a node, apart from its order and where its references lead.
func fingerprint(n *source.Node) (sum uint32) {
	if n.Key == "$ref" && n.Is(source.String) {
		return 0
	}
	for _, child := range n.Children {
		if !aside(child) {
			sum += (crc32.ChecksumIEEE([]byte(child.Key)) | 1) * (fingerprint(child) + 1)
		}
	}
	return sum + crc32.ChecksumIEEE([]byte(n.Text))
}

// aside is true of what a file's root carries and its copy in another's $defs does not.
func aside(n *source.Node) bool {
	return (n.Key == "$defs" || n.Key == "$schema" || n.Key == "$id") && n.Parent.Key != "properties"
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
	return a.Text == b.Text &&
		!slices.ContainsFunc(a.Children, func(x *source.Node) bool { return !aside(x) && !r.same(x, b.Get(x.Key), assumed) }) &&
		!slices.ContainsFunc(b.Children, func(y *source.Node) bool { return !aside(y) && a.Get(y.Key) == nil })
}

// wantedName is a component's key, a file's title or name, or the way to an inner schema.
func wantedName(n *source.Node) string {
	var steps []string
	for ; n.Parent != nil; n = n.Parent {
		if !slices.Contains([]string{"", "properties", "schema", "content", "application/json"}, n.Key) {
			steps = slices.Insert(steps, 0, n.Key)
		}
		if holdsDefinitions(n.Parent) {
			return fileSafe(strings.Join(steps, "."))
		}
	}
	if title := n.Get("title").Str(); steps == nil && !strings.Contains(title, " ") {
		return fileSafe(cmp.Or(title, stem(n.File)))
	}
	return fileSafe(cmp.Or(strings.Join(steps, "."), stem(n.File)))
}

func holdsDefinitions(n *source.Node) bool {
	return slices.Contains([]string{"schemas", "definitions", "$defs"}, n.Key)
}

func stem(file *source.File) string {
	name, _, _ := strings.Cut(path.Base(filepath.ToSlash(file.Location)), ".")
	return name
}

func fileSafe(name string) string {
	return naming.Shorten(cmp.Or(strings.Trim(naming.Portable(name, "._-", "_"), "._"), "Schema"), maxName)
}
