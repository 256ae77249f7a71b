// Package surface turns reviewed operations into the catalog, and into the files that people review.
package surface

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/api"
	"github.com/mcpgen/mcpgen/generator/config"
	"github.com/mcpgen/mcpgen/generator/policy"
	"github.com/mcpgen/mcpgen/generator/problem"
	"github.com/mcpgen/mcpgen/generator/schema"
	"github.com/mcpgen/mcpgen/generator/source"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/redact"
	"github.com/mcpgen/mcpgen/runtime/snapshot"
	"github.com/mcpgen/mcpgen/runtime/spell"
)

// Surface is everything that a server offers, and what it does not.
type Surface struct {
	Catalog catalog.Catalog
	// Entries has every operation, by path and method.
	Entries  []*Entry
	Warnings problem.List
	// Stale lists the entries of the configuration that match nothing.
	Stale problem.List

	config   *config.Config
	redactor *redact.Redactor
	problems problem.List
}

// Entry is an operation and what became of it.
type Entry struct {
	*policy.Decision
	Name string
	// Tool is nil unless the operation is exposed.
	Tool *catalog.Tool
	// Args has the schema of each of the tool's arguments, in their order.
	Args    []*schema.Schema
	Example *snapshot.Example
	// Summarised is set if the advertised schema leaves out deep parts to fit its budget.
	Summarised bool

	overrides []*config.Override
	// checked lists the schemas that the server validates against.
	checked []*schema.Schema
}

// Result is the schema of the tool's result, or nil.
func (e *Entry) Result() *schema.Schema {
	reply := &e.Operation.Reply
	if reply.Unwrap != "" {
		return reply.Schema.Flat().Property(reply.Unwrap)
	}
	return reply.Schema
}

// Build applies a configuration to documents. The names that operations had
// before, by key, decide only who keeps a name that two of them want.
func Build(c *config.Config, documents []*api.Document, before map[string]string) (*Surface, error) {
	s := &Surface{config: c, redactor: redact.New().WithFields(c.Redact.Fields, c.Redact.Keep)}
	var operations []*api.Operation
	for _, d := range documents {
		operations = append(operations, d.Operations...)
	}
	matcher := policy.NewMatcher(operations)
	decisions, err := policy.Decide(c, matcher, &s.Warnings)
	s.problems.Absorb(c.Pos(), err)
	entries := make(map[*api.Operation]*Entry, len(decisions))
	for _, d := range decisions {
		entries[d.Operation] = &Entry{Decision: d}
		s.Entries = append(s.Entries, entries[d.Operation])
	}
	s.attachOverrides(matcher, entries)
	s.name(before)
	slices.SortStableFunc(s.Entries, func(a, b *Entry) int {
		return cmp.Or(strings.Compare(a.Operation.Path, b.Operation.Path), strings.Compare(a.Operation.Key(), b.Operation.Key()))
	})

	s.Catalog = catalog.Catalog{
		Name: c.Name, Title: cmp.Or(c.Title, oneLine(documents[0].Title)), Version: cmp.Or(c.Server.Version, "0.1.0"),
		Defaults:  catalog.Defaults{Transport: c.Server.Transport, Port: c.Server.Port, Profile: c.Server.Profile, TimeoutSeconds: c.Server.TimeoutSeconds},
		Redaction: catalog.Redaction{Fields: c.Redact.Fields, Keep: c.Redact.Keep}, CheckTool: c.Server.Check.Value,
	}
	s.addBackends(documents)
	for _, e := range s.Entries {
		if e.Status == policy.Exposed {
			s.buildTool(e)
		}
	}
	s.markSecrets()
	s.collect()
	s.checkReferences()
	s.Stale = append(s.Stale, matcher.Stale...)
	return s, s.problems.Err()
}

// Tools returns the exposed entries, by name.
func (s *Surface) Tools() []*Entry {
	tools := slices.DeleteFunc(slices.Clone(s.Entries), func(e *Entry) bool { return e.Tool == nil })
	slices.SortFunc(tools, func(a, b *Entry) int { return strings.Compare(a.Name, b.Name) })
	return tools
}

// collect fills the catalog from the entries.
func (s *Surface) collect() {
	var checked []*schema.Schema
	s.Catalog.Tools = nil
	for _, e := range s.Tools() {
		s.Catalog.Tools, checked = append(s.Catalog.Tools, e.Tool), append(checked, e.checked...)
	}
	s.Catalog.Definitions = schema.Definitions(checked...)
	s.Catalog.Instructions = strings.TrimSpace(strings.TrimSpace(s.config.Instructions) + "\n\n" + protocol(&s.Catalog))
}

func (s *Surface) markSecrets() {
	var roots []*schema.Schema
	tools := s.Tools()
	for _, e := range tools {
		roots = append(append(roots, e.Operation.Schemas()...), e.Result())
	}
	secret := schema.SecretFields(roots, s.redactor.Hides)
	for _, e := range tools {
		names := slices.Clone(secret[e.Result()])
		// An API may echo a request, and a preview does.
		for _, sent := range e.Operation.Schemas() {
			names = append(names, secret[sent]...)
		}
		slices.Sort(names)
		e.Tool.Secrets = slices.DeleteFunc(slices.Compact(names), func(name string) bool { return slices.Contains(s.config.Redact.Keep, name) })
		if len(e.Tool.Secrets) == 0 {
			e.Tool.Secrets = nil
		}
		if output := e.Tool.Output; output != nil && e.Result().Flat().Is("object") && !e.Result().AllowsNull() {
			output.Schema = schema.AdvertiseResult(e.Result(), toolBudget, s.redactor.WithFields(e.Tool.Secrets, nil).Hides)
		}
	}
}

func (s *Surface) checkReferences() {
	check := s.config.Server.Check
	usable := func(t *catalog.Tool) bool {
		return t.Name == check.Value && t.Safety.Effect == catalog.EffectRead && !t.Safety.Keyed() &&
			!slices.ContainsFunc(t.Args, func(a catalog.Arg) bool { return a.Required && a.Fixed == "" })
	}
	if check.Value != "" && !slices.ContainsFunc(s.Catalog.Tools, usable) {
		s.Stale.Add(check.Pos, "check must name a read tool that has no required argument")
	}
}

func oneLine(text string) string {
	return spell.Clip(strings.Join(strings.Fields(schema.Prose(text)), " "), 200)
}

func (s *Surface) backend(name string) *catalog.Backend {
	i := slices.IndexFunc(s.Catalog.Backends, func(b catalog.Backend) bool { return b.Name == name })
	if i < 0 {
		return nil
	}
	return &s.Catalog.Backends[i]
}

func (s *Surface) addBackends(documents []*api.Document) {
	if !slices.ContainsFunc(documents, func(d *api.Document) bool { return d.Source.Backend == "" }) {
		s.problems.Add(documents[0].Source.At("backend"), "one source must use the default backend; remove this line")
		s.Catalog.Backends = []catalog.Backend{{}}
	}
	for _, d := range documents {
		from := d.Source
		if s.backend(from.Backend) == nil {
			s.Catalog.Backends = append(s.Catalog.Backends, catalog.Backend{Name: from.Backend})
			if source.IsURL(d.Server) {
				s.backend(from.Backend).URL = d.Server
			}
		}
		b := s.backend(from.Backend)
		// Sharing a backend means sharing its credential.
		clash := origin(d.Server) != "" && origin(d.Server) != origin(b.URL)
		for _, scheme := range d.Schemes {
			if i := slices.IndexFunc(b.Schemes, func(known catalog.Scheme) bool { return known.Name == scheme.Name }); i < 0 {
				b.Schemes = append(b.Schemes, scheme)
			} else {
				clash = clash || b.Schemes[i] != scheme
			}
		}
		for _, name := range slices.Sorted(maps.Keys(from.Headers)) {
			header := catalog.Header{Name: name, Value: from.Headers[name]}
			if i := slices.IndexFunc(b.Headers, func(known catalog.Header) bool { return known.Name == name }); i < 0 {
				b.Headers = append(b.Headers, header)
			} else {
				clash = clash || b.Headers[i] != header
			}
		}
		if clash {
			s.problems.Add(from.Pos(), "this document's host, security or headers differ from an earlier one's; give it its own backend: NAME")
		}
	}
	slices.SortStableFunc(s.Catalog.Backends, func(a, b catalog.Backend) int { return strings.Compare(a.Name, b.Name) })
}

func origin(address string) string {
	if u, err := url.Parse(address); err == nil && u.Host != "" {
		return u.Scheme + "://" + u.Host
	}
	return ""
}

// server is an operation's own base URL: nothing if it is the backend's, and only a path if it is on the same host.
func (s *Surface) server(op *api.Operation) string {
	base := s.backend(op.Document.Source.Backend).URL
	switch server := cmp.Or(op.Server, op.Document.Server); {
	case server == base, op.Server == "" && !source.IsURL(server):
		return ""
	case origin(server) == origin(base) || origin(server) == "":
		return "/" + strings.TrimPrefix(strings.TrimPrefix(server, origin(server)), "/")
	default:
		return server
	}
}
