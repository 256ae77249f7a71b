// Package surface turns reviewed operations into the catalog, and into the files that people review.
package surface

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/policy"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/internal/redact"
	"github.com/mcpgen/mcpgen/internal/snapshot"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Surface is everything that a server offers, and what it does not.
type Surface struct {
	Catalog catalog.Catalog
	// Entries has every operation, by path and method.
	Entries  []*Entry
	Warnings problem.List
	// Findings lists what a person must settle in tools that are exposed all the same.
	Findings problem.List
	// Stale lists the entries of the configuration that match nothing.
	Stale problem.List

	config *config.Config
}

// builder is a Surface in the making.
type builder struct {
	*Surface
	redactor *redact.Redactor
	// boilerplate holds the lines that most descriptions repeat.
	boilerplate []string
	problems    problem.List
}

// Entry is an operation and what became of it.
type Entry struct {
	// Decision is the entry's own copy, with the operation as its tool offers it.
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
func (e *Entry) Result() *schema.Schema { return e.Operation.Reply.Result() }

// Build applies a configuration to documents, and changes neither. Its catalog is the
// one that every command sees. The earlier surface keeps names and
// routes steady, and says what the rules were written for.
func Build(c *config.Config, documents []*api.Document, earlier *Earlier) (*Surface, error) {
	s := &builder{Surface: &Surface{config: c}, redactor: redact.New().WithFields(c.Redact.Fields, c.Redact.Keep)}
	documents = earlier.rebase(documents, &s.Warnings)
	var operations []*api.Operation
	for _, d := range documents {
		operations = append(operations, d.Operations...)
	}
	matcher := policy.NewMatcher(operations)
	decisions, err := policy.Decide(c, matcher, earlier.reviewed)
	s.problems.Absorb(c.Pos(), err)
	entries := make(map[*api.Operation]*Entry, len(decisions))
	for _, d := range decisions {
		own := *d
		own.Operation = d.Operation.Clone()
		entries[d.Operation] = &Entry{Decision: &own}
		s.Entries = append(s.Entries, entries[d.Operation])
	}
	s.attachOverrides(matcher, entries)
	s.describeServer(documents[0])
	s.name(earlier.Names())
	earlier.recall(s.Entries)
	slices.SortStableFunc(s.Entries, func(a, b *Entry) int { return api.Compare(a.Operation, b.Operation) })

	s.addBackends(documents)
	s.boilerplate = boilerplate(operations)
	for _, e := range s.Entries {
		if e.Status == policy.Exposed {
			s.buildTool(e)
		}
	}
	s.markSecrets()
	s.findPaging()
	s.collect()
	s.link()
	s.findOwners()
	s.findSuppliers()
	s.addGuides()
	s.Stale = append(s.Stale, matcher.Stale...)
	return s.Surface, s.problems.Err()
}

// Tools returns the exposed entries, by name.
func (s *Surface) Tools() []*Entry {
	tools := slices.DeleteFunc(slices.Clone(s.Entries), func(e *Entry) bool { return e.Tool == nil })
	slices.SortFunc(tools, func(a, b *Entry) int { return strings.Compare(a.Name, b.Name) })
	return tools
}

// collect fills the catalog from the entries.
func (s *builder) collect() {
	var checked []*schema.Schema
	for _, e := range s.Tools() {
		s.Catalog.Tools, checked = append(s.Catalog.Tools, e.Tool), append(checked, e.checked...)
	}
	s.Catalog.Definitions = schema.Definitions(checked...)
	s.Catalog.OtherRoutes = s.otherRoutes()
	s.Catalog.Instructions = s.instructions()
}

func oneLine(text string) string {
	return spell.Clip(strings.Join(strings.Fields(schema.Prose(text)), " "), 200)
}
