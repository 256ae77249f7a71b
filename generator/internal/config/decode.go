package config

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/internal/spell"
)

// decoder fills structs strictly, and goes on after a problem to find the rest.
type decoder struct{ problems problem.List }

func (d *decoder) want(n *source.Node, key Key, kinds ...source.Kind) bool {
	if slices.Contains(kinds, n.Kind) {
		return true
	}
	d.problems.Add(n.Pos(), "%s must be %s, not %s", key.Name, kinds[0], n.Kind)
	return false
}

func (d *decoder) decode(n *source.Node, v reflect.Value, key Key) {
	switch target := v.Addr().Interface().(type) {
	case **source.Node:
		*target = n
		return
	case *Text:
		target.Pos = n.Pos()
		v = v.Field(0)
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		d.decode(n, v.Elem(), key)
	case reflect.String:
		if d.want(n, key, source.String, source.Number, source.Bool) && len(key.Enum) > 0 && !slices.Contains(key.Enum, n.Text) {
			hint := cmp.Or(spell.Hint(n.Text, slices.Values(key.Enum)), "; use one of "+strings.Join(key.Enum, ", "))
			d.problems.Add(n.Pos(), "%s cannot be %q%s", key.Name, n.Text, hint)
		}
		v.SetString(n.Text)
	case reflect.Bool:
		v.SetBool(d.want(n, key, source.Bool) && n.True())
	case reflect.Int:
		number, err := strconv.ParseInt(n.Text, 10, 64)
		if err != nil {
			d.problems.Add(n.Pos(), "%s must be a whole number", key.Name)
		}
		v.SetInt(number)
	case reflect.Slice:
		d.list(n, v, key)
	case reflect.Map:
		d.want(n, key, source.Object)
		v.Set(reflect.MakeMap(v.Type()))
		for _, member := range n.Members() {
			item := reflect.New(v.Type().Elem()).Elem()
			d.decode(member, item, Key{Name: member.Key})
			v.SetMapIndex(reflect.ValueOf(member.Key), item)
		}
	default:
		if d.want(n, key, source.Object) {
			d.mapping(n, v)
		}
	}
}

// list takes a single value as a list of one.
func (d *decoder) list(n *source.Node, v reflect.Value, key Key) {
	items := n.Items()
	if n.Kind != source.Array {
		items = []*source.Node{n}
	}
	v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	for i, item := range items {
		d.decode(item, v.Index(i), key)
	}
}

func (d *decoder) mapping(n *source.Node, v reflect.Value) {
	if place := v.FieldByName("Place"); place.IsValid() {
		place.Set(reflect.ValueOf(Place{n}))
	}
	keys := Keys(v.Type())
	var names []string
	for _, key := range keys {
		names = append(names, key.Name)
		switch member := n.Get(key.Name); {
		case member != nil && member.Kind != source.Null:
			d.decode(member, v.FieldByIndex(key.index), key)
		case key.Required:
			meaning, _, _ := strings.Cut(strings.TrimSuffix(key.Doc, "."), ". ")
			d.problems.Add(n.Pos(), "%s is missing; add it (%s)", key.Name, strings.ToLower(meaning[:1])+meaning[1:])
		case member != nil && !emptiable(key.Type):
			// An emptied condition would otherwise make a rule match everything.
			d.problems.Add(member.Pos(), "%s has no value; give it one or remove it", key.Name)
		}
	}
	for _, member := range n.Members() {
		// Keys that start with x- can hold YAML anchors.
		if !slices.Contains(names, member.Key) && !strings.HasPrefix(member.Key, "x-") {
			hint := cmp.Or(spell.Hint(member.Key, slices.Values(names)), "; the keys here are "+strings.Join(names, ", "))
			d.problems.Add(member.Pos(), "unknown key %q%s", member.Key, hint)
		}
	}
}

// emptiable is true of sections, such as policy, whose entries may all be commented out.
func emptiable(t reflect.Type) bool {
	if t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	return t.Kind() == reflect.Struct && t != reflect.TypeFor[Text]()
}
