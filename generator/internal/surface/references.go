package surface

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// linker checks the places where the configuration names a tool, an argument or a field.
type linker struct {
	*builder
	tools map[string]*Entry
}

func (s *builder) link() {
	l := linker{s, map[string]*Entry{}}
	groups := map[string]bool{}
	for _, e := range s.Tools() {
		l.tools[e.Name], groups[e.Tool.Group] = e, true
	}
	if check := s.config.Server.Check; check.Value != "" {
		if e := l.read(check.Value, check.Pos); e != nil && len(required(e.Tool)) > 0 {
			s.Stale.Add(check.Pos, "%s has a required argument; name a read that has none", check.Value)
		}
	}
	for _, entries := range s.config.Toolsets {
		for _, entry := range entries {
			if !groups[groupName(entry.Value)] {
				s.Stale.Add(entry.Pos, "no tool is in the group %q%s", entry.Value, spell.Hint(entry.Value, maps.Keys(groups)))
			}
		}
	}
	for _, r := range s.config.Builtins.Records {
		if e := l.read(r.List, r.At("list")); e != nil && r.After != "" && e.Tool.Arg(r.After) == nil {
			s.Stale.Add(r.At("after"), "%s has no argument %q", r.List, r.After)
		}
		if e := l.read(r.Get, r.At("get")); e != nil && (len(required(e.Tool)) != 1 || e.Tool.Arg(required(e.Tool)[0]).In != catalog.InPath) {
			s.problems.Add(r.At("get"), "%s must have one required argument, in its path", r.Get)
		}
	}
	s.checkAccountFields()
	byRule := map[*config.Rule][]*Entry{}
	for _, e := range s.Tools() {
		if e.Rule != nil {
			byRule[e.Rule] = append(byRule[e.Rule], e)
		}
	}
	for rule, tools := range byRule {
		l.linkLimit(rule.Limit, tools)
		l.linkKeyField(rule, tools)
		l.linkApproval(rule, tools)
		for _, e := range tools {
			l.linkLookup(e)
			for _, path := range rule.SameAction {
				l.argument(e, path.Value, path.Pos)
			}
		}
	}
	for _, e := range l.tools {
		l.findMoney(e)
	}
}

func required(t *catalog.Tool) (names []string) {
	for _, arg := range t.Args {
		if arg.Required && arg.Fixed == "" {
			names = append(names, arg.Name)
		}
	}
	return names
}

// read finds a tool that needs neither approval nor a key.
func (l linker) read(name string, at problem.Pos) *Entry {
	e := l.tools[name]
	switch {
	case name == "":
	case e == nil:
		l.reportMissingTool(name, at, maps.Keys(l.tools))
	case !e.Safety.ReadOnly() || e.Safety.Keyed():
		l.problems.Add(at, "%s is not a plain read; name one that is", name)
		return nil
	}
	return e
}

// reportMissingTool says why no tool has a name, or offers the nearest of the names.
func (s *builder) reportMissingTool(name string, at problem.Pos, names iter.Seq[string]) {
	if i := slices.IndexFunc(s.Entries, func(e *Entry) bool { return e.Name == name }); i >= 0 {
		e := s.Entries[i]
		s.Stale.Add(at, "%s is not a tool, as %s is %s (%s); expose it, or name another", name, e.Operation.Key(), e.Status, e.Reason)
		return
	}
	s.Stale.Add(at, "there is no tool %q%s", name, spell.Hint(name, names))
}

func (l linker) linkLookup(e *Entry) {
	if e.Safety.Lookup == nil {
		return
	}
	lookup := new(*e.Safety.Lookup)
	lookup.Args = slices.Clone(lookup.Args)
	e.Tool.Safety.Lookup = lookup
	preview := e.Rule.Preview
	read := l.read(lookup.Tool, preview.At("tool"))
	if read == nil {
		return
	}
	for _, name := range required(read.Tool) {
		if !slices.ContainsFunc(lookup.Args, func(b catalog.Binding) bool { return b.Name == name }) {
			lookup.Args = append(lookup.Args, catalog.Binding{Name: name, From: name})
		}
	}
	for _, binding := range lookup.Args {
		l.argument(read, binding.Name, preview.At("arguments"))
		l.argument(e, binding.From, preview.At("arguments"))
	}
	for _, path := range lookup.Fields {
		if result := read.Result(); result != nil && !reaches(result, path, 0) {
			l.Warnings.Add(preview.At("fields"), "the document gives the result of %s no field %s", lookup.Tool, path)
		}
	}
}

// argument reports a path, if one is given, at which the tool has no argument.
func (l linker) argument(e *Entry, path string, at problem.Pos) {
	if path == "" || e.takes(path) {
		return
	}
	name, _, _ := strings.Cut(path, ".")
	var names []string
	for _, arg := range e.Tool.Args {
		names = append(names, arg.Name)
	}
	l.problems.Add(at, "%s has no argument at %q%s", e.Name, path, spell.Hint(name, slices.Values(names)))
}

// takes reports whether callers can give the tool something at a dotted path.
func (e *Entry) takes(path string) bool {
	name, rest, _ := strings.Cut(path, ".")
	i := slices.IndexFunc(e.Tool.Args, func(arg catalog.Arg) bool { return arg.Name == name && arg.Fixed == "" })
	return i >= 0 && reaches(e.Args[i], rest, 0)
}

// reaches reports whether a value of s can have something at a dotted path, looking through lists.
func reaches(s *schema.Schema, path string, lists int) bool {
	name, rest, _ := strings.Cut(path, ".")
	return path == "" || slices.ContainsFunc(s.Variants(), func(v *schema.Schema) bool {
		if v.Items != nil {
			return lists < accountDepth && reaches(v.Items, path, lists+1)
		}
		return v.Property(name) != nil && reaches(v.Property(name), rest, 0)
	})
}
