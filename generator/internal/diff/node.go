package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/value"
)

// node is a schema as a file has it, and its place. Package schema cannot serve here: it normalises,
// so it drops keywords that another version of mcpgen wrote, and its flat form forgets which
// definition gave a keyword, which is where a change to a shared schema must be reported.
type node struct {
	surface *Surface
	// schema is the definition that path is in, or is empty for a tool's own.
	schema, path string
	raw          any

	ref          string
	allOf, anyOf []*node
	properties   map[string]*node
	// inner has the other subschemas, by the step that leads to each.
	inner map[string]*node
	// keywords has the rest, without prose.
	keywords value.Object

	flat *shape
}

func (s *Surface) newNode(raw any, schema, path string) *node {
	n := &node{surface: s, schema: schema, path: path, raw: raw, properties: map[string]*node{}, inner: map[string]*node{}, keywords: value.Object{}}
	child := func(raw any, step string) *node { return s.newNode(raw, schema, join(path, step)) }
	inner := func(raw any, step string) { n.inner[step] = child(raw, step) }
	if raw == false {
		n.keywords["type"] = []any{}
	}
	for keyword, v := range object(raw) {
		switch keyword {
		case "description", "title":
		case "$ref":
			n.ref = text(v)
		case "allOf", "anyOf":
			parts := either(keyword == "allOf", &n.allOf, &n.anyOf)
			for _, part := range list(v) {
				*parts = append(*parts, child(part, ""))
			}
		case "properties":
			for name, property := range object(v) {
				n.properties[name] = child(property, name)
			}
		case "items":
			inner(v, "[]")
		case "additionalProperties":
			inner(v, "*")
		case "not", "if", "then", "else", "contains", "propertyNames", "unevaluatedProperties", "unevaluatedItems":
			inner(v, "("+keyword+")")
		case "prefixItems", "oneOf":
			for i, item := range list(v) {
				inner(item, fmt.Sprintf(either(keyword == "oneOf", "(oneOf %d)", "[%d]"), i))
			}
		case "patternProperties", "dependentSchemas":
			for name, member := range object(v) {
				inner(member, "("+keyword+" "+name+")")
			}
		case "type":
			n.keywords[keyword] = either(text(v) != "", any([]any{v}), v)
		default:
			n.keywords[keyword] = v
		}
	}
	return n
}

// target follows a node that is only a reference, so that all uses of a definition are compared once.
func (n *node) target() *node {
	if definition := n.surface.definitions[n.ref]; definition != nil && len(object(n.raw)) == 1 {
		return definition
	}
	return n
}

// shape is all that a node demands, through its references and allOf.
type shape struct {
	// keywords has the part that gives each. Null is kept out of type and enum.
	keywords          map[string][]*node
	properties, inner map[string]*node
	required          []string
	variants          []*node
	nullable          bool
}

func (n *node) shape() *shape {
	if n.flat != nil {
		return n.flat
	}
	n.flat = &shape{keywords: map[string][]*node{}, properties: map[string]*node{}, inner: map[string]*node{}}
	properties, inner := map[string][]*node{}, map[string][]*node{}
	visited := map[*node]bool{}
	var visit func(part *node)
	visit = func(part *node) {
		if part == nil || visited[part] {
			return
		}
		visited[part] = true
		for keyword := range part.keywords {
			n.flat.keywords[keyword] = append(n.flat.keywords[keyword], part)
		}
		for name, property := range part.properties {
			properties[name] = append(properties[name], property)
		}
		for step, schema := range part.inner {
			inner[step] = append(inner[step], schema)
		}
		n.flat.required = append(n.flat.required, showEach(part.keywords["required"])...)
		visit(n.surface.definitions[part.ref])
		for _, member := range part.allOf {
			visit(member)
		}
		variants := slices.DeleteFunc(slices.Clone(part.anyOf), func(v *node) bool { return slices.Equal(showEach(v.keywords["type"]), []string{"null"}) })
		if len(variants) == 1 {
			visit(variants[0])
		} else {
			n.flat.variants = append(n.flat.variants, variants...)
		}
	}
	visit(n)
	for name, parts := range properties {
		n.flat.properties[name] = n.surface.conjunction(parts)
	}
	for step, parts := range inner {
		n.flat.inner[step] = n.surface.conjunction(parts)
	}
	n.flat.nullable = n.allowsNull()
	return n.flat
}

func (n *node) allowsNull() bool {
	types, typed := n.keywords["type"]
	refuses := func(part *node) bool { return part != nil && !part.shape().nullable }
	return (!typed || slices.Contains(showEach(types), "null")) && !refuses(n.surface.definitions[n.ref]) && !slices.ContainsFunc(n.allOf, refuses) &&
		(n.anyOf == nil || slices.ContainsFunc(n.anyOf, func(variant *node) bool { return !refuses(variant) }))
}

// conjunction gives the same node for the same parts, so that a cycle through allOf is noticed.
func (s *Surface) conjunction(parts []*node) *node {
	if len(parts) == 1 {
		return parts[0]
	}
	addresses := make([]string, len(parts))
	for i, part := range parts {
		addresses[i] = fmt.Sprintf("%p", part)
	}
	slices.Sort(addresses)
	key := strings.Join(addresses, "")
	if s.conjunctions[key] == nil {
		s.conjunctions[key] = &node{surface: s, schema: parts[0].schema, path: parts[0].path, allOf: parts}
	}
	return s.conjunctions[key]
}

// allowed is what type or enum allows besides null. It is nil if that is anything.
func (s *shape) allowed(keyword string) (values []string) {
	for i, part := range s.keywords[keyword] {
		own := []string{}
		for _, v := range list(part.keywords[keyword]) {
			if keyword == "enum" && v != nil {
				own = append(own, string(value.AppendCanonical(nil, v)))
			} else if v != nil && v != "null" {
				own = append(own, show(v))
			}
		}
		values = either(i == 0, own, without(values, without(values, own)))
	}
	return values
}

// value is what the parts give for a keyword: one value, or a list if they differ.
func (s *shape) value(keyword string) any {
	var values []any
	for _, part := range s.keywords[keyword] {
		if v := part.keywords[keyword]; !slices.ContainsFunc(values, func(known any) bool { return value.Equal(known, v) }) {
			values = append(values, v)
		}
	}
	switch len(values) {
	case 0:
		return nil
	case 1:
		return values[0]
	}
	return values
}

// label names a variant of a union.
func (n *node) label() string {
	s := n.shape()
	fields := keys(s.properties, nil)
	if len(fields) > 3 {
		fields = append(fields[:3], "…")
	}
	return cmp.Or(n.ref, strings.Join(s.allowed("enum"), "|"),
		either(fields != nil, "{"+strings.Join(fields, ", ")+"}", ""), strings.Join(s.allowed("type"), "|"), "anything")
}
