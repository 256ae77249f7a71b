package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/validate"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// MaxDescription is the longest description that every client keeps whole.
const MaxDescription = 1000

// depths are the levels of nesting that are tried in turn, until a tool fits its budget.
var depths = []int{16, 6, 4, 3, 2, 1, 0}

var anyType = []string{"string", "number", "boolean", "object", "array"}

// Advertised is a schema in the form that every client accepts: no references,
// a type on every property, items on every list. It allows all that Strict does.
type Advertised struct {
	JSON catalog.JSON
	// Exact is set when it also allows nothing more.
	Exact bool
}

// Advertise renders a tool's arguments as deeply as fits in budget bytes. What
// lies deeper, or recurs, is summarised. It reports whether the budget cut anything.
func Advertise(arguments []*Schema, budget int) (rendered []Advertised, cut bool) {
	for _, depth := range depths {
		rendered = rendered[:0]
		left := budget
		for _, s := range arguments {
			a := advertiser{depth: depth, budget: left, prose: true}
			a.write(s)
			left -= len(a.b)
			if left < 0 && depth > 0 {
				break
			}
			rendered = append(rendered, Advertised{JSON: catalog.JSON(a.b)})
		}
		if len(rendered) < len(arguments) {
			continue
		}
		for i, s := range arguments {
			bare := advertiser{depth: depth, budget: budget}
			bare.write(s)
			rendered[i].Exact = string(bare.b) == string(Strict(s))
		}
		return rendered, depth < depths[0]
	}
	panic("the last depth always fits")
}

// AdvertiseResult renders the schema of a result. It leaves out bounds and
// formats, on which clients throw, and lets hidden fields be anything.
func AdvertiseResult(s *Schema, budget int, hidden func(name string) bool) catalog.JSON {
	for _, depth := range depths {
		a := advertiser{depth: depth, budget: budget, prose: true, hidden: hidden}
		a.write(s)
		if len(a.b) <= budget || depth == 0 {
			return catalog.JSON(a.b)
		}
	}
	panic("the last depth always fits")
}

type advertiser struct {
	writer
	depth, budget int
	prose         bool
	// hidden is set for a result.
	hidden func(string) bool
	// open holds the properties being written, to notice recursion.
	open []*Schema
}

func (a *advertiser) write(s *Schema) {
	if len(a.b) > a.budget && a.depth > 0 {
		a.raw("{}")
		return
	}
	flat := s.Flat()
	variants := merged(s.Variants())
	nullable := s.AllowsNull() || slices.ContainsFunc(variants, func(v *Schema) bool { return v.Types == nil && !v.Never })
	if len(variants) == 1 {
		one := *variants[0]
		one.Nullable, one.Deprecated = nullable, flat.Deprecated
		if flat.AnyOf != nil {
			one.Description, one.Default = strings.TrimSpace(flat.Description+"\n"+one.Description), first(flat.Default, one.Default)
		}
		a.single(&one)
		return
	}
	var types []string
	for _, v := range variants {
		for _, kind := range first(v.Types, anyType) {
			if !slices.Contains(types, kind) {
				types = append(types, kind)
			}
		}
	}
	a.raw("{")
	a.kind(types, nil, nullable)
	if slices.Contains(types, "array") {
		a.raw(`,"items":{}`)
	}
	note := ""
	if len(a.open) < a.depth {
		if s.AllowsNull() {
			variants = append(slices.Clip(variants), &Schema{Never: true, Nullable: true})
		}
		a.list("anyOf", variants, a.single)
	} else {
		note = s.FieldList()
	}
	a.describe(flat, note)
	a.raw("}")
}

// single writes a flat schema that is not a union.
func (a *advertiser) single(s *Schema) {
	if s.Never {
		a.raw(`{"type":"null"}`)
		return
	}
	types := first(s.Types, anyType)
	a.raw("{")
	a.kind(types, s.Enum, s.Nullable || s.Types == nil)
	note := ""
	if a.hidden == nil {
		note = a.bounds(s)
	}
	// Two schemas with the same first property, or the same items, are one that has come round again.
	mark := s.Items
	if len(s.Properties) > 0 {
		mark = s.Properties[0].Schema
	}
	mark = cmp.Or(mark, s.Additional)
	deep := len(a.open) >= a.depth || mark != nil && slices.Contains(a.open, mark)
	a.open = append(a.open, mark)
	if slices.Contains(types, "array") {
		a.items(s, deep)
	}
	if deep {
		note += s.FieldList()
	} else {
		a.fields(s)
	}
	a.open = a.open[:len(a.open)-1]
	a.describe(s, note)
	a.raw("}")
}

// bounds writes the limits that clients take, and returns the rest in words.
func (a *advertiser) bounds(s *Schema) (note string) {
	switch {
	case s.Binary:
		note = "The content in base64, or as a data: URL."
	case s.Format == "date-time":
		a.member("format", s.Format)
	case s.Format == validate.LooseTime:
		note = "A date and time in ISO 8601. The zone may be left out."
	case slices.Contains(s.Types, "string") && s.Format != "":
		note = "Format: " + s.Format + "."
	}
	if patternFlags.MatchString(s.Pattern) { // which clients' engines refuse
		note = strings.TrimSpace(note + " Pattern: " + s.Pattern)
	} else if s.Pattern != "" && isRE2(s.Pattern) {
		a.member("pattern", s.Pattern)
	}
	for _, limit := range s.Limits {
		if !strings.HasSuffix(limit.Keyword, "Contains") {
			a.member(limit.Keyword, limit.Value)
		}
	}
	return note
}

func (a *advertiser) items(s *Schema, deep bool) {
	a.key("items")
	items := s.Items
	if s.Prefix != nil {
		items = &Schema{AnyOf: s.Prefix}
		if rest := cmp.Or(s.Items, new(Schema)); !rest.Never && s.count("maxItems", maxSampleLength) > len(s.Prefix) {
			items.AnyOf = append(slices.Clip(s.Prefix), rest)
		}
	}
	// A summary still says what a list holds, unless that is more lists.
	if items == nil || deep && slices.ContainsFunc(items.Variants(), func(v *Schema) bool { return slices.Contains(first(v.Types, anyType), "array") }) {
		a.raw("{}")
		return
	}
	if deep {
		depth := a.depth
		defer func() { a.depth = depth }()
		a.depth = 0
	}
	a.write(items)
}

func (a *advertiser) fields(s *Schema) {
	properties, required := slices.Clone(s.Properties), s.writable(s.Required)
	if a.hidden == nil {
		properties = slices.DeleteFunc(properties, func(p Property) bool {
			return p.Schema.Flat().ReadOnly || p.Schema.Flat().Never && !p.Schema.Flat().Nullable
		})
	}
	for i, p := range properties {
		if a.hidden != nil && (a.hidden(p.Name) || p.Schema.Flat().Secret) {
			properties[i].Schema = new(Schema)
		}
	}
	a.mapping("properties", properties, a.write)
	a.names("required", required)
	// A property that is not shown would count as an additional one.
	allShown := len(properties) == len(s.Properties) && s.Conditions == nil
	if rest := s.Additional; rest != nil && !rest.Never && rest.Flat().Types != nil && a.hidden == nil && allShown {
		a.key("additionalProperties")
		a.write(rest)
	}
}

func (a *advertiser) describe(s *Schema, note string) {
	if a.hidden == nil {
		a.fallback(s)
	}
	if !a.prose {
		return
	}
	text := Prose(s.Description)
	if s.Deprecated {
		text = Deprecate(text)
	}
	note = spell.Clip(note, MaxDescription/2)
	text = strings.TrimSpace(spell.Clip(text, MaxDescription-len(note)-1) + " " + note)
	if text != "" {
		a.member("description", text)
	}
}

// FieldList names, in a sentence, the fields that a request may set. It is empty if there are none.
func (s *Schema) FieldList() string {
	s = cmp.Or(s.Record(), s)
	var names []string
	for _, p := range s.Properties {
		if s.Requires(p.Name) && !p.Schema.Flat().ReadOnly {
			names = append(names, p.Name+" (required)")
		} else if !p.Schema.Flat().ReadOnly {
			names = append(names, p.Name)
		}
	}
	if names == nil {
		return ""
	}
	return "Fields: " + strings.Join(names, ", ") + "."
}

// merged joins the variants that are only constants of one type into one enum.
func merged(variants []*Schema) (result []*Schema) {
	if len(variants) == 1 {
		return variants
	}
	enums, seen := map[string]*Schema{}, map[string]bool{}
	for _, v := range variants {
		if v.Enum == nil || len(v.Types) != 1 {
			result = append(result, v)
			continue
		}
		enum := enums[v.Types[0]]
		if enum == nil {
			enum = Of(v.Types[0])
			enums[v.Types[0]], result = enum, append(result, enum)
		}
		for _, constant := range v.Enum {
			if key := v.Types[0] + canonical(constant); !seen[key] {
				seen[key], enum.Enum = true, append(enum.Enum, constant)
			}
		}
		// A bare number says nothing without its name.
		if meaning := cmp.Or(v.Description, v.Title); len(v.Enum) == 1 && meaning != "" && !v.Is("string") && len(enum.Description) < MaxDescription {
			enum.Description += string(value.Append(nil, v.Enum[0])) + ": " + meaning + "\n"
		}
	}
	return result
}
