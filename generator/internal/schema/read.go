package schema

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/naming"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Reader turns nodes into schemas. One Reader serves a whole project, so that
// equal definitions become one.
type Reader struct {
	loader      *source.Loader
	definitions map[*source.Node]*Schema
	// candidates holds the definitions that look alike but differ.
	candidates map[definitionKey][]*source.Node
	// homes has the file in which each name was first wanted.
	homes  map[string]*source.File
	names  naming.Set
	unread []*source.Node
	// tagged has the members of discriminated unions, and parents the schemas with subtypes, until what they refer to is read.
	tagged, parents []*Schema
	// retyped has the references with a type beside them, and composed the schemas of several parts, for as long.
	retyped, composed []*Schema
	// anyClosed is set once any schema has additionalProperties: false.
	anyClosed bool
	// mappings is by discriminator, and extensions by the node that holds the definitions.
	mappings   map[*source.Node][]mapped
	extensions map[*source.Node]map[*source.Node][]*source.Node
	// chains has, for each schema known to have no loop, the most references that lead on from it.
	chains map[*Schema]int
	// troubled is set once any schema has a problem. Those in sound reach none that does.
	troubled bool
	sound    Visited
}

// NewReader returns a Reader that follows references through the loader.
func NewReader(loader *source.Loader) *Reader {
	return &Reader{
		loader: loader, definitions: map[*source.Node]*Schema{}, candidates: map[definitionKey][]*source.Node{},
		homes: map[string]*source.File{}, names: naming.Set{}, chains: map[*Schema]int{}, sound: Visited{},
		mappings: map[*source.Node][]mapped{}, extensions: map[*source.Node]map[*source.Node][]*source.Node{},
	}
}

// Read reads a schema and all that it refers to. A missing node allows anything.
func (r *Reader) Read(n *source.Node) *Schema {
	s := r.read(n)
	r.finish()
	return s
}

// ReadDefinition reads a node as if a schema referred to it.
func (r *Reader) ReadDefinition(n *source.Node) *Schema {
	s := &Schema{Ref: r.definition(n)}
	r.finish()
	return s
}

// Problems lists what is broken in the schemas or in any that they reach.
func (r *Reader) Problems(schemas ...*Schema) (problems problem.List) {
	if !r.troubled {
		return nil
	}
	passed := slices.Collect(r.sound.Walk(schemas...))
	for _, s := range passed {
		problems = append(problems, s.problems...)
	}
	if problems != nil {
		for _, s := range passed {
			delete(r.sound, s)
		}
	}
	return problems
}

func (r *Reader) fail(s *Schema, at *source.Node, err error) {
	r.troubled = s.problems.Absorb(at.Pos(), err) || r.troubled
}

func (r *Reader) ignore(n *source.Node, why string) {
	r.loader.Warnings.Add(n.Pos(), "%s is ignored, as %s; an overlay can correct it", n.Key, why)
}

func (r *Reader) read(n *source.Node) *Schema {
	s := new(Schema)
	r.fill(s, n)
	return s
}

func (r *Reader) readAll(list *source.Node) (schemas []*Schema) {
	if !list.Is(source.Array) {
		r.ignore(list, "it is not a list")
	}
	for _, n := range list.Items() {
		schemas = append(schemas, r.read(n))
	}
	return schemas
}

func (r *Reader) fill(s *Schema, n *source.Node) {
	switch {
	case n == nil || n.Kind == source.Null:
		return
	case n.Kind == source.Bool:
		s.Never = !n.True()
		return
	case n.Kind != source.Object:
		r.fail(s, n, problem.At(n.Pos(), "a schema must be a mapping, such as {type: string}"))
		return
	}
	r.readType(s, n.Get("type"))
	for _, member := range n.Children {
		r.keyword(s, member)
	}
	if s.Types == nil && s.Ref == nil && s.AllOf == nil && s.AnyOf == nil && n.Get("type") == nil {
		s.Types = impliedTypes(s)
	}
	r.readSubtypes(s, n)
	s.followExamples(slices.Concat(s.Example, s.Default))
	// No list could be one of these, so they are meant for its items.
	if s.Is("array") && s.Enum != nil && !slices.ContainsFunc(s.Enum, func(v any) bool { return typeOf(v) == "array" }) {
		s.Items, s.Enum = both(s.Items, &Schema{Enum: s.Enum}), nil
	}
	s.admitEnum()
	if s.Format == "file" && s.Is("object") && len(s.Properties) == 0 { // how AutoRest writes a stream
		s.Types, s.Binary = []string{"string"}, true
	}
	if s.Ref != nil && s.Types != nil {
		r.retyped = append(r.retyped, s)
	}
	if s.AllOf != nil || s.AnyOf != nil || s.Ref != nil && (s.Properties != nil || s.Additional != nil) {
		r.composed = append(r.composed, s)
	}
	r.anyClosed = r.anyClosed || s.closed()
	s.Binary = s.Binary || s.Format == "binary"
	s.Secret = s.Secret || s.Format == "password"
}

var typeAliases = map[string]string{"int": "integer", "long": "integer", "float": "number", "double": "number", "bool": "boolean", "file": "string"}

func (r *Reader) readType(s *Schema, n *source.Node) {
	names := n.Strings()
	for _, name := range names {
		kind := strings.ToLower(name)
		s.Binary = s.Binary || kind == "file"
		kind = cmp.Or(typeAliases[kind], kind)
		switch kind {
		case "null", "": // an unquoted null is nothing
			s.Nullable = true
		case "string", "integer", "number", "boolean", "array", "object":
			if !slices.Contains(s.Types, kind) {
				s.Types = append(s.Types, kind)
			}
		default:
			r.ignore(n, "there is no type "+strconv.Quote(name))
			s.Types = nil
			return
		}
	}
	if n.Is(source.Null) || s.Nullable && s.Types == nil {
		s.Never, s.Nullable = true, true
	}
}

// impliedTypes is what authors mean when they leave the type out.
func impliedTypes(s *Schema) (types []string) {
	switch {
	case s.Properties != nil || s.Additional != nil:
		return []string{"object"}
	case s.Items != nil:
		return []string{"array"}
	}
	for _, v := range s.Enum {
		if kind := typeOf(v); !slices.Contains(types, kind) {
			types = append(types, kind)
		}
	}
	return types
}

func typeOf(v any) string {
	switch v := v.(type) {
	case string:
		return "string"
	case bool:
		return "boolean"
	case []any:
		return "array"
	case json.Number:
		if strings.Contains(value.Plain(v), ".") {
			return "number"
		}
		return "integer"
	}
	return "object"
}

func (r *Reader) keyword(s *Schema, n *source.Node) {
	switch n.Key {
	case "$ref", "$dynamicRef", "$recursiveRef":
		r.readRef(s, n)
	case "nullable", "x-nullable":
		s.Nullable = s.Nullable || n.True()
	case "enum":
		if !n.Is(source.Array) && !n.Is(source.Null) {
			r.ignore(n, "it is not a list")
		}
		r.readEnum(s, n.Items())
	case "const":
		r.readEnum(s, []*source.Node{n})
	case "format":
		s.Format = n.Str()
	case "pattern":
		if pattern := withoutDelimiters(plainEscapes(n.Str())); usablePattern(pattern) {
			s.Pattern = pattern
		} else {
			r.ignore(n, "it is not a regular expression")
		}
	case "properties":
		r.readProperties(s, n)
	case "required":
		for _, name := range n.Items() {
			s.require(name.Str())
		}
	case "additionalProperties", "unevaluatedProperties":
		// Fields that no schema names are refused anyway.
		if n.Key == "additionalProperties" || !n.Is(source.Bool) || n.True() {
			s.Additional = r.read(n)
		}
	case "items", "prefixItems", "additionalItems":
		if n.Is(source.Array) {
			s.Prefix = r.readAll(n)
		} else if n.Key != "additionalItems" || n.Parent.Get("items").Is(source.Array) {
			s.Items = r.read(n)
		}
	case "allOf":
		s.AllOf = append(s.AllOf, r.readAll(n)...)
	case "anyOf", "oneOf":
		r.readUnion(s, n)
	case "not", "if", "then", "else", "contains", "propertyNames":
		s.Conditions = append(s.Conditions, Condition{n.Key, []Property{{Schema: r.read(n)}}})
	case "patternProperties", "dependentSchemas", "dependentRequired", "dependencies":
		r.readKeyed(s, n)
	default:
		r.readLimit(s, n)
		r.annotate(s, n)
	}
}

func (s *Schema) require(name string) {
	if !s.Requires(name) {
		s.Required = append(s.Required, name)
	}
}

func (r *Reader) annotate(s *Schema, n *source.Node) {
	switch n.Key {
	case "title":
		s.Title = n.Str()
	case "description":
		s.Description = Text(r.loader, n)
	case "default":
		s.Default = literals(s, n)
	case "example", "x-example":
		s.Example = literals(s, n)
	case "examples":
		if items := n.Items(); len(items) > 0 {
			s.Example = literals(s, items[0])
		}
	case "xml":
		s.XML = readXML(n)
	case "readOnly":
		s.ReadOnly = n.True()
	case "deprecated":
		s.Deprecated = n.True()
	case "writeOnly":
		s.WriteOnly = n.True()
	case "x-mcp-secret", "x-sensitive", "x-ms-secret":
		s.Secret = s.Secret || n.True()
	case "x-mcp-fixed":
		s.Fixed = Literal(s, n)
	case "x-mcp-hidden":
		if n.True() {
			s.Fixed = cmp.Or(s.Fixed, catalog.Omitted)
		}
	case "contentMediaType":
		s.Binary = n.Parent.Get("contentEncoding") == nil && !strings.HasPrefix(n.Str(), "text/") && !strings.HasSuffix(n.Str(), "json")
	}
}

func (r *Reader) readProperties(s *Schema, n *source.Node) {
	s.Properties = []Property{}
	if ref := n.Get("$ref"); ref.Is(source.String) {
		target, err := r.loader.Deref(n)
		r.fail(s, ref, err)
		n = target
	}
	if len(n.Items()) > 0 || n.Str() != "" {
		r.fail(s, n, problem.At(n.Pos(), "properties must be a mapping of names to schemas, not %s", n.Kind))
	}
	for _, member := range n.Members() {
		if strings.HasPrefix(member.Key, "x-") && !member.Is(source.Object) {
			continue
		}
		property := r.read(member)
		property.Describe(member.Key)
		s.Properties = append(s.Properties, Property{member.Key, property})
		if member.Get("required").True() { // as draft 3 had it
			s.require(member.Key)
		}
	}
}

// readUnion takes oneOf as anyOf with the fields kept apart, because real
// variants overlap, and no value could pass. A oneOf of bare conditions stays as it is.
func (r *Reader) readUnion(s *Schema, n *source.Node) {
	var members []Property
	bare := n.Key == "oneOf"
	for _, member := range r.readMembers(n) {
		if member.Never && member.Nullable {
			s.Nullable = true
			continue
		}
		members = append(members, Property{Schema: member})
		bare = bare && member.Types == nil && member.Ref == nil && member.AllOf == nil && member.AnyOf == nil && member.Required != nil
	}
	switch {
	case members == nil:
		s.Never = s.Never || len(n.Items()) > 0
	case len(members) == 1:
		members[0].Schema.soleVariant = true
		s.AllOf = append(s.AllOf, members[0].Schema)
	case len(members) > 1 && bare:
		s.Conditions = append(s.Conditions, Condition{"oneOf", members})
	case len(members) > 1:
		if s.AnyOf != nil {
			s.AllOf = append(s.AllOf, &Schema{AnyOf: s.AnyOf, Exclusive: s.Exclusive})
		}
		s.AnyOf, s.Exclusive = nil, n.Key == "oneOf"
		for _, member := range members {
			s.AnyOf = append(s.AnyOf, member.Schema)
		}
	}
}

func (r *Reader) readKeyed(s *Schema, n *source.Node) {
	condition := Condition{Keyword: "dependentSchemas"}
	if n.Key == "patternProperties" {
		condition.Keyword = n.Key
	}
	for _, member := range n.Members() {
		if _, err := regexp.Compile(member.Key); err != nil && n.Key == "patternProperties" {
			r.ignore(member, "Go cannot match names with it")
			s.Additional = new(Schema)
		} else if member.Is(source.Array) {
			needs := new(Schema)
			for _, name := range member.Strings() {
				needs.require(name)
			}
			condition.Members = append(condition.Members, Property{member.Key, needs})
		} else {
			condition.Members = append(condition.Members, Property{member.Key, r.read(member)})
		}
	}
	if condition.Members != nil {
		s.Conditions = append(s.Conditions, condition)
	}
}
