package emit

import (
	"cmp"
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
	// maxJoints is how deeply types may nest that exist only as a combination of others.
	maxJoints = 3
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
}

// types gives schemas their Go types. Definitions are shared; other structs are named after where they stand.
type types struct {
	// path is the package's import path.
	path  string
	names naming.Set
	// sent holds the schemas that can be part of a request, where null and absent differ.
	sent     schema.Visited
	known    map[*schema.Schema]goType
	reserved map[*schema.Schema]string
	// shared holds the definitions' declarations, and local those of the tool at hand.
	shared, local []*declaration
	inShared      bool
	joints        int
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
	if s.Name != "" {
		if target := s.Target(); target != nil {
			return ts.of(target, name, doc)
		}
		defer func(was bool) { ts.inShared = was }(ts.inShared)
		ts.inShared, name, doc = true, ts.reserved[s], "is the schema "+s.Name+"."
	}
	if s.Joint() && s.Record() != nil {
		// Recursive schemas can be combined in exponentially many ways.
		if ts.joints == maxJoints {
			return rawJSON
		}
		ts.joints++
		defer func() { ts.joints-- }()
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
			return ts.enum(flat, name, doc)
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
	if ts.inShared {
		ts.shared = append(ts.shared, d)
	} else {
		ts.local = append(ts.local, d)
	}
	return d
}

func (ts *types) enum(flat *schema.Schema, name, doc string) goType {
	d := ts.declare(name, true)
	var constants []jen.Code
	for _, v := range flat.Enum {
		if text, ok := v.(string); ok {
			constants = append(constants, jen.Id(ts.names.Take(naming.Exported(name+" "+cmp.Or(naming.Snake(text), "blank")))).Id(name).Op("=").Lit(text))
		}
	}
	d.code = []jen.Code{
		comment(name+" "+doc, flat.Description).Type().Id(name).String(),
		comment("The values of " + name + ".").Const().Defs(constants...),
	}
	return goType{code: jen.Qual(ts.path, name)}
}

func (ts *types) record(s, record *schema.Schema, name, doc string) goType {
	d := ts.declare(name, s.Name != "")
	t := goType{code: jen.Qual(ts.path, d.name), declaration: d}
	ts.known[s] = t
	var members []member
	for _, p := range record.Properties {
		members = append(members, member{Property: p, required: record.Requires(p.Name) && !p.Schema.Flat().ReadOnly, nullSent: ts.sent[s]})
	}
	description := ""
	if s.Name != "" { // elsewhere, the field has it
		description = record.Description
	}
	ts.fill(d, members, comment(d.name+" "+doc, description))
	return t
}

// member is a field to be.
type member struct {
	schema.Property
	required bool
	// nullSent is set where sending null differs from sending nothing.
	nullSent bool
}

func (ts *types) fill(d *declaration, members []member, doc *jen.Statement) {
	d.open = true
	var fields []jen.Code
	names := naming.Set{}
	for _, m := range members {
		if m.Name == "" || m.Name == "-" || strings.ContainsFunc(m.Name, func(r rune) bool { return strings.ContainsRune(",\\'\"`", r) || !strconv.IsPrint(r) }) {
			fields = append(fields, jen.Comment("// The property "+strconv.QuoteToASCII(m.Name)+" has no field, as no struct tag can name it."))
			continue
		}
		name := names.Take(naming.Exported(m.Name))
		t := ts.of(m.Schema, d.name+name, "is the type of "+d.name+"."+name+".")
		tag := m.Name
		if !m.required {
			tag += ",omitzero"
		}
		fields = append(fields, comment(fieldDoc(m.Schema)).Id(name).Add(m.wrap(t)).Tag(map[string]string{"json": tag}))
	}
	d.open, d.code = false, []jen.Code{doc.Type().Id(d.name).Struct(fields...)}
}

// wrap makes room for null and for absence.
func (m member) wrap(t goType) *jen.Statement {
	null := m.Schema.AllowsNull()
	switch {
	case t.code == rawJSON.code:
		return t.code
	case null && !m.required && m.nullSent:
		return jen.Qual(callPackage, "Nullable").Types(t.code)
	case null && m.required, !m.required && !t.nilable, t.declaration != nil && t.declaration.open:
		return jen.Op("*").Add(t.code)
	}
	return t.code
}

func fieldDoc(s *schema.Schema) string {
	flat := s.Flat()
	if target := s.Target(); target != nil && target.Flat().Description == flat.Description && (flat.Enum != nil || flat.Properties != nil) {
		return "" // the type has it
	}
	if flat.Enum == nil || len(flat.Enum) > maxListed || s.Target() != nil {
		return flat.Description
	}
	list := string(value.Append(nil, flat.Enum))
	return flat.Description + " One of " + strings.ReplaceAll(list[1:len(list)-1], `","`, `", "`) + "."
}
