package emit

import (
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/mcpgen/mcpgen/generator/internal/naming"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

const (
	commentWidth = 96
	maxComment   = 600
)

// comment wraps paragraphs of any text as line comments, in which nothing can become code or a directive.
func comment(paragraphs ...string) *jen.Statement {
	code := jen.Null()
	gap := false
	for _, paragraph := range paragraphs {
		words := strings.FieldsFunc(unquoted(spell.Clip(schema.Prose(paragraph), maxComment)), func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) })
		if len(words) > 0 && gap {
			code.Comment("//").Line()
		}
		for gap = gap || len(words) > 0; len(words) > 0; {
			line, n := "// "+words[0], 1
			if strings.HasPrefix(words[0], "+build") {
				line = `// \` + words[0]
			}
			for ; n < len(words) && len(line)+len(words[n]) < commentWidth; n++ {
				line += " " + words[n]
			}
			code.Comment(line).Line()
			words = words[n:]
		}
	}
	return code
}

var backticks = regexp.MustCompile("``+")

// unquoted replaces the doubled quotes that gofmt would curl, though only on a second run.
func unquoted(text string) string {
	return backticks.ReplaceAllString(strings.ReplaceAll(text, "''", `""`), "`")
}

// quote writes a string, raw if that reads better and hides nothing.
func quote(text string) *jen.Statement {
	if strings.Contains(text, `"`) && !strings.ContainsFunc(text, func(r rune) bool { return r == '`' || !strconv.IsPrint(r) }) {
		return jen.Id("`" + text + "`")
	}
	return jen.Lit(text)
}

var (
	oneALine = jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}
	// tall are the structs that get a line for each field.
	tall = map[reflect.Type]bool{
		reflect.TypeFor[catalog.Catalog](): true, reflect.TypeFor[catalog.Tool](): true, reflect.TypeFor[catalog.Request](): true,
		reflect.TypeFor[catalog.Backend](): true, reflect.TypeFor[catalog.Output](): true,
	}
)

// literal writes a value of package catalog as Go. A constant's name is its type's and its value's.
func literal(v reflect.Value) *jen.Statement {
	switch t := v.Type(); t.Kind() {
	case reflect.Pointer:
		return jen.Op("&").Add(literal(v.Elem()))
	case reflect.Struct, reflect.Slice:
		return typeOf(t).Add(braces(v))
	case reflect.String:
		if t.PkgPath() == "" || t == reflect.TypeFor[catalog.JSON]() {
			return quote(v.String())
		}
		return jen.Qual(t.PkgPath(), t.Name()+naming.Exported(v.String()))
	}
	return jen.Lit(v.Interface())
}

func typeOf(t reflect.Type) *jen.Statement {
	switch {
	case t.Kind() == reflect.Slice:
		return jen.Index().Add(typeOf(t.Elem()))
	case t.PkgPath() == "":
		return jen.Id(t.Name())
	}
	return jen.Qual(t.PkgPath(), t.Name())
}

func braces(v reflect.Value, extra ...jen.Code) *jen.Statement {
	var items []jen.Code
	multi := tall[v.Type()]
	if v.Kind() == reflect.Struct {
		for field, member := range v.Fields() {
			if !member.IsZero() && (member.Kind() != reflect.Slice || member.Len() > 0) {
				items = append(items, jen.Id(field.Name).Op(":").Add(literal(member)))
			}
		}
	} else {
		for _, item := range v.Seq2() {
			if multi = item.Kind() == reflect.Struct; multi || item.Kind() == reflect.Slice {
				items = append(items, braces(item))
			} else {
				items = append(items, literal(item))
			}
		}
	}
	if multi {
		return jen.Custom(oneALine, append(items, extra...)...)
	}
	return jen.Values(items...)
}
