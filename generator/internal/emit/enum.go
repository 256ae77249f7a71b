package emit

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/mcpgen/mcpgen/generator/internal/naming"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
)

// maxInlineValues is the size past which an inline enum is a list of codes, such as countries.
// Documents repeat those in many places, and constants for each would slow the build.
const maxInlineValues = 40

// namedEnum declares the type of an enum that the document defines under a name.
func (ts *types) namedEnum(flat *schema.Schema, name, doc string) goType {
	d := ts.declare(name, true)
	d.code = []jen.Code{comment(name+" "+doc, flat.Description).Type().Id(name).String(), ts.constants(name, name, enumValues(flat))}
	return goType{code: jen.Qual(ts.path, name)}
}

// inlineEnum declares the type of an enum that is written where it is used. The type is an alias of string:
// a value can then pass between the places that repeat one enum, and call.Nullable is compiled once for them all.
func (ts *types) inlineEnum(s *schema.Schema, name, doc string) goType {
	values := enumValues(s)
	if len(values) < 2 || len(values) > maxInlineValues {
		return goType{code: jen.String()}
	}
	d, code := &declaration{}, jen.Null()
	*ts.home = append(*ts.home, d)
	ts.postpone(func() {
		d.name = name
		if s.Name == "" {
			d.name = ts.names.Take(name)
		}
		d.code = []jen.Code{comment(d.name + " " + doc).Type().Id(d.name).Op("=").String(), ts.constants(d.name, "", values)}
		code.Qual(ts.path, d.name)
	})
	return goType{code: code}
}

// constants declares the values of an enum. Those of an alias need no type.
func (ts *types) constants(typeName, constantType string, values []string) *jen.Statement {
	// As text, because a large document has tens of thousands of these.
	var lines strings.Builder
	for _, text := range values {
		name := ts.names.Take(naming.Exported(typeName + " " + cmp.Or(naming.Snake(text), "blank")))
		lines.WriteString(name + " " + constantType + " = " + strconv.Quote(text) + "\n")
	}
	return comment("The values of " + typeName + ".").Const().Id("(\n" + lines.String() + ")")
}

// enumValues lists the strings that the enums of s and of its variants allow, each once.
func enumValues(s *schema.Schema) (values []string) {
	seen := map[string]bool{}
	for _, variant := range s.Variants() {
		for _, v := range variant.Enum {
			if text, ok := v.(string); ok && !seen[text] {
				seen[text], values = true, append(values, text)
			}
		}
	}
	return values
}
