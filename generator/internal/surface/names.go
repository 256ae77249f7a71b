package surface

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/naming"
	"github.com/mcpgen/mcpgen/generator/internal/policy"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
)

// name names every operation, so that reviewing one does not rename another.
// Names given outright come first, then those held before, then the rest in document order.
func (s *builder) name(before map[string]string) {
	holders := map[string]*Entry{}
	for _, name := range s.Catalog.Builtins.Names() {
		holders[name] = &Entry{Decision: &policy.Decision{Operation: &api.Operation{ID: "a built-in tool"}}}
	}
	free := func(name string) bool { return holders[strings.ToLower(name)] == nil }
	take := func(e *Entry, name string) {
		if e.Status != policy.Excluded || e.Broken {
			holders[strings.ToLower(name)] = e
		}
	}
	given := map[string]problem.Pos{}
	for _, e := range s.Entries {
		var pos problem.Pos
		e.Name, pos = e.givenName()
		for _, name := range append(e.aliases(), e.Name) {
			if holder := holders[strings.ToLower(name)]; holder != nil && e.Status != policy.Excluded {
				s.problems.Add(pos, "%s and %s are both named %s; rename one", holder.Operation.Key(), e.Operation.Key(), name)
			} else if name != "" {
				take(e, name)
				if holders[strings.ToLower(name)] == e {
					given[strings.ToLower(name)] = pos
				}
			}
		}
	}
	for _, incumbents := range []bool{true, false} {
		for _, e := range s.Entries {
			if e.Name != "" {
				continue
			}
			key := e.Operation.Key()
			wanted := s.wantedName(e)
			if pos, taken := given[strings.ToLower(wanted)]; taken && incumbents && e.Status != policy.Excluded {
				s.problems.Add(pos, "%s cannot be named %s, which is the name of %s; choose another, or rename that one too",
					holders[strings.ToLower(wanted)].Operation.Key(), wanted, key)
			}
			// A suffix on a route that two documents share may have been the other's.
			held := func(name string) bool { return name == before[key] && (name == wanted || !e.Ambiguous) }
			choices := []string{wanted, naming.Tagged(wanted, api.Shape(key), naming.MaxTool), naming.Tagged(wanted, key+e.Operation.Document.Title, naming.MaxTool)}
			if i := slices.IndexFunc(choices, func(name string) bool { return free(name) && (!incumbents || held(name)) }); i >= 0 {
				e.Name = choices[i]
				take(e, e.Name)
			}
		}
	}
}

func (e *Entry) givenName() (name string, pos problem.Pos) {
	op := e.Operation
	name, pos = portable(op.Extensions["x-mcp-name"]), op.Pos
	if op.Contract != nil {
		name, pos = op.Contract.Name, op.Contract.At("name")
	}
	for _, o := range e.overrides {
		if o.Name != "" || o.Aliases != nil {
			name, pos = cmp.Or(o.Name, name), o.Pos()
		}
	}
	return name, pos
}

func (e *Entry) aliases() (aliases []string) {
	for _, o := range e.overrides {
		aliases = append(aliases, o.Aliases...)
	}
	return aliases
}

func (s *builder) wantedName(e *Entry) string {
	op := e.Operation
	name := cmp.Or(naming.Snake(op.ID), naming.Snake(op.Method+" "+api.Placeholder.ReplaceAllString(op.Path, " by $1 ")))
	if s.config.Naming.Style == "resource_action" {
		name = e.group() + "_" + e.action()
	}
	return naming.Shorten(s.config.Naming.Prefix+op.Document.Source.Prefix+name, naming.MaxTool)
}

// portable keeps what a tool's name may hold, and joins the pieces with hyphens.
func portable(name string) string { return naming.Shorten(naming.Portable(name, "_-", "-"), 64) }

func literalSegments(path string) []string {
	return slices.DeleteFunc(strings.Split(path, "/"), func(segment string) bool { return segment == "" || strings.HasPrefix(segment, "{") })
}

var versionSegment = regexp.MustCompile(`^(api|v\d.*|\d.*)$`)

// group is an override's, the first tag, or else the resource that the path starts with.
func (e *Entry) group() string {
	op := e.Operation
	var given []string
	for _, o := range slices.Backward(e.overrides) {
		given = append(given, o.Group)
	}
	for _, name := range slices.Concat(given, op.Tags, slices.DeleteFunc(literalSegments(op.Path), versionSegment.MatchString)) {
		name = groupName(name)
		if name != "" {
			return name
		}
	}
	return "general"
}

func (e *Entry) action() string {
	op := e.Operation
	for _, o := range slices.Backward(e.overrides) {
		if o.Action != "" {
			return o.Action
		}
	}
	if segments := literalSegments(op.Path); len(segments) > 1 {
		return portable(strings.Join(segments[1:], "-"))
	}
	switch one := strings.HasSuffix(op.Path, "}"); {
	case op.Method == http.MethodGet && !one:
		return "list"
	case op.Method == http.MethodPost:
		return "create"
	case op.Method == http.MethodPatch, op.Method == http.MethodPut && one:
		return "update"
	}
	return strings.ToLower(portable(op.Method))
}
