package surface

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/policy"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// accountDepth is how far into an argument an account is looked for.
const accountDepth = 6

// scopes returns the operation's alternatives, or nil if one of them needs no scope.
func (e *Entry) scopes() [][]string {
	if slices.ContainsFunc(e.Operation.Scopes, func(scopes []string) bool { return len(scopes) == 0 }) {
		return nil
	}
	return slices.CompactFunc(slices.Clone(e.Operation.Scopes), slices.Equal)
}

// principals returns who may use the operation, or nil if all may. If none may, it is excluded.
func (s *builder) principals(e *Entry) (names []string) {
	for _, p := range s.config.Principals {
		holds := func(scopes []string) bool {
			return !slices.ContainsFunc(scopes, func(scope string) bool { return slices.Contains(p.Lacks, scope) })
		}
		barred := slices.ContainsFunc(e.overrides, func(o *config.Override) bool {
			return o.Principals != nil && !slices.ContainsFunc(o.Principals, func(t config.Text) bool { return t.Value == p.Name })
		})
		if scopes := e.scopes(); !barred && (scopes == nil || slices.ContainsFunc(scopes, holds)) {
			names = append(names, p.Name)
		}
	}
	if len(names) == len(s.config.Principals) {
		return nil
	}
	if names == nil {
		e.Status, e.Reason = policy.Excluded, "no principal may use it"
	}
	return names
}

// findAccounts notes the arguments that name an account. Only declared fields
// count, so free-form metadata may use the same names.
func (s *builder) findAccounts(e *Entry) {
	fields := s.config.Account.Fields
	for _, field := range fields {
		if e.Tool.Account == "" && e.Tool.Arg(field) != nil {
			e.Tool.Account = field
		}
	}
	if fields == nil {
		return
	}
	e.walkArguments(func(f *field) bool {
		if slices.Contains(fields, f.name) && !slices.Contains(e.Tool.AccountPaths, f.path) {
			e.Tool.AccountPaths = append(e.Tool.AccountPaths, f.path)
		}
		return f.depth <= accountDepth
	})
}

// checkAccountFields reports the account fields that no operation has, as they would guard nothing.
func (s *builder) checkAccountFields() {
	if !s.config.Account.Given() || s.config.Account.Optional {
		return
	}
	known, seen := map[string]bool{}, map[*schema.Schema]bool{}
	var queue []*schema.Schema
	for _, e := range s.Entries {
		for _, p := range e.Operation.Params {
			known[p.Wire.Name] = true
		}
		for _, arg := range cmp.Or(e.Tool, new(catalog.Tool)).Args {
			known[arg.Name] = true
		}
		queue = append(append(queue, e.Operation.Schemas()...), e.Operation.Reply.Schema)
	}
	for i := 0; i < len(queue); i++ {
		if queue[i] == nil || seen[queue[i]] {
			continue
		}
		seen[queue[i]] = true
		for _, variant := range queue[i].Variants() {
			queue = append(queue, variant.Items)
			for _, p := range variant.Properties {
				known[p.Name], queue = true, append(queue, p.Schema)
			}
		}
	}
	for _, field := range s.config.Account.Fields {
		if !known[field] {
			s.Stale.Add(s.config.Account.At("fields"), "no operation's arguments or result have the field %q%s", field,
				cmp.Or(spell.Hint(field, maps.Keys(known)), "; remove it, or mark the account optional: true"))
		}
	}
}

// yieldToControls renames an argument whose name a control argument of the tool has.
func (e *Entry) yieldToControls() {
	for control := range (catalog.View{}).Controls(e.Tool) {
		if arg := e.Tool.Arg(control.Name); arg != nil {
			arg.Name, arg.Wire = arg.Name+"__"+string(arg.In), arg.WireName()
		}
	}
}

// withoutScopes drops the lines of a description that only list the tool's scopes, and their heading.
func withoutScopes(description string, scopes []string) string {
	var kept []string
	dropping := false
	for line := range strings.SplitSeq(description, "\n") {
		listed := slices.Contains(scopes, strings.Trim(line, "-*` "))
		if last := len(kept) - 1; listed && !dropping && last >= 0 && strings.HasSuffix(kept[last], ":") && len(kept[last]) < 40 {
			kept = kept[:last]
		}
		dropping = listed
		if !listed {
			kept = append(kept, line)
		}
	}
	return strings.Join(kept, "\n")
}
