package surface

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/policy"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

const (
	// toolBudget is the default size in bytes past which a tool's deep schemas are summarised.
	toolBudget = 24_000
	// detailBudget is the same for one argument, as describe_operation shows it.
	detailBudget = 96_000
)

func (s *builder) buildTool(e *Entry) {
	op := e.Operation
	t := &catalog.Tool{
		Name: e.Name, Aliases: e.aliases(), Title: op.Summary, Group: e.group(), Safety: e.Safety,
		Scopes: e.scopes(), Principals: s.principals(e), Intent: s.config.Intent.Given(),
		Narrowable: e.Safety.ReadOnly() && !s.config.Server.WholeResults, Complete: op.Contract != nil && s.config.Contracts.Complete,
	}
	t.Resumable = !e.Safety.ReadOnly() && !s.config.Server.WholeResults
	if e.Status != policy.Exposed {
		return
	}
	if t.Safety.Replays && (e.Rule == nil || !e.Rule.Replays) {
		t.Safety.ReplayMinutes = s.config.ReplayMinutes
	}
	t.Description = cmp.Or(op.Extensions["x-mcp-description"], strings.TrimSpace(op.Description), op.Summary)
	for _, o := range e.overrides {
		t.Title, t.Description = cmp.Or(o.Title, t.Title), cmp.Or(o.Description, t.Description)
		t.Pinned = t.Pinned || o.Pinned
	}
	t.Title, t.Description = oneLine(t.Title), s.describe(e, t.Description)
	if op.Method != "" {
		t.Request = &catalog.Request{Method: op.Method, Path: op.Path, Backend: op.Document.Source.Backend, Server: s.server(op), Accept: op.Reply.MediaType}
		if op.Contract == nil {
			t.Request.ReplyHeaders, t.Request.Redirects = op.Reply.Headers, op.Reply.Redirects
			t.Request.File = op.Reply.File
		}
		if len(op.Security) > 0 {
			t.Request.Security = op.Security
		}
	}
	e.Tool = t
	s.chooseBody(e)
	s.checkKeyHeader(e)
	s.addCorrectedArguments(e)
	s.fixArguments(e)
	s.supplyCredentials(e)
	s.supplyKey(e)
	e.yieldToControls()
	s.findAccounts(e)
	needs := e.settleOptionalBody()
	e.advertise(cmp.Or(s.config.ToolBudget, toolBudget), needs)
	t.Terms, t.Returns = e.terms(), e.returns()
	if note := needs.summary(); note != "" {
		t.Description = spell.Clip(t.Description, e.descriptionRoom()-len(note)-2) + "\n\n" + note
	}
	if op.Contract != nil && op.Contract.Output != "" {
		t.Output = &catalog.Output{Unwrap: op.Reply.Unwrap, Strict: schema.Strict(op.Reply.Schema)}
		e.checked = append(e.checked, op.Reply.Schema)
	}
}

func (s *builder) describe(e *Entry, text string) string {
	lines := strings.Split(withoutScopes(schema.Prose(text), slices.Concat(e.Operation.Scopes...)), "\n")
	lines = slices.DeleteFunc(lines, func(line string) bool { return slices.Contains(s.boilerplate, line) })
	text = cmp.Or(strings.Join(lines, "\n"), oneLine(e.Operation.Summary), e.Operation.Key())
	if e.Operation.Deprecated {
		text = schema.Deprecate(text)
	}
	return spell.Clip(text, e.descriptionRoom())
}

// descriptionRoom is what the runtime's own notice leaves of a description.
func (e *Entry) descriptionRoom() int {
	if e.Safety.Consequential {
		return schema.MaxDescription - len(catalog.ConfirmNotice)
	}
	return schema.MaxDescription
}

func (e *Entry) advertise(budget int, needs bodyNeeds) {
	var shown []*schema.Schema
	for i, arg := range e.Tool.Args {
		if arg.Fixed == "" {
			shown = append(shown, needs.annotate(arg.Name, e.Args[i]))
		}
	}
	var rendered []schema.Advertised
	rendered, e.Summarised = schema.Advertise(shown, budget)
	for i := range e.Tool.Args {
		arg := &e.Tool.Args[i]
		if arg.Fixed != "" {
			continue
		}
		arg.Schema = rendered[0].JSON
		if !rendered[0].Exact {
			arg.Strict, e.checked = schema.Strict(e.Args[i]), append(e.checked, e.Args[i])
		}
		if e.Summarised {
			if alone, _ := schema.Advertise(shown[:1], detailBudget); len(alone[0].JSON) > len(arg.Schema) {
				arg.Detail = alone[0].JSON
			}
		}
		shown, rendered = shown[1:], rendered[1:]
	}
}

func (s *builder) attachOverrides(matcher *policy.Matcher, entries map[*api.Operation]*Entry) {
	for i := range s.config.Overrides {
		o := &s.config.Overrides[i]
		matched := matcher.Select(o.Selection)
		for _, op := range matched {
			entries[op].overrides = append(entries[op].overrides, o)
		}
		named := slices.Concat(hiddenNames(o), credentialFields(o), o.Loose, o.Segments)
		if len(named) == 0 || len(matched) == 0 || o.Optional {
			continue
		}
		known := inputNames(matched)
		for _, name := range named {
			if !slices.Contains(known, name.Value) {
				s.Stale.Add(name.Pos, "none of these operations has the argument %q%s", name.Value, spell.Hint(name.Value, slices.Values(known)))
			}
		}
	}
}

func hiddenNames(o *config.Override) []config.Text {
	names := slices.Clone(o.Hide)
	for _, name := range slices.Sorted(maps.Keys(o.Fixed)) {
		names = append(names, config.Text{Value: name, Pos: o.Fixed[name].Pos()})
	}
	return names
}

// inputNames lists what an override may call the operations' arguments: as the API does, or as the tool does.
func inputNames(operations []*api.Operation) (names []string) {
	for _, op := range operations {
		for _, arg := range trialArguments(op) {
			names = append(names, arg.Name, arg.WireName())
		}
	}
	return names
}

func (s *builder) fixArguments(e *Entry) {
	for i := range e.Tool.Args {
		arg, at := &e.Tool.Args[i], e.Operation.Pos
		for _, o := range e.overrides {
			for _, name := range hiddenNames(o) {
				if name.Value != arg.Name && name.Value != arg.Wire {
					continue
				}
				arg.Fixed, at = catalog.Omitted, name.Pos
				if o.Fixed[name.Value] != nil {
					arg.Fixed = schema.Literal(e.Args[i].Flat(), o.Fixed[name.Value])
				}
			}
		}
		if arg.Fixed == catalog.Omitted && arg.Required {
			s.problems.Add(at, "%s requires %s, so it cannot be hidden; give it a fixed value", e.Operation.Key(), arg.Name)
		} else if arg.Fixed != "" && arg.Fixed != catalog.Omitted {
			if wrong := misfit(e.Args[i], arg); wrong != "" {
				s.problems.Add(at, "%s does not take this fixed value: %s", e.Operation.Key(), wrong)
			}
		}
	}
}

// chooseBody puts first the body that the tool sends.
func (s *builder) chooseBody(e *Entry) {
	op := e.Operation
	for _, o := range e.overrides {
		i := slices.IndexFunc(op.Bodies, func(b *api.Body) bool { return strings.EqualFold(b.MediaType, o.MediaType) })
		if i >= 0 {
			op.Bodies[0], op.Bodies[i] = op.Bodies[i], op.Bodies[0]
		} else if o.MediaType != "" && !o.Optional {
			s.Stale.Add(o.At("media_type"), "%s does not take %s; choose one that its document lists", op.Key(), o.MediaType)
		}
	}
	for _, other := range op.Bodies[min(1, len(op.Bodies)):] {
		var lost []string
		sent := cmp.Or(op.Bodies[0].Schema.Record(), new(schema.Schema))
		for _, p := range cmp.Or(other.Schema.Record(), new(schema.Schema)).Properties {
			if sent.Property(p.Name) == nil {
				lost = append(lost, p.Name)
			}
		}
		if lost != nil {
			op.Notes = append(op.Notes, "only "+other.MediaType+" takes "+spell.Clip(strings.Join(lost, ", "), 200)+"; an override's media_type chooses it")
		}
	}
}
