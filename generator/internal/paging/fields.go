package paging

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/internal/spell"
)

// Field is an argument, or a property within an argument or a result.
type Field struct {
	// Path is dotted, and Name is the last step as the API spells it.
	Path, Name string
	Schema     *schema.Schema
	InQuery    bool

	// qualified is the folded names of all the steps.
	qualified string
}

// members lists the properties of every variant of the field.
func (f Field) members() (found fields) {
	for _, variant := range f.Schema.Variants() {
		for _, p := range variant.Properties {
			path := strings.TrimPrefix(f.Path+"."+p.Name, ".")
			found = append(found, Field{path, p.Name, p.Schema, f.InQuery, f.qualified + spell.Fold(p.Name)})
		}
	}
	return found
}

// item is the schema of the items, if the field is a list.
func (f Field) item() *schema.Schema {
	for _, variant := range f.Schema.Variants() {
		if variant.Items != nil || variant.Is("array") {
			return cmp.Or(variant.Items, new(schema.Schema))
		}
	}
	return nil
}

type fields []Field

// withMembers adds the properties of the arguments that group the paging options.
func withMembers(args []Field) (all fields) {
	groups := list("page paging pagination options params query")
	for _, arg := range args {
		arg.qualified = spell.Fold(arg.Name)
		if members := groups.membersOf(arg); members != nil {
			all = append(all, members...)
		} else {
			all = append(all, arg)
		}
	}
	return all
}

func (n names) membersOf(f Field) fields {
	if !n.has(f) {
		return nil
	}
	return f.members()
}

// find returns the field with the best of the names and one of the types, or the zero Field.
func (all fields) find(wanted names, types ...string) (best Field) {
	bestRank := len(wanted)
	for _, f := range all {
		if rank := wanted.rank(f); rank >= 0 && rank < bestRank && slices.ContainsFunc(types, f.holds) {
			best, bestRank = f, rank
		}
	}
	return best
}

// holds counts an object only if it is opaque: one with properties is searched instead.
func (f Field) holds(kind string) bool {
	return f.Schema.MayBe(kind) && f.members() == nil || kind != "object" && f.Schema.Flat().Is(kind)
}

func (all fields) at(path string) Field {
	return all[slices.IndexFunc(all, func(f Field) bool { return f.Path == path })]
}

// counterpart finds the field with the name of another, with or without "next".
func (all fields) counterpart(other Field) Field {
	name := spell.Fold(other.Name)
	return all.find(names{name, strings.TrimPrefix(name, "next")}, "string", "integer", "object")
}

// envelope is what a result has around its list.
type envelope struct {
	// isList is also set for a result that is not described.
	isList bool
	items  Field
	facts  fields
}

func readEnvelope(result *schema.Schema) (e envelope) {
	root := Field{Schema: cmp.Or(result, new(schema.Schema))}
	if root.item() != nil {
		return envelope{isList: true, items: root}
	}
	// A record's own lists and next_* fields are data.
	const depth = 3
	var lists fields
	level := root.members()
	for range depth {
		var below, listed fields
		for _, f := range level {
			if f.item() != nil {
				listed = append(listed, f)
			} else if e.facts = append(e.facts, f); !isRecord(f) {
				below = append(below, f.members()...)
			}
		}
		if lists == nil {
			lists = listed
		}
		level = below
	}
	if main := slices.DeleteFunc(slices.Clone(lists), sideLists.has); len(main) > 0 {
		lists = main
	}
	if e.items = lists.find(listNames, "array"); len(lists) == 1 {
		e.items = lists[0]
	}
	open := slices.ContainsFunc(root.Schema.Variants(), func(v *schema.Schema) bool { return v.Open() || v.Properties == nil })
	e.isList = lists != nil || open || e.nextURL().Path != ""
	return e
}

func isRecord(f Field) bool {
	return slices.ContainsFunc(f.members(), func(member Field) bool { return member.Name == "id" })
}

// nextURL also takes a plain "next" that is described as a URL.
func (e envelope) nextURL() Field {
	if link := e.facts.find(nextURLs, "string"); link.Path != "" {
		return link
	}
	next := e.facts.find(list("nextpage next"), "string")
	if next.Path != "" && slices.ContainsFunc(next.Schema.Variants(), func(v *schema.Schema) bool {
		text := strings.ToLower(v.Format + " " + v.Description)
		return strings.HasPrefix(text, "uri") || strings.Contains(text, "url") || strings.Contains(text, " link")
	}) {
		return next
	}
	return Field{}
}

// itemID is the path within an item of what identifies it.
func (e envelope) itemID() string {
	if e.items.Schema == nil {
		return ""
	}
	members := Field{Schema: e.items.item()}.members()
	if members == nil {
		return "id"
	}
	return members.find(list("id"), "string", "integer").Path
}
