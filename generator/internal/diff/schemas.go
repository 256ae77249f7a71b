package diff

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/value"
)

// direction is the way that a schema's values travel, which decides what breaks.
type direction int

const (
	sent direction = iota
	received
	// tested is a condition on what is sent, such as "not", in which any change may refuse a call.
	tested
)

type pair struct {
	was, is *node
	way     direction
}

// link is a pair that has been compared, with what differs in it alone.
type link struct {
	pair
	edits []Edit
	// inputs are the edits that let a caller send something new.
	inputs []Edit
	// parents and tools are what leads to it.
	parents []*link
	tools   []string
}

// graph compares each pair of schemas once, however many tools or cycles reach it.
type graph struct {
	links   map[pair]*link
	waiting []*link
}

func (g *graph) link(was, is *node, way direction) *link {
	p := pair{was.target(), is.target(), way}
	if g.links[p] == nil {
		g.links[p] = &link{pair: p}
		g.waiting = append(g.waiting, g.links[p])
	}
	return g.links[p]
}

func (g *graph) descend(parent *link, was, is *node, way direction) {
	child := g.link(was, is, way)
	child.parents = append(child.parents, parent)
}

// report compares all that is linked, and gives each edit with the tools that reach it.
func (g *graph) report(add, addInput func(Edit, ...string)) {
	for ; len(g.waiting) > 0; g.waiting = g.waiting[1:] {
		g.compare(g.waiting[0])
	}
	for _, l := range g.links {
		if l.edits == nil && l.inputs == nil {
			continue
		}
		var tools []string
		reached := map[*link]bool{l: true}
		for queue := []*link{l}; len(queue) > 0; queue = queue[1:] {
			tools = append(tools, queue[0].tools...)
			for _, parent := range queue[0].parents {
				if !reached[parent] {
					reached[parent], queue = true, append(queue, parent)
				}
			}
		}
		for _, edit := range l.edits {
			add(edit, tools...)
		}
		for _, edit := range l.inputs {
			addInput(edit, tools...)
		}
	}
}

// note records an edit, which breaks callers if it is in a schema that is sent, or in one that is received.
func (l *link) note(at *node, breaksSent, breaksReceived bool, what string) {
	l.noteInput(false, at, breaksSent, breaksReceived, what)
}

// noteInput is note for an edit that may make room for new fields.
func (l *link) noteInput(opens bool, at *node, breaksSent, breaksReceived bool, what string) {
	breaks := l.way == tested || either(l.way == sent, breaksSent, breaksReceived)
	into := either(opens && l.way != received, &l.inputs, &l.edits)
	*into = append(*into, Edit{Class: either(breaks, Breaking, Addition), Schema: at.schema, Path: at.path, What: what})
}

// holdsFields reports whether a value can have members.
func (s *shape) holdsFields() bool {
	types := s.allowed("type")
	return types == nil && s.allowed("enum") == nil || slices.Contains(types, "object") || slices.Contains(types, "array")
}

// source is the part that gives a keyword, so that an inherited change is reported where it was made.
func (l *link) source(keyword string) *node {
	return slices.Concat(l.is.shape().keywords[keyword], l.was.shape().keywords[keyword], []*node{l.is})[0]
}

func (g *graph) compare(l *link) {
	a, b := l.was.shape(), l.is.shape()
	plain := func(s *shape) bool { return s.variants != nil && len(s.properties) == 0 }
	if a.nullable != b.nullable && (a.variants != nil || a.allowed("type") != nil) && (b.variants != nil || b.allowed("type") != nil) {
		l.note(l.is, a.nullable, false, either(b.nullable, "may now be null", "can no longer be null"))
	}
	switch {
	case a.variants != nil && b.variants != nil:
		g.variants(l, a.variants, b.variants)
	case plain(a) && b.allowed("type") != nil:
		g.variants(l, a.variants, []*node{l.is})
		return
	case plain(b) && a.allowed("type") != nil:
		g.variants(l, []*node{l.was}, b.variants)
		return
	case a.variants != nil || b.variants != nil:
		l.noteInput(true, l.is, b.variants != nil, plain(a), either(b.variants != nil, "must now match one of several forms", "is no longer one of several forms"))
	}
	if !l.types() {
		return
	}
	l.enum()
	l.bounds()
	g.properties(l)
	g.inner(l)
}

// types reports whether the two have enough in common to compare further.
func (l *link) types() bool {
	was, is := l.was.shape().allowed("type"), l.is.shape().allowed("type")
	covers := func(wide, narrow []string) bool {
		if slices.Contains(wide, "number") {
			wide = append(slices.Clip(wide), "integer")
		}
		return wide == nil || narrow != nil && len(without(narrow, wide)) == 0
	}
	name := func(types []string) string {
		return either(types == nil, "any", either(len(types) == 0, "nothing", strings.Join(types, "|")))
	}
	narrowed, widened := !covers(is, was), !covers(was, is)
	if narrowed || widened {
		l.noteInput(widened && l.is.shape().holdsFields(), l.source("type"), narrowed, widened && len(was) > 0, "type "+name(was)+" → "+name(is))
	}
	return !narrowed || !widened || len(without(was, is)) < len(was)
}

func (l *link) enum() {
	was, is, at := l.was.shape().allowed("enum"), l.is.shape().allowed("enum"), l.source("enum")
	switch {
	case was == nil && is != nil:
		l.note(at, true, false, "now only "+strings.Join(is, ", "))
	case was != nil && is == nil:
		l.note(at, false, false, "no longer an enum")
	default:
		if lost := without(was, is); len(lost) > 0 {
			l.note(at, true, false, "enum lost "+strings.Join(lost, ", "))
		}
		if gained := without(is, was); len(gained) > 0 {
			l.note(at, false, false, "enum gained "+strings.Join(gained, ", "))
		}
	}
}

func (l *link) bounds() {
	a, b := l.was.shape(), l.is.shape()
	for _, keyword := range without(keys(a.keywords, b.keywords), []string{"type", "enum", "required"}) {
		was, is := a.value(keyword), b.value(keyword)
		if value.Equal(was, is) {
			continue
		}
		// A keyword that is not known to loosen is taken to tighten.
		tightened := is != nil
		switch bound := strings.TrimPrefix(strings.ToLower(keyword), "exclusive"); {
		case keyword == "default":
			tightened = was != nil && is != nil
		case strings.HasPrefix(bound, "min") && order(was, is) > 0, strings.HasPrefix(bound, "max") && order(was, is) < 0:
			tightened = false
		}
		l.note(l.source(keyword), tightened, false, keyword+" "+describe(was, is))
	}
}

func (g *graph) properties(l *link) {
	a, b := l.was.shape(), l.is.shape()
	for _, name := range keys(a.properties, b.properties) {
		was, is := a.properties[name], b.properties[name]
		switch required := slices.Contains(b.required, name) && l.way != received; {
		case is == nil:
			l.note(was, true, true, "field removed")
		case was == nil:
			l.noteInput(true, is, required, false, either(required, "new required field", "new field"))
		default:
			g.descend(l, was, is, l.way)
		}
	}
	for _, name := range append(without(a.required, b.required), without(b.required, a.required)...) {
		at, required := b.properties[name], slices.Contains(b.required, name)
		if (at == nil) != (a.properties[name] == nil) {
			continue
		}
		if at == nil {
			at = &node{schema: l.is.schema, path: join(l.is.path, name)}
		}
		l.note(at, required, false, either(required, "now required", "now optional"))
	}
}

func (g *graph) inner(l *link) {
	a, b := l.was.shape(), l.is.shape()
	for _, step := range keys(a.inner, b.inner) {
		was, is := a.inner[step], b.inner[step]
		condition := l.way == sent && (step == "(not)" || step == "(if)" || strings.HasPrefix(step, "(oneOf"))
		switch {
		case was != nil && is != nil:
			g.descend(l, was, is, either(condition, tested, l.way))
		case was == nil && len(object(is.raw)) == 0 && is.raw != false && !condition && is.allOf == nil:
			// An empty schema says no more than a missing one.
		case was == nil:
			l.noteInput(len(is.shape().properties) > 0, is, true, false, either(is.raw == false, "no longer allowed", "now constrained"))
		default:
			l.noteInput(!condition, was, strings.HasPrefix(step, "(oneOf"), step == "[]", either(was.raw == false, "now allowed", "no longer constrained"))
		}
	}
}

// variants pairs the forms of two unions, whose order means nothing.
func (g *graph) variants(l *link, was, is []*node) {
	sameType := func(a, b *node) bool { return slices.Equal(a.shape().allowed("type"), b.shape().allowed("type")) }
	shared := func(a, b *node) (count, of int) {
		x, y := keys(a.shape().properties, nil), keys(b.shape().properties, nil)
		return len(x) - len(without(x, y)), max(len(x), len(y))
	}
	pairs, gone, added := match(was, is,
		func(a, b *node) bool { return a.ref != "" && a.ref == b.ref },
		func(a, b *node) bool { return a.ref == "" && b.ref == "" && value.Equal(a.raw, b.raw) },
		func(a, b *node) bool { count, of := shared(a, b); return sameType(a, b) && count == of },
		func(a, b *node) bool { count, of := shared(a, b); return sameType(a, b) && 2*count >= of })
	for _, p := range pairs {
		g.descend(l, p[0], p[1], l.way)
	}
	for _, variant := range gone {
		l.note(variant, true, len(added) > 0 || len(variant.shape().properties) > 0, "can no longer be "+variant.label())
	}
	for _, variant := range added {
		l.noteInput(variant.shape().holdsFields(), variant, false, false, "may now be "+variant.label())
	}
}
