package surface

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/paging"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// findPaging gives each read its paging. A contract tool has only what an override gives it.
func (s *builder) findPaging() {
	byDocument := map[*api.Document][]*Entry{}
	tools := s.Tools()
	for _, e := range tools {
		if e.Safety.ReadOnly() && e.Operation.Contract == nil {
			byDocument[e.Operation.Document] = append(byDocument[e.Operation.Document], e)
		}
	}
	for _, entries := range byDocument {
		reads := make([]paging.Read, len(entries))
		for i, e := range entries {
			reads[i] = e.asRead()
		}
		for i, found := range paging.Recognise(reads) {
			entries[i].Tool.Paging = found
		}
	}
	for _, e := range tools {
		for _, r := range s.config.Builtins.Records {
			if p := e.Tool.Paging; r.List == e.Name && r.After != "" && r.Cursor != "" && (p == nil || p.Argument != r.After || p.Next != r.Cursor) {
				e.Tool.Paging = &catalog.Paging{Style: catalog.PagedByCursor, Argument: r.After, Items: r.Items, Next: r.Cursor}
			}
		}
		for _, o := range e.overrides {
			if o.Paging.Given() {
				s.overridePaging(e, o.Paging)
			}
		}
	}
}

func (e *Entry) asRead() paging.Read {
	read := paging.Read{Result: e.Result(), Link: slices.Contains(e.Operation.Reply.Headers, "Link")}
	for i, arg := range e.Tool.Args {
		if arg.Fixed == "" && (arg.In == catalog.InQuery || arg.In == catalog.InField) {
			read.Arguments = append(read.Arguments, paging.Field{Path: arg.Name, Name: arg.WireName(), Schema: e.Args[i], InQuery: arg.In == catalog.InQuery})
		}
	}
	return read
}

func (s *builder) overridePaging(e *Entry, given config.Paging) {
	e.Tool.Paging = given.Plan()
	if e.Tool.Paging == nil {
		return
	}
	if !e.Safety.ReadOnly() {
		s.problems.Add(given.Pos(), "%s is not a plain read, so it cannot be paged; give it a rule with effect: read, or leave it out here", e.Operation.Key())
	}
	for _, named := range [][2]string{{"argument", given.Argument}, {"before", given.Before}, {"size", given.Size}} {
		key, path := named[0], named[1]
		if outer, _, _ := strings.Cut(path, "."); path != "" && e.Tool.Arg(path) == nil && e.Tool.Arg(outer) == nil {
			s.Stale.Add(given.At(key), "%s has no argument %q; name one that its file in surface/ lists", e.Name, path)
		}
	}
}
