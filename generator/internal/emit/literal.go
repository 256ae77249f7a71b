package emit

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dave/jennifer/jen"

	"github.com/mcpgen/mcpgen/generator/internal/naming"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

const (
	// literalWidth is the most bytes between braces that share a line.
	literalWidth = 120
	// textWidth is the most bytes of a string on one line.
	textWidth = 96
)

// literals prints the values of package catalog as Go, whatever fields they have. Schemas and search terms
// become constants in files of their own: a reader sees only a name, and start-up still has nothing to parse.
type literals struct {
	tools map[string]*tool
	names naming.Set
	// schemas and search collect the constants' declarations.
	schemas, search bytes.Buffer
}

func newLiterals(tools []*tool) *literals {
	l := &literals{tools: map[string]*tool{}, names: naming.Set{}}
	for _, t := range tools {
		l.tools[t.Name] = t
	}
	return l
}

// place is where a value stands. It names the value's constant, as in schemaGetPaymentID.
type place struct{ field, owner string }

// of prints a struct.
func (l *literals) of(value any) *jen.Statement {
	v := reflect.ValueOf(value)
	return jen.Qual(catalogPackage, v.Type().Name()).Id(l.braces(v, place{}))
}

func (l *literals) value(v reflect.Value, at place) string {
	switch v.Kind() {
	case reflect.Pointer:
		if t, ok := v.Interface().(*catalog.Tool); ok {
			return "&" + l.tools[t.Name].variable()
		}
		if v.Elem().Kind() == reflect.Struct {
			return "&" + l.value(v.Elem(), at)
		}
		return fmt.Sprintf("new(%s(%s))", v.Type().Elem(), l.value(v.Elem(), at))
	case reflect.Struct, reflect.Slice, reflect.Map:
		return v.Type().String() + l.braces(v, at)
	case reflect.Interface:
		return "catalog.TypeScript(" + l.constant(&l.schemas, at, fmt.Sprint(v.Interface())) + ")"
	case reflect.String:
		return l.text(v, at)
	}
	return fmt.Sprintf("%#v", v.Interface())
}

func (l *literals) text(v reflect.Value, at place) string {
	text := v.String()
	switch t := v.Type(); {
	case at.field == "Terms":
		return l.constant(&l.search, at, text)
	case t == reflect.TypeFor[catalog.JSON]():
		if strings.HasPrefix(text, "{") || len(text) > textWidth {
			return l.constant(&l.schemas, at, text)
		}
	case t.PkgPath() != "":
		// The name of one of the catalog's constants is its type's and its value's.
		return t.String() + naming.Exported(text)
	}
	return quoteLines(text)
}

func (l *literals) constant(file *bytes.Buffer, at place, text string) string {
	name := l.names.Take(strings.ToLower(at.field) + at.owner)
	fmt.Fprintf(file, "const %s = %s\n", name, quote(text))
	return name
}

// braces prints a composite value without its type.
func (l *literals) braces(v reflect.Value, at place) string {
	var items []string
	tall := false
	switch v.Kind() {
	case reflect.Struct:
		owner := l.ownerOf(v, at)
		for field, member := range v.Fields() {
			if !member.IsZero() && (member.Kind() != reflect.Slice || member.Len() > 0) {
				items = append(items, field.Name+": "+l.value(member, place{field.Name, owner}))
			}
		}
		// These grow, and a field that has a line to itself changes alone.
		tall = v.Type() == reflect.TypeFor[catalog.Tool]() || v.Type() == reflect.TypeFor[catalog.Request]()
	case reflect.Map:
		for key, item := range v.Seq2() {
			items = append(items, l.value(key, place{})+": "+l.item(item, place{at.field, at.owner + naming.Exported(fmt.Sprint(key))}))
		}
		slices.Sort(items)
	default:
		for _, item := range v.Seq2() {
			items = append(items, l.item(item, at))
			tall = item.Kind() == reflect.Struct || item.Kind() == reflect.Pointer
		}
	}
	return enclose("{", items, "}", tall)
}

// item prints an element of a list or map, where Go needs no type.
func (l *literals) item(v reflect.Value, at place) string {
	if kind := v.Kind(); kind == reflect.Struct || kind == reflect.Slice || kind == reflect.Map {
		return l.braces(v, at)
	}
	return l.value(v, at)
}

// ownerOf names a struct by what it is, never by its position, so that no other change renames its constants.
func (l *literals) ownerOf(v reflect.Value, at place) string {
	switch value := v.Interface().(type) {
	case catalog.Tool:
		return l.tools[value.Name].id
	case catalog.Arg:
		return at.owner + naming.Exported(value.Name)
	case catalog.Definition:
		return "Definition" + naming.Exported(value.Name)
	}
	return at.owner + at.field
}

// enclose lists items on one line, or one a line if they are tall or too long for that.
func enclose(open string, items []string, end string, tall bool) string {
	line := strings.Join(items, ", ")
	if len(items) == 0 || !tall && len(line) <= literalWidth && !strings.Contains(line, "\n") {
		return open + line + end
	}
	return open + "\n" + strings.Join(items, ",\n") + ",\n" + end
}

// quoteLines writes a string as a sum of short ones, broken after its line ends and between its words.
func quoteLines(text string) string {
	var parts []string
	for {
		end := min(len(text), textWidth)
		if i := strings.IndexByte(text[:end], '\n'); i >= 0 {
			end = len(text) - len(strings.TrimLeft(text[i:], "\n"))
		} else if end < len(text) {
			end = lineBreak(text, end)
		}
		parts, text = append(parts, quote(text[:end])), text[end:]
		if text == "" {
			return strings.Join(parts, " +\n")
		}
	}
}

// lineBreak is the last place up to limit that follows a space, or else that splits no character.
func lineBreak(text string, limit int) int {
	if i := strings.LastIndexByte(text[:limit], ' '); i >= 0 {
		return i + 1
	}
	for end := limit; end > limit-utf8.UTFMax; end-- {
		if utf8.RuneStart(text[end]) {
			return end
		}
	}
	return limit
}

// quote writes a string, raw if that saves backslashes and hides nothing.
func quote(text string) string {
	if strings.ContainsAny(text, `"\`) && strconv.CanBackquote(text) && !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}
