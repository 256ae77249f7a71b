package emit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/mcpgen/mcpgen/generator/internal/naming"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
)

// member is one of the objects that a discriminated union can be.
type member struct {
	schema *schema.Schema
	// values are those of the union's tag that mean this member.
	values []string
}

// discriminate finds the tag of a union of objects: the first property whose value tells all the members apart.
// Any other schema has no members.
func discriminate(union *schema.Schema) (tag string, members []member) {
	variants := union.Variants()
	if len(variants) < 2 {
		return "", nil
	}
	for _, p := range union.Record().Properties {
		if members := membersBy(p.Name, variants); members != nil && taggable(p.Name) {
			return p.Name, members
		}
	}
	return "", nil
}

func membersBy(tag string, variants []*schema.Schema) (members []member) {
	taken := map[string]bool{}
	for _, variant := range variants {
		values := tagValues(variant, tag)
		if values == nil || slices.ContainsFunc(values, func(v string) bool { return taken[v] }) {
			return nil
		}
		for _, v := range values {
			taken[v] = true
		}
		members = append(members, member{variant, values})
	}
	return members
}

// tagValues are those that a variant's own enum allows, or else those that the union's discriminator gives it.
func tagValues(variant *schema.Schema, tag string) []string {
	if property := variant.Property(tag); property != nil {
		if values := enumValues(property); values != nil || !property.Flat().Is("string") {
			return values
		}
	}
	if variant.Tag != nil && variant.Tag.Property == tag {
		return variant.Tag.Values
	}
	return nil
}

// asWritten maps a union's variants, which are flat, back to the schemas that may name a definition.
func asWritten(union *schema.Schema, written map[*schema.Schema]*schema.Schema) map[*schema.Schema]*schema.Schema {
	for _, s := range union.Flat().AnyOf {
		if written[s.Flat()] == nil {
			written[s.Flat()] = s
			asWritten(s, written)
		}
	}
	return written
}

// writeMembers gives a union's struct, which has the fields of all its members, a constructor and an accessor for each.
func (ts *types) writeMembers(union *schema.Schema, d *declaration, tag string, members []member) {
	written := asWritten(union, map[*schema.Schema]*schema.Schema{})
	for _, m := range members {
		s := written[m.schema]
		if s == nil {
			// The union adds properties of its own, so the document has no such schema.
			s = m.schema
			ts.sent[s], ts.received[s] = ts.sent[union], ts.received[union]
		}
		var quoted []string
		for _, v := range m.values {
			quoted = append(quoted, strconv.Quote(v))
		}
		label := naming.Exported(cmp.Or(naming.Snake(m.values[0]), "blank"))
		whose := " whose " + tag + " is " + strings.Join(quoted, " or ") + "."
		memberType := ts.of(s, d.name+label, "is the "+d.name+whose).code
		convert := func(function, from, to string) *jen.Statement {
			arguments := slices.Concat([]string{from, to, strconv.Quote(tag)}, quoted)
			return jen.Qual(callPackage, function).Id(enclose("(", arguments, ")", false))
		}
		constructor, accessor := ts.names.Take("New"+d.name+label), d.fields.Take("As"+label)
		d.code = append(d.code,
			comment(constructor+" returns the "+d.name+whose).
				Func().Id(constructor).Params(jen.Id("member").Add(memberType)).Params(jen.Id("union").Id(d.name), jen.Err().Error()).
				Block(jen.Err().Op("=").Add(convert("MemberToUnion", "&member", "&union")), jen.Return(jen.Id("union"), jen.Err())),
			comment(accessor+" returns the member, if the union holds one"+whose).
				Func().Params(jen.Id("union").Op("*").Id(d.name)).Id(accessor).Params().Params(jen.Id("member").Add(memberType), jen.Id("ok").Bool()).
				Block(jen.Id("ok").Op("=").Add(convert("UnionToMember", "union", "&member")), jen.Return(jen.Id("member"), jen.Id("ok"))),
		)
	}
}
