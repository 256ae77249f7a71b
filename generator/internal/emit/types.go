package emit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/mcpgen/mcpgen/generator/internal/naming"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/internal/value"
)

const (
	// maxListed is how many of an enum's values a comment names.
	maxListed = 12
	// maxCombined is how deeply types may nest that exist only as a combination of others.
	maxCombined = 3
)

// goType is a Go type.
type goType struct {
	code *jen.Statement
	// nilable types need no pointer to be absent.
	nilable bool
	// declaration is set if the type is a struct of this package.
	declaration *declaration
}

// declaration is a named type.
type declaration struct {
	name string
	code []jen.Code
	// open is set while the type's fields are being worked out.
	open bool
	// fields has the names of a struct's fields, which its methods must avoid.
	fields naming.Set
}

// types gives schemas their Go types. Definitions are shared; other structs are named after where they stand.
type types struct {
	// path is the package's import path.
	path  string
	names naming.Set
	// sent holds the schemas that can be part of a request, where null and absent differ,
	// and received those that can be part of a result.
	sent, received schema.Visited
	known          map[*schema.Schema]goType
	reserved       map[*schema.Schema]string
	// shared holds the definitions' declarations.
	shared []*declaration
	position
	// postponed is the work that finish does.
	postponed []func()
}

// position is where the walk over the schemas stands.
type position struct {
	// home takes new declarations: it is shared, or the list of the tool at hand.
	home *[]*declaration
	// combined counts the enclosing types that exist only as a combination of others.
	combined int
}

// postpone leaves work until the structs have their names, so that an enum or a union's member never takes one from them.
func (ts *types) postpone(work func()) {
	at := ts.position
	ts.postponed = append(ts.postponed, func() {
		ts.position = at
		work()
	})
}

// finish does the postponed work, and any that the work postpones in turn.
func (ts *types) finish() {
	for ; len(ts.postponed) > 0; ts.postponed = ts.postponed[1:] {
		ts.postponed[0]()
	}
}

var rawJSON = goType{code: jen.Qual("encoding/json", "RawMessage"), nilable: true}

// of returns the type of s. A struct that needs a name gets the one given.
func (ts *types) of(s *schema.Schema, name, doc string) goType {
	if s == nil {
		return rawJSON
	}
	if target := s.Target(); target != nil && s.Name == "" {
		s = target
	}
	if known, ok := ts.known[s]; ok {
		return known
	}
	defer func(outer position) { ts.position = outer }(ts.position)
	if s.Name != "" {
		if target := s.Target(); target != nil {
			return ts.of(target, name, doc)
		}
		ts.home, name, doc = &ts.shared, ts.reserved[s], "is the schema "+s.Name+"."
	}
	if s.Joint() && s.Record() != nil {
		// Recursive schemas can be combined in exponentially many ways.
		if ts.combined == maxCombined {
			return rawJSON
		}
		ts.combined++
	}
	// A list or map that holds itself stops here.
	ts.known[s] = rawJSON
	ts.known[s] = ts.work(s, name, doc)
	return ts.known[s]
}

func (ts *types) work(s *schema.Schema, name, doc string) goType {
	variants := s.Variants()
	flat := variants[0]
	if slices.ContainsFunc(variants, func(v *schema.Schema) bool { return len(v.Types) != 1 || !v.Is(flat.Types[0]) }) {
		return rawJSON
	}
	all := func(test func(*schema.Schema) bool) bool {
		return !slices.ContainsFunc(variants, func(v *schema.Schema) bool { return !test(v) })
	}
	switch flat.Types[0] {
	case "boolean":
		return goType{code: jen.Bool()}
	case "integer":
		if flat.Format == "uint64" {
			return goType{code: jen.Uint64()}
		}
		return goType{code: jen.Int64()}
	case "number":
		return goType{code: jen.Qual("encoding/json", "Number")}
	case "string":
		switch {
		case all(func(v *schema.Schema) bool { return v.Format == "date-time" }):
			return goType{code: jen.Qual("time", "Time")}
		case s.Name != "" && len(variants) == 1 && flat.Enum != nil:
			return ts.namedEnum(flat, name, doc)
		case all(func(v *schema.Schema) bool { return v.Enum != nil }):
			return ts.inlineEnum(s, name, doc)
		}
		return goType{code: jen.String()}
	case "array":
		items := flat.Items
		if flat.Prefix != nil || len(variants) > 1 {
			items = nil
		}
		return goType{code: jen.Index().Add(ts.element(items, name+"Item", "is an item of "+name+".")), nilable: true}
	}
	// Merging what a union's variants say about one property could go on for ever.
	if len(variants) > 1 && s.Gathered() {
		return rawJSON
	}
	if record := s.Record(); record != nil {
		return ts.record(s, record, name, doc)
	}
	return goType{code: jen.Map(jen.String()).Add(ts.element(flat.Additional, name+"Value", "is a value of "+name+".")), nilable: true}
}

func (ts *types) element(s *schema.Schema, name, doc string) *jen.Statement {
	t := ts.of(s, name, doc)
	if s != nil && s.AllowsNull() && !t.nilable {
		return jen.Op("*").Add(t.code)
	}
	return t.code
}

func (ts *types) declare(name string, reserved bool) *declaration {
	if !reserved {
		name = ts.names.Take(name)
	}
	d := &declaration{name: name}
	*ts.home = append(*ts.home, d)
	return d
}

func (ts *types) record(s, record *schema.Schema, name, doc string) goType {
	d := ts.declare(name, s.Name != "")
	t := goType{code: jen.Qual(ts.path, d.name), declaration: d}
	ts.known[s] = t
	var fields []field
	for _, p := range record.Properties {
		f := field{Property: p, required: record.Requires(p.Name), nullSent: ts.sent[s]}
		if f.required && p.Schema.Flat().ReadOnly && ts.sent[s] {
			f.required, f.requiredInResults = false, ts.received[s] && !p.Schema.AllowsNull()
		}
		fields = append(fields, f)
	}
	description := ""
	if s.Name != "" { // elsewhere, the field has it
		description = record.Description
	}
	ts.fill(d, fields, comment(d.name+" "+doc, description))
	if tag, members := discriminate(s); members != nil {
		ts.postpone(func() { ts.writeMembers(s, d, tag, members) })
	}
	return t
}

// field is a property on its way into a struct.
type field struct {
	schema.Property
	required bool
	// requiredInResults is set on a field that every result has and a request leaves out.
	requiredInResults bool
	// nullSent is set where sending null differs from sending nothing.
	nullSent bool
}

func (ts *types) fill(d *declaration, fields []field, doc *jen.Statement) {
	d.open, d.fields = true, naming.Set{}
	var lines []jen.Code
	for _, f := range fields {
		if !taggable(f.Name) {
			lines = append(lines, jen.Comment("// The property "+strconv.QuoteToASCII(f.Name)+" has no field, as no struct tag can name it."))
			continue
		}
		name := d.fields.Take(naming.Exported(f.Name))
		t := ts.of(f.Schema, d.name+name, "is the type of "+d.name+"."+name+".")
		tag := f.Name
		if !f.required {
			tag += ",omitzero"
		}
		lines = append(lines, comment(fieldDoc(f.Schema)).Id(name).Add(f.wrap(t)).Tag(map[string]string{"json": tag}))
	}
	d.open, d.code = false, []jen.Code{doc.Type().Id(d.name).Struct(lines...)}
}

// taggable reports whether a struct tag can name the property.
func taggable(name string) bool {
	return name != "" && name != "-" &&
		!strings.ContainsFunc(name, func(r rune) bool { return strings.ContainsRune(",\\'\"`", r) || !strconv.IsPrint(r) })
}

// wrap makes room for null and for absence.
func (f field) wrap(t goType) *jen.Statement {
	null := f.Schema.AllowsNull()
	switch {
	case t.code == rawJSON.code:
		return t.code
	case null && !f.required && f.nullSent:
		return jen.Qual(callPackage, "Nullable").Types(t.code)
	case null && f.required, !f.required && !f.requiredInResults && !t.nilable, t.declaration != nil && t.declaration.open:
		return jen.Op("*").Add(t.code)
	}
	return t.code
}

func fieldDoc(s *schema.Schema) string {
	flat := s.Flat()
	if target := s.Target(); target != nil && target.Flat().Description == flat.Description && (flat.Enum != nil || flat.Properties != nil) {
		return "" // the type has it
	}
	if flat.Enum == nil || len(flat.Enum) > maxListed || s.Target() != nil || flat.Is("string") && len(enumValues(s)) > 1 {
		return flat.Description
	}
	list := string(value.Append(nil, flat.Enum))
	return flat.Description + " One of " + strings.ReplaceAll(list[1:len(list)-1], `","`, `", "`) + "."
}
